"""The outputs. Each is a view of the same edits."""
