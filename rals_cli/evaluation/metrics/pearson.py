"""Pearson's r."""

import numpy as np

from rals_cli.evaluation.metrics.weighted import Array, centre, mean, variance


def pearson(gold: Array, predicted: Array, weights: Array) -> Array:
    covariance = mean(centre(gold, weights) * centre(predicted, weights), weights)
    return np.asarray(covariance / np.sqrt(variance(gold, weights) * variance(predicted, weights)))
