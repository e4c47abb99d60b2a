"""A JSONL corpus: one object a line, with the prose in one field. Only the edited words are written anew."""

import json
import re
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rals_cli.edits import Edit, apply_edits
from rals_cli.formats.decoding import Source, arriving_lines
from rals_cli.formats.units import Format, Place, Reading, Unit, UnitError, Written
from rals_cli.formats.wrapping import cut_passages, hyphenated_words

ARRAY_FAULT = "a JSON array, where JSONL has one object on each line; convert it with jq -c '.[]'"

_ARRAY_START = re.compile(r"\s*\[\s*(?:\{|\Z)")
# Numbers are never used, and Python refuses to convert a very long one.
_DECODER = json.JSONDecoder(parse_int=lambda digits: 0)
_SEPARATOR = re.compile(r"[ \t\r\n]*[{:,}][ \t\r\n]*")
_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Corpus(Format):
    field: str = "text"

    name = "jsonl"
    has_records = True
    is_one_document = False

    def split(self, source: Source) -> Iterator[list[Unit]]:
        first = 1
        for lines in arriving_lines(source):
            yield [Unit(line, number) for number, line in enumerate(lines, first)]
            first += len(lines)

    def preview(self, unit: Unit) -> str:
        if unit.raw.isspace():
            return ""
        record = _parse(unit)
        if self.field not in record:
            others = ", ".join([key for key, value in record.items() if isinstance(value, str)][:10])
            hint = (
                f"choose one of these with --field: {others[:200]}"
                if others
                else "it has no text field at all"
            )
            raise UnitError(unit.line, f"the object has no field {self.field!r}; {hint}")
        text = record[self.field]
        if text is not None and not isinstance(text, str):
            raise UnitError(
                unit.line, f"the field {self.field!r} is not a string; choose another with --field"
            )
        return text or ""

    def read(self, unit: Unit) -> Reading:
        text = self.preview(unit)
        # Half an emoji, left by whatever cut a tweet short, is legal JSON but cannot be encoded.
        clean = _LONE_SURROGATE.sub("\ufffd", text)
        pieces = [(start, clean[start:end]) for start, end in cut_passages(clean)]
        passages = [
            (start, unit.passage(piece, hyphenated_words(piece)))
            for start, piece in pieces
            if not piece.isspace()
        ]
        return Reading(text, passages)

    def write(self, unit: Unit, edits: Sequence[Edit]) -> Written:
        in_line = self._offset_map(unit.raw)
        escapes_letters = unit.raw.isascii() and "\\u" in unit.raw
        escaped = [
            replace(
                edit,
                start=in_line(edit.start),
                end=in_line(edit.end),
                replacement=json.dumps(edit.replacement, ensure_ascii=escapes_letters)[1:-1],
            )
            for edit in edits
        ]
        return Written(apply_edits(unit.raw, escaped), edits)

    def locate(self, unit: Unit, offsets: Sequence[int]) -> Iterator[Place]:
        in_line = self._offset_map(unit.raw)
        return ((unit.line, in_line(offset) + 1) for offset in offsets)

    def _offset_map(self, line: str) -> Callable[[int], int]:
        """From an offset in the field's value to one in the line, where an escape is several characters."""
        start, end = self._value_span(line)
        escapes, shifts = array("q"), array("q", [start + 1])
        for escape in _ESCAPE.finditer(line, start, end):
            escapes.append(escape.start() - shifts[-1])
            shifts.append(shifts[-1] + len(escape.group()) - 1)
        return lambda offset: offset + shifts[bisect_left(escapes, offset)]

    def _value_span(self, line: str) -> tuple[int, int]:
        """Where the field's value is. Of two fields of one name the last counts, as it does for `json`."""
        span = (0, 0)
        position = _after_separator(line, 0)
        while line.startswith('"', position):
            key, position = _DECODER.raw_decode(line, position)
            start = _after_separator(line, position)
            _, end = _DECODER.raw_decode(line, start)
            if key == self.field:
                span = start, end
            position = _after_separator(line, end)
        return span


def _after_separator(line: str, position: int) -> int:
    separator = _SEPARATOR.match(line, position)
    assert separator, "the line has been parsed before"
    return separator.end()


def _parse(unit: Unit) -> dict[str, Any]:
    if _ARRAY_START.match(unit.raw):
        raise UnitError(unit.line, ARRAY_FAULT)
    remedy = "JSONL has one object on each line; for plain text use --from text"
    try:
        record = _DECODER.decode(unit.raw)
    except json.JSONDecodeError as error:
        raise UnitError(unit.line, f"not JSON at column {error.pos + 1} ({error.msg}); {remedy}") from None
    except RecursionError:
        raise UnitError(unit.line, "the JSON is nested too deeply; flatten it") from None
    if not isinstance(record, dict):
        raise UnitError(unit.line, f"not a JSON object; {remedy}")
    return record
