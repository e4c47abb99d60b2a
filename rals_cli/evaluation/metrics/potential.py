"""Potential@K. Taken over the top gold words alone, it is ACC@K@top_gold_1."""

from collections.abc import Collection, Sequence


def potential(ranked: Sequence[str], gold: Collection[str], k: int) -> float:
    """1 if any of the top `k` is a gold word, or else 0."""
    return float(any(word in gold for word in ranked[:k]))
