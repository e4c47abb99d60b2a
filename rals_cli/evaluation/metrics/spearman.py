"""Spearman's rank correlation. Ties share their mean rank."""

import numpy as np

from rals_cli.evaluation.metrics.pearson import pearson
from rals_cli.evaluation.metrics.weighted import Array


def spearman(gold: Array, predicted: Array, weights: Array) -> Array:
    return pearson(_ranks(gold, weights), _ranks(predicted, weights), weights)


def _ranks(values: Array, weights: Array) -> Array:
    order = np.argsort(values)
    _, starts = np.unique(values[order], return_index=True)
    drawn = np.add.reduceat(weights[:, order], starts, axis=1)
    middles = drawn.cumsum(axis=1) - drawn / 2
    return np.asarray(middles[:, np.searchsorted(values[order][starts], values)])
