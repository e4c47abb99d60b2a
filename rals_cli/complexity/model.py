"""How hard a Romanian word is, on the raters' scale: 0 is very familiar, .5 neutral and 1 very difficult."""

from dataclasses import dataclass, replace
from pathlib import Path

from rals_cli.complexity.features import WORD, context_features, reader_features, unknown_word_features, weigh
from rals_cli.complexity.table import DATA, WordTable
from rals_cli.complexity.target import Item
from rals_cli.complexity.weights import Weights
from rals_cli.spelling import strip_diacritics, word_key

SHIPPED_FORMAT = "rals-complexity/1"
READERS_FORMAT = "rals-readers/1"
# No word is longer, and what is must not cost time or add up weights without end.
_LONGEST_WORD = 40


def clip(score: float) -> float:
    return min(1.0, max(0.0, score))


@dataclass(frozen=True, slots=True)
class ComplexityModel:
    # By form, with no diacritics.
    scores: WordTable
    # `unknown` scores the forms that the table lacks, and `context` shifts a score by its sentence.
    weights: Weights
    # From `rals train`: how one group of readers differs, by `word` and by `context`.
    readers: Weights | None = None

    @classmethod
    def load(cls, path: str | Path | None = None) -> "ComplexityModel":
        """The shipped model, or the one that `rals train` wrote to `path`."""
        model = cls.shipped("complexity")
        if path is None:
            return model
        readers = Weights.load(Path(path), READERS_FORMAT, ("word", "context"), "make one with `rals train`")
        return replace(model, readers=readers)

    @classmethod
    def shipped(cls, name: str, *more_parts: str) -> "ComplexityModel":
        weights = Weights.load(DATA / f"{name}.json", SHIPPED_FORMAT, ("unknown", "context", *more_parts))
        return cls(WordTable.load(DATA / f"{name}.bin"), weights)

    @property
    def trained_on(self) -> frozenset[int]:
        return self.weights.trained_on | (self.readers.trained_on if self.readers else frozenset())

    def word(self, key: str) -> float:
        """The complexity of a `spelling.word_key`, out of context. Diacritics make no difference.

        A phrase is as hard as its hardest word, and what has no letters scores 0.
        """
        if not WORD.fullmatch(key):
            return max(map(self.word, WORD.findall(key)), default=0.0)
        score = self._general(strip_diacritics(key))
        if self.readers:
            return clip(score + weigh(self.readers.parts["word"], reader_features(key, score)))
        return score

    def rate(self, item: Item) -> float:
        """The complexity of a target in its sentence."""
        return clip(self.unclipped(item))

    def unclipped(self, item: Item) -> float:
        item = item.folded()
        context = context_features(item)
        shifts = [
            weigh(weights.parts["context"], context) for weights in (self.weights, self.readers) if weights
        ]
        return self.word(word_key(item.target)) + sum(shifts)

    def _general(self, bare: str) -> float:
        score = self.scores.get(bare)
        if score is not None:
            return score
        if "-" in bare:
            return max(map(self._general, bare.split("-")))
        return clip(
            weigh(self.weights.parts["unknown"], unknown_word_features(bare[:_LONGEST_WORD], self.scores))
        )
