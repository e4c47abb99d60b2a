"""Arithmetic over many resamples at once. A resample is a row that says how often each item was drawn."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def mean(values: Array, weights: Array) -> Array:
    return np.asarray((values * weights).sum(axis=1) / weights.sum(axis=1))


def centre(values: Array, weights: Array) -> Array:
    return values - mean(values, weights)[:, None]


def variance(values: Array, weights: Array) -> Array:
    """Not a number where the values are all equal, so that what divides by it is undefined, not noise."""
    spread = mean(centre(values, weights) ** 2, weights)
    return np.where(spread > 1e-24, spread, np.nan)
