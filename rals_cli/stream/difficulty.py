"""How hard a text is: the mean complexity of its words, each rated alone.

Rating words in their sentences would take longer than simplifying them, and barely moves a mean.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain

from rals_cli.edits import Passage, Rated
from rals_cli.formats.units import Difficulty

Tagger = Callable[[Sequence[Passage]], list[list[Rated]]]

_REMEMBERED_WORDS = 100_000
_PUNCTUATION = ".,;:!?…()[]\"'„”“«»"


def difficulties(tag: Tagger, texts: Sequence[Iterable[Passage]]) -> list[Difficulty]:
    words = [[word for passage in passages for word in _words(passage)] for passages in texts]
    known = _memory(tag)
    if len(known) > _REMEMBERED_WORDS:
        known.clear()
    new = [word for word in dict.fromkeys(chain.from_iterable(words)) if word not in known]
    # A run of characters with no space may hold no word, or several, as "și-a" does.
    for word, rated in zip(new, tag([Passage(word) for word in new]), strict=True):
        known[word] = tuple(part.complexity for part in rated)
    ratings = (list(chain.from_iterable(map(known.__getitem__, own))) for own in words)
    return [Difficulty(len(own), sum(own)) for own in ratings]


@lru_cache(maxsize=1)
def _memory(tag: Tagger) -> dict[str, tuple[float, ...]]:
    return {}


def _words(passage: Passage) -> list[str]:
    starts = [0, *(end for _, end in passage.protected)]
    ends = [*(start for start, _ in passage.protected), len(passage.text)]
    prose = " ".join(passage.text[start:end] for start, end in zip(starts, ends, strict=True))
    return [word.strip(_PUNCTUATION) for word in prose.split()]
