"""A word or phrase in its sentence."""

import re
from dataclasses import dataclass
from zlib import crc32

from rals_cli.spelling import fold, strip_diacritics


@dataclass(frozen=True, slots=True)
class Item:
    """What a system is asked about. `context` is as written, and `context[start:end]` is the target."""

    context: str
    start: int
    end: int

    @property
    def target(self) -> str:
        return self.context[self.start : self.end]

    def folded(self) -> "Item":
        """The same item in folded spelling."""
        before, target, after = (
            fold(part).text for part in (self.context[: self.start], self.target, self.context[self.end :])
        )
        return Item(before + target + after, len(before), len(before) + len(target))


def sentence_digest(context: str) -> int:
    """Names a sentence without revealing it. Folds are grouped by it, and models list what they saw by it."""
    letters = re.sub(r"\W", "", strip_diacritics(fold(context).text).lower())
    return crc32(letters.encode())
