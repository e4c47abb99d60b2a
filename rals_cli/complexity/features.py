"""Cheap, named features of a word and of its place in a sentence. They need no tagger."""

import math
import re
from collections.abc import Callable, Mapping

from rals_cli.complexity.frequency import zipf
from rals_cli.complexity.table import WordTable
from rals_cli.spelling import strip_diacritics

Features = Mapping[str, float]

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
# What a stem takes in its commonest forms, without diacritics.
_ENDINGS = ("", "a", "e", "i")
_SHORTEST_STEM = 4
_LONGEST_ENDING = 6


def weigh(weights: Features, features: Features) -> float:
    return sum([weights[name] * value for name, value in features.items() if name in weights])


def spelling_features(bare: str) -> dict[str, float]:
    """The length and the letter sequences of a word with no diacritics."""
    marked = f"<{bare}>"
    features = dict.fromkeys([marked[start : start + 4] for start in range(len(marked) - 3)], 1.0)
    return features | {marked[-3:]: 1.0, marked[:3]: 1.0, "=bias": 1.0, "=length": min(len(bare), 20) / 4}


def unknown_word_features(bare: str, scores: WordTable) -> dict[str, float]:
    """Spelling, and the score of the nearest known form: most unknown words are rare inflections."""
    features = spelling_features(bare)
    for cut in range(1, min(_LONGEST_ENDING, len(bare) - _SHORTEST_STEM) + 1):
        forms = [form for ending in _ENDINGS if (form := bare[:-cut] + ending) != bare]
        known = [score for score in map(scores.get, forms) if score is not None]
        if known:
            return features | {f"=cut{cut}": 1.0, f"=relative{cut}": 10 * min(known)}
    return features


def reader_features(key: str, score: float) -> dict[str, float]:
    """What one group of readers may weigh differently from another, given a word's shipped `score`."""
    bare = strip_diacritics(key)
    letters = {
        name: value if name[0] == "=" else value / 4 for name, value in spelling_features(bare).items()
    }
    return letters | {
        "=score": 10 * score,
        "=zipf": zipf(key) / 2,
        f"=word:{bare}": 1.0,
        f"=stem:{bare[:6]}": 1.0,
    }


def context_features(text: str, start: int, end: int, score: Callable[[str], float]) -> dict[str, float]:
    """How `text[start:end]` stands in its folded sentence. `score` rates a word as written."""
    return {}
