"""The entries of the core table and of glossaries, as the filter uses them."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from rals_cli.analysis.sentence import Token
from rals_cli.lexicon.records import Lexeme, PartOfSpeech
from rals_cli.table.cues import Cue

# The least complexity of a word at each level.
LEVEL_FLOORS = {1: 0.45, 2: 0.55, 3: 0.7}


@dataclass(frozen=True, slots=True)
class Frame:
    """The grammar that a sense needs, or that a replacement brings."""

    marks: frozenset[str] = frozenset()
    # What must come next: a preposition, `că`, `să`, `gen`, `dat` or `acc`.
    governs: str = ""

    @property
    def reflexive(self) -> str:
        return "se" if "se" in self.marks else "își" if "își" in self.marks else ""


@dataclass(frozen=True, slots=True, eq=False)
class Expression:
    """A word or a phrase. Each piece is a word that inflects, or a fixed one."""

    lemma: str
    pos: PartOfSpeech
    pieces: tuple[Lexeme | str, ...]
    # The piece that the sentence inflects, or in a fixed phrase the one that it is looked up by.
    head_index: int

    @property
    def head(self) -> Lexeme | None:
        piece = self.pieces[self.head_index]
        return None if isinstance(piece, str) else piece

    def forms_of_pieces(self) -> list[Collection[str]]:
        return [(piece,) if isinstance(piece, str) else piece.forms.values() for piece in self.pieces]


class Option(NamedTuple):
    """A replacement. With no expression, it is the verb of the action noun that follows."""

    expression: Expression | None
    frame: Frame
    confidence: float


class Row(NamedTuple):
    options: tuple[Option, ...]
    frame: Frame = Frame()
    when: tuple[Cue, ...] = ()
    unless: tuple[Cue, ...] = ()
    note: str = ""
    # The frame and cues as the table has them.
    conditions: str = ""

    def selects(self, first: Token, last: Token) -> bool:
        if self.when and not any(cue.found(first, last) for cue in self.when):
            return False
        return not any(cue.found(first, last) for cue in self.unless)

    def may_select(self, first: Token, last: Token) -> bool:
        """Like `selects`, before the sentence is tagged."""
        if self.when and not any(cue.needs_tags or cue.found(first, last) for cue in self.when):
            return False
        return not any(cue.found(first, last) for cue in self.unless if not cue.needs_tags)


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    expression: Expression
    floor: float
    rows: tuple[Row, ...]
    # `core`, `glossary` or `dexonline`.
    source: str
    replaceable: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "replaceable", any(row.options for row in self.rows))

    def selected_row(self, first: Token, last: Token) -> Row | None:
        """The first row that the cues allow, whatever its frame."""
        return next((row for row in self.rows if row.selects(first, last)), None)


class Reading(NamedTuple):
    """One way to read a word: as the head of an entry, in any of these slots."""

    entry: Entry
    slots: tuple[str, ...]
    # The slots that fit if the text leaves diacritics out.
    bare_slots: tuple[str, ...]
