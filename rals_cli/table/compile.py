"""Index a table's lines into the records that `rals_cli.table.lookup` reads."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from rals_cli.errors import RalsError
from rals_cli.inflection import PART_OF_SPEECH
from rals_cli.lexicon.records import Lexeme
from rals_cli.spelling import strip_diacritics
from rals_cli.table.cues import cue_words
from rals_cli.table.entries import Entry
from rals_cli.table.lookup import TERM_PREFIX, Fallback, Table, head_forms
from rals_cli.table.parse import parse_entry, parse_word, split_word_cell
from rals_cli.table.sources import Line, core_fingerprint, read_lines

__all__ = ["CompiledCore", "TableBuilder", "compile_core", "core_fingerprint"]


def _refuse(message: str) -> None:
    raise RalsError(message)


class TableBuilder:
    """Add words and sets before the entries that use them. `fault` hears of each bad line, which is left out."""

    def __init__(
        self, source: str = "core", fault: Callable[[str], None] = _refuse, fallback: Fallback | None = None
    ) -> None:
        self.records: dict[str, Any] = {}
        self.table = Table(self.records.get, source, fallback)
        self.entries: list[tuple[str, Entry]] = []
        self._source = source
        self._fault = fault

    def add_words(self, lines: Iterable[Line]) -> None:
        for place, cells in lines:
            with self._at(place):
                word = parse_word(*cells[:2])
                known = self.records.setdefault(f"word:{word.lemma},{word.pos}", cells[:2])
                if parse_word(known[0]) != parse_word(cells[0]):
                    raise ValueError(f"'{cells[0]}' is also listed as '{known[0]}'")
                known[1:] = [" ".join(sorted({*word.labels, *"".join(known[1:]).split()}))]

    def add_sets(self, lines: Iterable[Line]) -> None:
        for _, (name, *members) in lines:
            self.records["set:" + name.lstrip("@")] = ",".join(members)

    def add_terms(self, lines: Iterable[Line]) -> None:
        for place, cells in lines:
            with self._at(place):
                words = list(cue_words(cells[0].replace(",", " ")))
                if len(words) < 2:
                    raise ValueError("a term has at least two words")
                for prefix in {word[:TERM_PREFIX] for word in words}:
                    self.records.setdefault("term:" + prefix, []).append(words)

    def add_entries(self, lines: Iterable[Line]) -> None:
        by_name: dict[str, list[Line]] = defaultdict(list)
        for line in lines:
            with self._at(line.place):
                lemma, kind, parts = split_word_cell(line.cells[0])
                by_name[f"{lemma},{kind}"].append(line)
                if parts and "{" not in lemma:
                    self.records.setdefault(f"word:{lemma},{PART_OF_SPEECH[kind]}", line.cells[:1])
        for name, group in by_name.items():
            self._add_entry(name, group)
        self.entries.sort(key=lambda named: -len(named[1].expression.pieces))
        for name, entry in self.entries:
            for form in {strip_diacritics(form) for _, form in head_forms(entry.expression)}:
                self.records.setdefault("form:" + form, []).append(name)
        for word in offered_words(entry for _, entry in self.entries):
            self.records.update({"simple:" + strip_diacritics(form): 1 for form in word.forms.values()})

    def _add_entry(self, name: str, lines: list[Line]) -> None:
        def parse(some: list[Line]) -> Entry:
            rows = [line.cells for line in some]
            return parse_entry(rows, self.table.word, self.table.cues, self._source)

        with suppress(ValueError):
            self.entries.append((name, parse(lines)))
            self.records["entry:" + name] = [line.cells for line in lines]
            return
        for line in lines:
            with self._at(line.place):
                parse([line])

    @contextmanager
    def _at(self, place: str) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            self._fault(f"{place}: {error}")


def offered_words(entries: Iterable[Entry]) -> list[Lexeme]:
    """The words that inflect in any replacement."""
    expressions = (option.expression for entry in entries for row in entry.rows for option in row.options)
    pieces = (piece for expression in expressions if expression for piece in expression.pieces)
    return list({piece[:3]: piece for piece in pieces if not isinstance(piece, str)}.values())


def build_core(fault: Callable[[str], None] = _refuse) -> TableBuilder:
    builder = TableBuilder(fault=fault)
    builder.add_words(read_lines("words"))
    builder.add_sets(read_lines("sets"))
    builder.add_terms(read_lines("terms"))
    builder.add_entries(read_lines("entries"))
    return builder


@dataclass(frozen=True)
class CompiledCore:
    lexemes: list[Lexeme]
    # A lexeme's index, the note on one of its senses, and the indexes of that sense's one-word replacements.
    synonyms: list[tuple[int, str, tuple[int, ...]]]
    records: dict[str, Any]


def compile_core() -> CompiledCore:
    builder = build_core()
    lexemes: dict[tuple[str, ...], tuple[int, Lexeme]] = {}

    def index(piece: Lexeme | str, entry: Entry) -> int:
        word = Lexeme(piece, entry.expression.pos, "", {"base": piece}) if isinstance(piece, str) else piece
        return lexemes.setdefault(word[:3], (len(lexemes), word))[0]

    synonyms = []
    for _, entry in builder.entries:
        if len(entry.expression.pieces) == 1:
            headword = index(entry.expression.pieces[0], entry)
            for row in entry.rows:
                expressions = [option.expression for option in row.options if option.expression]
                words = [expression.pieces[0] for expression in expressions if len(expression.pieces) == 1]
                if words:
                    synonyms.append((headword, row.note, tuple(index(word, entry) for word in words)))
    for word in offered_words(entry for _, entry in builder.entries):
        lexemes.setdefault(word[:3], (len(lexemes), word))
    return CompiledCore([word for _, word in lexemes.values()], synonyms, builder.records)
