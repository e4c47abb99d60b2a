"""Mean squared error."""

from rals_cli.evaluation.metrics.weighted import Array, mean


def mse(gold: Array, predicted: Array, weights: Array) -> Array:
    return mean((gold - predicted) ** 2, weights)
