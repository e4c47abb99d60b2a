"""Put a replacement in its slot and repair the words around it, or refuse."""
