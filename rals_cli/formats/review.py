"""Read reviewed `--to jsonl` records, and write the input again with the edits that are left in them."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, TypeVar, get_args

from rals_cli.edits import Edit, EditKind, NewWord, apply_edits
from rals_cli.errors import RalsError
from rals_cli.formats.choose import make_format
from rals_cli.formats.corpus import ARRAY_FAULT
from rals_cli.formats.decoding import MAX_LINE_CHARACTERS, Encoding, Source, arriving_lines, codec_name
from rals_cli.formats.joining import CannotJoin, Joiner
from rals_cli.formats.output import Sink
from rals_cli.formats.units import Format, Unit, UnitError
from rals_cli.formats.views.records import VERSION

Value = TypeVar("Value")

# A record holds its line twice, with its edits and its kept words.
_MAX_RECORD_CHARACTERS = 8 * MAX_LINE_CHARACTERS
_COMMA_TO_CEDILLA = str.maketrans("șțȘȚ", "şţŞŢ")
_TYPE_NAMES = {str: "a string", int: "a whole number", list: "a list", bool: "true or false"}


@dataclass(slots=True)
class _Record:
    number: int
    text: str
    edits: list[Edit]
    group_sizes: dict[int, int]
    continues: bool
    # What is around the text in the original.
    format: Format
    raw: str | None
    line_end: str
    encoding: Encoding
    file: str
    line: int | None
    starts_document: bool = False


class _Invalid(Exception):
    """A fault in the record that is being read."""


def apply_review(source: Source, sink: Sink) -> int:
    """Write the original document to `sink`, in its own format and encoding.

    Returns the number of groups that were left out because a part of them had been removed.
    """
    left_out = number = 0
    waiting: list[_Record] = []
    previous = None
    output = Joiner(sink)
    try:
        for lines in arriving_lines(source, _MAX_RECORD_CHARACTERS):
            for line in lines:
                number += 1
                if not line.isspace():
                    record = _read_record(line, number)
                    _place(record, previous)
                    waiting.append(previous := record)
                    if not record.continues:
                        left_out += _write_together(waiting, output)
                        waiting = []
            sink.flush()
        left_out += _write_together(waiting, output)
    except _Invalid as error:
        raise RalsError(f"{source.name}:{number}: {error}") from None
    except UnitError as error:
        raise RalsError(f"{source.name}:{error.line}: {error.message}") from None
    return left_out


def _place(record: _Record, previous: _Record | None) -> None:
    """Find where documents start, and refuse a text whose lines are not all there and in order."""
    due: int | None
    if record.line == 1 or previous is None or record.file != previous.file:
        record.starts_document, due = True, 1
    else:
        record.starts_document = _saved_as(record) != _saved_as(previous)
        due = None if previous.line is None else previous.line + 1
    if not record.format.has_records and None not in (due, record.line) and record.line != due:
        raise _Invalid(
            f"this is the record of line {record.line}, but that of line {due} must come here; "
            "keep every record, in order, and to reject a line's edits empty its `edits`"
        )


def _saved_as(record: _Record) -> tuple[str, str]:
    return record.format.name, record.encoding.name


def _write_together(records: list[_Record], output: Joiner) -> int:
    """Records that share groups, because a sentence runs over their lines."""
    present = Counter(edit.group for record in records for edit in record.edits)
    incomplete = {
        group for record in records for group, size in record.group_sizes.items() if present[group] < size
    }
    for record in records:
        written = _write(record, [edit for edit in record.edits if edit.group not in incomplete])
        if record.starts_document:
            output.start(record.encoding, record.format.name)
        try:
            output.write(written)
        except CannotJoin as error:
            raise UnitError(record.number, str(error)) from None
        except UnicodeEncodeError as error:
            message = f"the original's encoding, {record.encoding.name}, has no {error.object[error.start]!r}"
            raise UnitError(record.number, f"{message}; use another character") from None
    return len(incomplete)


def _write(record: _Record, edits: list[Edit]) -> str:
    if record.raw is None:
        return apply_edits(record.text, edits) + record.line_end
    unit = Unit(record.raw, record.number)
    try:
        text = record.format.read(unit).text
    except UnitError as error:
        raise UnitError(record.number, f"in `raw`, {error.message}") from None
    if text != record.text:
        raise UnitError(record.number, "`text` no longer matches `raw`; change only `edits`")
    if not edits:
        return record.raw
    written = record.format.write(unit, edits)
    if lost := [edit for edit in edits if edit not in written.edits]:
        message = f"the edit at {lost[0].start} cannot be written in {record.format.name}; remove its group"
        raise UnitError(record.number, message)
    return written.raw


def _read_record(line: str, number: int) -> _Record:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        if line.lstrip().startswith("["):
            raise _Invalid(ARRAY_FAULT) from None
        cause = getattr(error, "msg", "too large or too deep")
        raise _Invalid(f"not JSON ({cause}); keep each object of `rals --to jsonl` on one line") from None
    if not isinstance(fields, dict) or "edits" not in fields:
        raise _Invalid("not a record with `edits`; make the file with `rals --to jsonl`")
    version = _get(fields, "version", int, VERSION)
    if version != VERSION:
        raise _Invalid(
            f"the record has format version {version}, and this rals reads {VERSION}; upgrade rals"
        )
    try:
        encoding = Encoding(
            codec_name(_get(fields, "encoding", str, "utf-8")), _get(fields, "bom", bool, False)
        )
        format = make_format(_get(fields, "format", str, "text"), _get(fields, "field", str, "text"))
    except RalsError as error:
        raise _Invalid(str(error)) from None
    text = _get(fields, "text", str)
    entries = _get(fields, "edits", list)
    edits = [_read_edit(entry, text, encoding) for entry in entries]
    sizes = {
        edit.group: _get(entry, "group_size", int, 1) for edit, entry in zip(edits, entries, strict=True)
    }
    edits.sort(key=lambda edit: (edit.start, edit.end))
    for before, after in pairwise(edits):
        if after.start < before.end:
            raise _Invalid(f"the edits at {before.start} and {after.start} overlap; remove one")
    raw = _get(fields, "raw", str) if format.has_records else None
    continues = _get(fields, "continues", bool, False)
    line_end, file = _get(fields, "eol", str, "\n"), _get(fields, "file", str, "")
    original_line = None if fields.get("line") is None else _get(fields, "line", int)
    return _Record(
        number, text, edits, sizes, continues, format, raw, line_end, encoding, file, original_line
    )


def _read_edit(fields: object, text: str, encoding: Encoding) -> Edit:
    if not isinstance(fields, dict):
        raise _Invalid("each of `edits` must be an object")
    start, end = _get(fields, "start", int), _get(fields, "end", int)
    original, replacement = _get(fields, "original", str), _get(fields, "replacement", str)
    if not 0 <= start <= end <= len(text) or text[start:end] != original:
        raise _Invalid(
            f"the edit of {original[:60]!r} no longer matches the text, which has {text[start:end][:60]!r} "
            f"at {start}-{end}; remove the edit, or run rals on the changed text"
        )
    if "\n" in replacement or "\r" in replacement:
        raise _Invalid(f"the replacement of {original[:60]!r} holds a line break; take it out")
    if not encoding.can_write(replacement):
        replacement = replacement.translate(_COMMA_TO_CEDILLA)
    kind: Any = _get(fields, "kind", str, "substitution")
    if kind not in get_args(EditKind):
        raise _Invalid(f"{kind[:60]!r} is no kind of edit; use one of {', '.join(get_args(EditKind))}")
    edit = Edit(start, end, original, replacement, kind, _get(fields, "group", int, -1))
    return replace(edit, words=tuple(map(_read_word, _get(fields, "words", list, []))))


def _read_word(fields: object) -> NewWord:
    if not isinstance(fields, dict):
        raise _Invalid("each of `words` must be an object")
    word = NewWord(*(_get(fields, name, str, "") for name in NewWord._fields))
    if not all(value.isprintable() for value in word[1:]):
        raise _Invalid("a field of `words` holds a tab or a line break; take it out")
    return word


def _get(fields: dict[str, Any], key: str, kind: type[Value], default: Value | None = None) -> Value:
    # A data frame writes null for a missing field, and 1.0 for 1.
    value: object = default if fields.get(key) is None else fields[key]
    if kind in (int, bool) and isinstance(value, float) and value.is_integer():
        value = int(value) if kind is int else bool(value)
    if type(value) is not kind:
        raise _Invalid(
            f"`{key}` must be {_TYPE_NAMES[kind]}; correct it, or make the file again with `rals --to jsonl`"
        )
    return value
