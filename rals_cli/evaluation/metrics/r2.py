"""The coefficient of determination: 0 for always answering the mean, and negative for doing worse."""

from rals_cli.evaluation.metrics.mse import mse
from rals_cli.evaluation.metrics.weighted import Array, variance


def r2(gold: Array, predicted: Array, weights: Array) -> Array:
    return 1 - mse(gold, predicted, weights) / variance(gold, weights)
