"""Intervals and paired tests. Whole sentences are resampled, since their targets go together."""

from collections.abc import Callable, Sequence

import numpy as np

from rals_cli.evaluation.metrics.weighted import Array

# From a matrix of weights, one row a resample, to each metric's value in each resample.
Measure = Callable[[Array], dict[str, Array]]

SEED = 2025
_CELLS_AT_ONCE = 100_000


def estimate(measure: Measure, size: int) -> dict[str, float]:
    """The figures themselves: every one of `size` items counts once."""
    return {name: float(values[0]) for name, values in measure(np.ones((1, size))).items()}


def resample(measure: Measure, groups: Sequence[int], resamples: int) -> dict[str, Array]:
    """Each metric over `resamples` draws of the groups. The same groups always get the same draws."""
    distinct, group_of = np.unique(groups, return_inverse=True)
    random = np.random.default_rng(SEED)
    step = max(1, _CELLS_AT_ONCE // len(groups))
    parts = []
    for done in range(0, resamples, step):
        draws = random.integers(len(distinct), size=(min(step, resamples - done), len(distinct)))
        counts = np.array([np.bincount(draw, minlength=len(distinct)) for draw in draws], dtype=np.float64)
        parts.append(measure(counts[:, group_of]))
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def interval(values: Array) -> tuple[float, float] | None:
    """The central 95% of the resamples in which the metric is defined."""
    defined = values[np.isfinite(values)]
    if not len(defined):
        return None
    low, high = np.percentile(defined, [2.5, 97.5])
    return float(low), float(high)


def p_value(differences: Array, observed: float) -> float:
    """The two-sided paired bootstrap test: how often chance moves the difference by its own size."""
    defined = differences[np.isfinite(differences)]
    as_far = np.abs(defined - observed) >= abs(observed) - 1e-12
    return (int(as_far.sum()) + 1) / (len(defined) + 1)
