"""Complexity with transformers reading the sentence: a word table of its own, plus a linear shift."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rals_cli.complexity.encoder import Encoder, Matrix, View
from rals_cli.complexity.model import ComplexityModel, clip
from rals_cli.complexity.target import Item

MINI_LM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
XLM_R = "FacebookAI/xlm-roberta-base"
VIEWS = {
    XLM_R: (View((5, 6, 7)), View((9, 10, 11)), View((10,), whole=True)),
    MINI_LM: (View((5, 6, 7)), View((12,))),
}
PART = "embedding"


def embed(items: Sequence[Item]) -> list[Matrix]:
    """For each view, a row for each item."""
    return [
        view for name, views in VIEWS.items() for view in Encoder(name, views).embed(items).swapaxes(0, 1)
    ]


@dataclass(frozen=True, slots=True)
class AccurateModel:
    base: ComplexityModel

    @classmethod
    def load(cls) -> "AccurateModel":
        return cls(ComplexityModel.shipped("complexity-accurate", PART))

    def rate(self, items: Sequence[Item], embedded: Sequence[Matrix]) -> list[float]:
        """The complexity of `items`, given what `embed` makes of them."""
        matrix = np.hstack(embedded)
        weights = self.base.weights.parts[PART]
        shifts = matrix @ np.array([weights[str(axis)] for axis in range(matrix.shape[1])]) + weights["bias"]
        return [
            clip(self.base.unclipped(item) + shift)
            for item, shift in zip(items, shifts.tolist(), strict=True)
        ]
