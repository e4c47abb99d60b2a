"""What a format provides: a stream cut into units, the prose in each, and each written with edits."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

from rals_cli.edits import Edit, Kept, Passage, Rated, Style, apply_edits
from rals_cli.formats.decoding import Encoding, Source, count_line_ends

Place = tuple[int, int]

_PLAIN = Style()


@dataclass(slots=True)
class Unit:
    """A piece of the input that can be worked on alone. An input's units, joined, are that input."""

    raw: str
    line: int
    # Not 0 where a very long line was cut.
    column: int = 0
    kind: Literal["prose", "table row", "opaque"] = "prose"
    # What the input has shown up to here.
    style: Style = _PLAIN
    defined: frozenset[str] = frozenset()
    # Whatever the format's `read` found that its `write` needs again.
    parsed: Any = None

    def passage(self, text: str, protected: tuple[tuple[int, int], ...] = ()) -> Passage:
        return Passage(text, protected, style=self.style, defined=self.defined)


class Reading(NamedTuple):
    """The text of a unit, which edits refer to, and its passages, each with its offset in that text."""

    text: str
    passages: Sequence[tuple[int, Passage]] = ()


class Written(NamedTuple):
    """A unit with edits made, and those edits: a group that the format cannot hold is left out."""

    raw: str
    edits: Sequence[Edit]


class Difficulty(NamedTuple):
    """The complexities of some words, summed."""

    words: int = 0
    total: float = 0.0

    @property
    def mean(self) -> float:
        return self.total / self.words if self.words else 0.0

    def plus(self, other: "Difficulty") -> "Difficulty":
        return Difficulty(self.words + other.words, self.total + other.total)


class Outcome(NamedTuple):
    """All that was found in a unit. Offsets count in `text`, and groups from 0."""

    raw: str
    line: int
    column: int
    text: str
    written: str
    edits: Sequence[Edit] = ()
    kept: Sequence[Kept] = ()
    rated: Sequence[Rated] = ()
    before: Difficulty = Difficulty()
    after: Difficulty = Difficulty()
    # The simplified sentences, each with its words.
    annotated: Sequence[Passage] = ()


class UnitError(Exception):
    """A fault in a unit, on this line of the input. Whoever knows the input's name reports it."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(line, message)
        self.line = line
        self.message = message


class Format(ABC):
    """An input format. The defaults suit one whose units are their own text."""

    name: ClassVar[str]
    # Whether a unit is a record that holds its text, as a CoNLL-U sentence does.
    has_records: ClassVar[bool] = False
    # Whether a term that one unit defines holds in the later ones.
    is_one_document: ClassVar[bool] = True

    @abstractmethod
    def split(self, source: Source) -> Iterator[list[Unit]]:
        """The units that each block completes. They do not depend on where the blocks end."""

    @abstractmethod
    def read(self, unit: Unit) -> Reading: ...

    def preview(self, unit: Unit) -> str:
        """Roughly the unit's prose, at far less cost than `read`."""
        return unit.raw if unit.kind != "opaque" else ""

    def write(self, unit: Unit, edits: Sequence[Edit]) -> Written:
        return Written(apply_edits(unit.raw, edits), edits)

    def locate(self, unit: Unit, offsets: Sequence[int]) -> Iterator[Place]:
        """The line and column in the input, both from 1, of rising offsets in the unit's text."""
        line, line_start, passed = unit.line, -unit.column, 0
        for offset in offsets:
            between = unit.raw[passed:offset]
            if line_ends := count_line_ends(between):
                line += line_ends
                line_start = passed + max(between.rfind("\n"), between.rfind("\r")) + 1
            passed = offset
            yield line, offset - line_start + 1


@dataclass(frozen=True, slots=True, eq=False)
class Document:
    """One input, as far as its output needs to know it."""

    name: str
    encoding: Encoding
    format: Format
