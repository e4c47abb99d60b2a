"""How hard a Romanian word is, on the raters' scale: 0 is very familiar, .5 neutral and 1 very difficult."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from rals_cli.complexity.features import Features, reader_features, unknown_word_features, weigh
from rals_cli.complexity.table import DATA, WordTable
from rals_cli.spelling import strip_diacritics

SCORES = DATA / "complexity.bin"
WEIGHTS = DATA / "complexity.json"


def clip(score: float) -> float:
    return min(1.0, max(0.0, score))


@dataclass(frozen=True, slots=True)
class ComplexityModel:
    scores: WordTable
    unknown: Features
    readers: Features = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path | None = None) -> "ComplexityModel":
        """The shipped model, or the one that `rals train` wrote to `path`."""
        return cls(WordTable.load(SCORES), json.loads((path or WEIGHTS).read_bytes())["unknown"])

    def word(self, key: str) -> float:
        """The complexity of a `spelling.word_key`, out of context. Diacritics make no difference."""
        score = self._general(strip_diacritics(key))
        return clip(score + weigh(self.readers, reader_features(key, score))) if self.readers else score

    def _general(self, bare: str) -> float:
        score = self.scores.get(bare)
        if score is not None:
            return score
        if "-" in bare:
            return max(map(self._general, bare.split("-")))
        if not bare.isalpha():
            return 0.0
        return clip(weigh(self.unknown, unknown_word_features(bare, self.scores)))
