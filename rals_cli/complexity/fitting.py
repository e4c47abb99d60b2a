"""Fit the shipped model to one group of readers. With few ratings it stays close to where it began."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import Ridge

from rals_cli.complexity.features import WORD, Features, context_features, reader_features
from rals_cli.complexity.model import ComplexityModel
from rals_cli.complexity.target import Item, sentence_digest
from rals_cli.complexity.weights import Weights
from rals_cli.spelling import word_key

_PENALTY = 4.0
_CONTEXT = "context:"


def fit_linear(rows: Sequence[Features], values: Sequence[float], penalty: float) -> dict[str, float]:
    """Ridge regression on named features, with no intercept of its own."""
    vectorizer = DictVectorizer()
    ridge = Ridge(alpha=penalty, fit_intercept=False, solver="sparse_cg", tol=1e-6)
    ridge.fit(vectorizer.fit_transform(rows), values)
    return dict(zip(vectorizer.feature_names_, ridge.coef_.tolist(), strict=True))


class ReaderFit:
    """Learns what separates `ratings` from the answers of `base`."""

    def __init__(self, base: ComplexityModel, items: Sequence[Item], ratings: Sequence[float]) -> None:
        self._base = base
        self._items = items
        self._gaps = [rating - base.unclipped(item) for item, rating in zip(items, ratings, strict=True)]
        self._features = [self._describe(item.folded()) for item in items]

    def model(self, rows: Sequence[int] | None = None) -> ComplexityModel:
        """The model fitted to these rows, or to all."""
        rows = range(len(self._items)) if rows is None else rows
        fitted = fit_linear(
            [self._features[row] for row in rows], [self._gaps[row] for row in rows], _PENALTY
        )
        parts: dict[str, dict[str, float]] = {"word": {}, "context": {}}
        for name, weight in fitted.items():
            parts["context" if name.startswith(_CONTEXT) else "word"][name.removeprefix(_CONTEXT)] = weight
        seen = frozenset(sentence_digest(self._items[row].context) for row in rows)
        return replace(self._base, readers=Weights(parts, seen))

    def cross_validate(self, folds: Iterable[tuple[list[int], list[int]]]) -> list[float]:
        """Each row's score from a model fitted without it. A fold is rows to fit and rows to score."""
        scores = [0.0] * len(self._items)
        for train, test in folds:
            model = self.model(train)
            for row in test:
                scores[row] = model.rate(self._items[row])
        return scores

    def _describe(self, item: Item) -> dict[str, float]:
        hardest = max(WORD.findall(word_key(item.target)), key=self._base.word, default="")
        context = {_CONTEXT + name: value for name, value in context_features(item).items()}
        return reader_features(hardest, self._base.word(hardest)) | context
