"""Mean absolute error."""

from rals_cli.evaluation.metrics.weighted import Array, mean


def mae(gold: Array, predicted: Array, weights: Array) -> Array:
    return mean(abs(gold - predicted), weights)
