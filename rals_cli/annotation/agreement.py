"""Krippendorff's α: how much better raters agree than chance would have them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

Distance = Callable[[float, float], float]


def quadratic(first: float, second: float) -> float:
    return (first - second) ** 2


def nominal(first: float, second: float) -> float:
    return float(first != second)


def krippendorff_alpha(units: Iterable[Sequence[float]], distance: Distance) -> float | None:
    """α over `units`, each being the values that its raters gave. A unit with one value plays no part.

    It is None where it is undefined: no unit was rated twice, or every value is the same.

    >>> krippendorff_alpha([[0, 0], [1, 1], [0]], nominal)
    1.0
    """
    pairable = [unit for unit in units if len(unit) > 1]
    expected = _disagreement([value for unit in pairable for value in unit], distance)
    if not expected:
        return None
    return 1 - sum(_disagreement(unit, distance) for unit in pairable) / expected


def _disagreement(values: Sequence[float], distance: Distance) -> float:
    """The sum, over the values, of each one's mean distance to the others."""
    counts = Counter(values).items()
    return sum(m * n * distance(a, b) for a, m in counts for b, n in counts) / (len(values) - 1)
