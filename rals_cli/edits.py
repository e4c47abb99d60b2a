"""What goes into the simplifier and what comes out. Offsets count code points in the passage's original text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

Span = tuple[int, int]
EditKind = Literal["substitution", "agreement", "case", "clitic", "preposition", "continuation"]


class Word(NamedTuple):
    """A token that the input came annotated with. A missing field is empty, and a missing head is None."""

    start: int
    end: int
    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    feats: str = ""
    # An index into the passage's words. The root is its own head.
    head: int | None = None
    deprel: str = ""


class NewWord(NamedTuple):
    """A token of a replacement, for formats that annotate. An empty field is not known or does not change."""

    form: str
    lemma: str = ""
    upos: str = ""
    feats: str = ""
    # Empty for the token that takes the replaced words' place in the tree; the others hang on it.
    deprel: str = ""


@dataclass(frozen=True, slots=True)
class Style:
    """How a text is typed, so that new words can be typed the same way."""

    cedilla: bool = False
    decomposed: bool = False
    no_diacritics: bool = False
    pre_1993: bool = False


@dataclass(frozen=True, slots=True)
class Passage:
    """One or more whole sentences. Line breaks inside a sentence count as spaces, and are never edited."""

    text: str
    # Markup, code and the like: never edited, and read as an opaque word if it holds a letter or digit.
    protected: tuple[Span, ...] = ()
    # Given these, the passage is one sentence and is not tokenised again.
    words: tuple[Word, ...] | None = None
    # The style of the text around, for a passage too short to show its own.
    style: Style = Style()
    # Terms that the text before has defined, as `rals_cli.protect.definitions.defined_terms` gives them.
    defined: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Edit:
    """A span and its replacement. Neither holds a line break. Either may be empty."""

    start: int
    end: int
    original: str
    replacement: str
    kind: EditKind
    # Edits that stand or fall together share a group. Groups count from 0 in each passage.
    group: int
    # The remaining fields describe a substitution.
    complexity: float | None = None
    confidence: float | None = None
    source: str | None = None
    # Other replacements of this span that need exactly the same repairs.
    alternatives: tuple[str, ...] = ()
    words: tuple[NewWord, ...] = ()


@dataclass(frozen=True, slots=True)
class Kept:
    """A hard word that was left alone."""

    start: int
    end: int
    word: str
    complexity: float
    reason: str


class Rated(NamedTuple):
    """A word and its complexity, from 0 to 1."""

    start: int
    end: int
    word: str
    complexity: float


@dataclass(frozen=True, slots=True)
class Result:
    """The edits of one passage, in order and never overlapping."""

    text: str
    edits: tuple[Edit, ...] = ()
    kept: tuple[Kept, ...] = ()

    @property
    def simplified(self) -> str:
        return apply_edits(self.text, self.edits)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """`text` with `edits`, which are in order and do not overlap."""
    pieces: list[str] = []
    copied = 0
    for edit in edits:
        pieces += text[copied : edit.start], edit.replacement
        copied = edit.end
    return "".join(pieces) + text[copied:]
