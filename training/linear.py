"""Fit a logistic model to named features."""

from collections.abc import Sequence

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from rals_cli.complexity.features import Features


def fit_logistic(
    rows: Sequence[Features], labels: Sequence[bool], weights: Sequence[float], regularisation: float
) -> dict[str, float]:
    """Features are standardised for the fit. The weights apply to their raw values and `bias`."""
    vectoriser = DictVectorizer(sparse=False)
    scaler = StandardScaler()
    matrix = scaler.fit_transform(vectoriser.fit_transform(rows))
    model = LogisticRegression(C=regularisation, max_iter=1000).fit(matrix, labels, sample_weight=weights)
    raw = model.coef_[0] / scaler.scale_
    bias = float(model.intercept_[0] - raw @ scaler.mean_)
    return dict(zip(vectoriser.feature_names_, raw.tolist(), strict=True)) | {"bias": bias}
