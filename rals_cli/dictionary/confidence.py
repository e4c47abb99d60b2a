"""The probability that replacing a word with one of dexonline's synonyms makes a usable edit.

A logistic model gives a prior for any pair. Where the pair was itself judged in sentences, those judgements
update it, as draws from a beta-binomial: uses of one pair mostly succeed or fail together.
"""

import math
from dataclasses import dataclass

from rals_cli.complexity.features import Features, weigh
from rals_cli.complexity.table import DATA
from rals_cli.complexity.weights import Weights
from rals_cli.lexicon.records import Lexeme

WEIGHTS = DATA / "confidence.json"
FORMAT = "rals-confidence/1"
PARTS = ("prior", "settings", "verdicts", "frames", "judged", "usable")


def pair_name(word: Lexeme, other: Lexeme) -> str:
    """Names a pair in any lexicon."""
    return f"{word.lemma} {word.pos} {other.lemma}"


@dataclass(frozen=True)
class ConfidenceModel:
    """`settings` holds `strength`, the prior's worth in judgements, and `ceiling`, the most it may say."""

    weights: Weights

    @classmethod
    def load(cls) -> "ConfidenceModel":
        return cls(Weights.load(WEIGHTS, FORMAT, PARTS))

    def probability(self, pair: str, features: Features) -> float:
        logit = weigh(self.weights.parts["prior"], {**features, **self.verdict_features(pair), "bias": 1})
        return self._updated(pair, min(self.ceiling, 1 / (1 + math.exp(-logit))))

    @property
    def ceiling(self) -> float:
        return self.weights.parts["settings"]["ceiling"]

    def best_case(self, pair: str) -> float:
        """What no sentence and no lexicon can raise the pair above."""
        return self._updated(pair, self.ceiling)

    def verdict_features(self, pair: str) -> Features:
        """How the pair was judged out of context, if it was."""
        verdict = self.weights.parts["verdicts"].get(pair)
        return {"judged_safe": verdict == 1, "judged_unsafe": verdict == 0}

    def frames(self, pair: str) -> list[str]:
        """The frames in which a pair of verbs was judged safe."""
        return [frame for frame in ("se", "tr", "intr") if f"{pair} {frame}" in self.weights.parts["frames"]]

    def judged_words(self, at_least: float) -> set[tuple[str, str]]:
        """The lemma and part of speech of each word whose judgements may take a pair to this confidence."""
        pairs = (pair.split() for pair in self.weights.parts["usable"] if self.best_case(pair) >= at_least)
        return {(lemma, pos) for lemma, pos, _ in pairs}

    def _updated(self, pair: str, prior: float) -> float:
        parts = self.weights.parts
        strength = parts["settings"]["strength"]
        return (strength * prior + parts["usable"].get(pair, 0)) / (strength + parts["judged"].get(pair, 0))
