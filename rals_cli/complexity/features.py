"""Cheap, named features of a word and of its place in a sentence. They need no tagger."""

import math
import re
from collections.abc import Mapping

from rals_cli.complexity.frequency import zipf
from rals_cli.complexity.table import WordTable
from rals_cli.complexity.target import Item
from rals_cli.spelling import strip_diacritics

Features = Mapping[str, float]

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
# What a stem takes in its commonest forms, without diacritics.
_ENDINGS = ("", "a", "e", "i")
_SHORTEST_STEM = 4
_LONGEST_ENDING = 6
_TYPICAL_SCORE = 0.25
_TYPICAL_ZIPF = 4.0
# Characters of context on each side.
_WINDOW = 400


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
    """What one group of readers may weigh differently from another, given a word's shipped `score`.

    Under one ridge penalty, the size of a feature says how readily its weight moves.
    """
    bare = strip_diacritics(key)
    return {name: value / 4 for name, value in spelling_features(bare).items()} | {
        "=bias": 4.0,
        "=score": 8 * (score - _TYPICAL_SCORE),
        "=zipf": (zipf(key) - _TYPICAL_ZIPF) / 2,
        f"=word:{bare}": 1.0,
        f"=stem:{bare[:6]}": 1.0,
    }


def context_features(item: Item) -> dict[str, float]:
    """How a target stands in its folded sentence, if it has one. Each is near 0 in a typical sentence."""
    before = WORD.findall(item.context[max(0, item.start - _WINDOW) : item.start])
    after = WORD.findall(item.context[item.end : item.end + _WINDOW])
    if not before and not after:
        return {}
    others = [zipf(word) for word in before + after]
    own = zipf(item.target)
    return {
        "name": float(item.target[:1].isupper() and bool(before)),
        "first": float(not before),
        "last": float(not after),
        "position": len(before) / len(others) - 0.5,
        "length": math.log(len(others) / 25),
        "mean zipf": sum(others) / len(others) - 5.4,
        "rare share": 3 * (sum(other < 3.5 for other in others) / len(others) - 0.12),
        "rarer share": 2 * (sum(other < own for other in others) / len(others) - 0.2),
        "previous zipf": (others[len(before) - 1] - 5.7) / 3 if before else 0.0,
        "next zipf": (others[len(before)] - 5.7) / 3 if after else 0.0,
    }
