"""Run whole inputs through a simplifier: read, batch, spread over processes, write."""
