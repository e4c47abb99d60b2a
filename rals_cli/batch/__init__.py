"""Simplify a whole folder tree into another, on many cores or machines, and resume where a run stopped."""
