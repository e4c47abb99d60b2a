"""Scores from pairwise judgements."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_matrix, vstack
from sklearn.linear_model import LogisticRegression

from rals_cli.annotation.pairs import Judgement

DECIMALS = 8
# The largest slope of the log posterior that counts as flat.
_TOLERANCE = 1e-9


def estimate_scores(judgements: Iterable[Judgement]) -> dict[str, dict[str, float]]:
    """Each item's candidates and their scores, simplest first. Ties keep the order of first mention.

    The scores are the maximum a posteriori estimate of P(i beats j) = σ(sᵢ − sⱼ) under the prior ∏ exp(−sᵢ²),
    which keeps them finite for a candidate that never lost, and defined for candidates that never met.

    >>> estimate_scores([Judgement("1", "casă", "imobil")])
    {'1': {'casă': 0.20052907, 'imobil': -0.20052907}}
    """
    columns: dict[tuple[str, str], int] = {}
    wins = Counter(
        (columns.setdefault((item, winner), len(columns)), columns.setdefault((item, loser), len(columns)))
        for item, winner, loser in judgements
    )
    if not wins:
        return {}
    scores = [
        round(score, DECIMALS) + 0.0 for score in _fit(wins, len(columns))
    ]  # Adding 0.0 turns -0.0 into 0.0.
    ranked: dict[str, dict[str, float]] = {item: {} for item, _ in columns}
    for (item, candidate), column in sorted(columns.items(), key=lambda entry: -scores[entry[1]]):
        ranked[item][candidate] = scores[column]
    return ranked


def _fit(wins: Counter[tuple[int, int]], candidates: int) -> list[float]:
    """The model is a logistic regression on +1 for the winner and −1 for the loser, with a ridge penalty."""
    pairs = len(wins)
    design = csr_matrix(
        (np.tile([1.0, -1.0], pairs), np.ravel(list(wins)), np.arange(0, 2 * pairs + 1, 2)),
        (pairs, candidates),
    )
    # scikit-learn wants both classes, so each pair also stands mirrored, and each copy has half the weight.
    weights = np.tile(list(wins.values()), 2) / 2
    # It minimises C · loss + ½‖s‖², and judges convergence by the slope per unit of weight.
    model = LogisticRegression(C=0.5, fit_intercept=False, solver="newton-cg", tol=_TOLERANCE / weights.sum())
    model.fit(vstack([design, -design]), np.repeat([1, 0], pairs), sample_weight=weights)
    return [float(score) for score in model.coef_[0]]
