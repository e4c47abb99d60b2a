"""Average precision, whose mean over items is MAP@K."""

from collections.abc import Collection, Sequence


def average_precision(
    ranked: Sequence[str], gold: Collection[str], k: int, attainable: bool = False
) -> float:
    """The sum of the precision at each hit in the top `k`, over `k`, or over the most hits `attainable`.

    >>> average_precision(["a", "x", "b"], {"a", "b"}, 5, attainable=True) == (1 / 1 + 2 / 3) / 2
    True
    """
    ranks = [rank for rank, word in enumerate(ranked[:k], 1) if word in gold]
    if not ranks:
        return 0.0
    return sum(hits / rank for hits, rank in enumerate(ranks, 1)) / (min(k, len(gold)) if attainable else k)
