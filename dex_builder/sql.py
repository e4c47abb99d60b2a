"""Stream the rows of chosen tables out of a mysqldump file, with no server.

mysqldump writes a line break inside a string as `\\n`, so a line's first word always says what the line is.
"""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

# What a NULL in a number column is read as. In a text column it is read as "".
NULL = -1

# A table's wanted columns, each with `int` or `str`.
Columns = Mapping[str, type]

_CREATE = re.compile(rb"CREATE TABLE (?:IF NOT EXISTS )?`?(\w+)")
_INSERT = re.compile(rb"(?:INSERT|REPLACE) +(?:IGNORE +)?INTO +`?(\w+)")
_INSERT_HEAD = re.compile(r"[^(]*?(?:\(([^()]*)\)\s*)?VALUES\s*")
_COLUMN = re.compile(r"[(,]\s*`(\w+)` +(?!ASC|DESC)\w")
_RUN_STARTS = (b"-- MySQL dump", b"-- MariaDB dump")

_INSIDE_QUOTES = r"[^'\\]*(?:(?:\\.|'')[^'\\]*)*"
_VALUE: dict[type | None, str] = {
    int: r"(-?\d{1,20}|NULL)",
    str: rf"(?:'({_INSIDE_QUOTES})'|NULL)",
    None: rf"(?:[-+.\w]+|(?:\w+ ?)?'{_INSIDE_QUOTES}')",
}
_ESCAPE = re.compile(r"\\(.)|''", re.DOTALL)
_ESCAPED = {
    "0": "\0",
    "b": "\b",
    "n": "\n",
    "r": "\r",
    "t": "\t",
    "Z": "\x1a",
    "%": "\\%",
    "_": "\\_",
    None: "'",
}


class DumpError(Exception):
    """A fault in the dump. `line` is 0 where it has no one place."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.line = line


def read_rows(
    lines: Iterable[bytes], wanted: Mapping[str, Columns]
) -> Iterator[tuple[str, list[tuple[Any, ...]]]]:
    """Batches of the wanted tables' rows, cut down to the wanted columns. CREATE gives an empty batch."""
    columns_of: dict[str, tuple[str, ...]] = {}
    for number, table, statement in _statements(lines, wanted):
        try:
            text = statement.decode()
            if text.startswith("CREATE"):
                columns_of[table] = tuple(_COLUMN.findall(text))
                yield table, []
            else:
                yield table, _parse_insert(text, columns_of.get(table, ()), wanted[table])
        except UnicodeDecodeError:
            raise DumpError(f"table {table} is not in UTF-8", number) from None
        except DumpError as error:
            raise DumpError(f"table {table} {error}", number) from None


def _statements(lines: Iterable[bytes], tables: Iterable[str]) -> Iterator[tuple[int, str, bytes]]:
    """Each CREATE and INSERT on these tables, with its line number. Raises where the dump was cut short."""
    names = {table.encode().lower(): table for table in tables}
    in_run = locked = in_statement = False
    table: str | None = None
    parts: list[bytes] = []
    number = start = 0
    for number, line in enumerate(lines, 1):
        if line.startswith(_RUN_STARTS):
            if in_run or locked or in_statement:
                raise DumpError("the dump is cut short before this line", number)
            in_run = True
        elif not in_statement:
            if head := _INSERT.match(line) or _CREATE.match(line):
                in_statement, start, table = True, number, names.get(head[1].lower())
            elif line.startswith(b"-- Dump completed"):
                in_run = False
            elif line.startswith((b"LOCK TABLES", b"UNLOCK TABLES")):
                locked = line.startswith(b"LOCK")
        if in_statement:
            if table:
                parts.append(line)
            if line[-80:].rstrip().endswith(b";"):
                if table:
                    yield start, table, b"".join(parts)
                in_statement, parts = False, []
    if in_run or locked or in_statement:
        raise DumpError("the dump is truncated", number)


def _parse_insert(statement: str, created: tuple[str, ...], wanted: Columns) -> list[tuple[Any, ...]]:
    head = _INSERT_HEAD.match(statement)
    if not head:
        raise DumpError("has an INSERT with no VALUES")
    present = [name.lower() for name in (re.findall(r"\w+", head[1]) if head[1] else created)]
    if not present:
        raise DumpError("has rows but no CREATE TABLE that names its columns")
    for name in wanted:
        if present.count(name.lower()) != 1:
            raise DumpError(f"has no column {name}")
    kinds = {name.lower(): kind for name, kind in wanted.items()}
    rows = _row_pattern(tuple(map(kinds.get, present))).findall(statement, head.end())
    if rows and rows[-1][-1]:
        raise DumpError(f"has a row that does not fit its {len(present)} columns: {rows[-1][-1][:40]!r}")
    if not rows:
        return []
    # A column at a time, so that the loops run in C.
    found = dict(zip((name for name in present if name in kinds), zip(*rows, strict=True), strict=False))
    columns = (_numbers(found[name]) if kind is int else _texts(found[name]) for name, kind in kinds.items())
    return list(zip(*columns, strict=True))


@cache
def _row_pattern(kinds: tuple[type | None, ...]) -> re.Pattern[str]:
    """Captures a row's wanted values. The last group takes all the rest where no row fits."""
    values = ", ?".join(_VALUE[kind] for kind in kinds)
    return re.compile(rf"\({values}\)[,;]\s*|(.+)", re.DOTALL | re.ASCII)


def _numbers(values: tuple[str, ...]) -> Iterable[int]:
    numbers = {value: NULL if value == "NULL" else int(value) for value in set(values)}
    return map(numbers.__getitem__, values)


def _texts(values: tuple[str, ...]) -> Iterable[str]:
    return [_unescape(value) if "\\" in value or "'" in value else sys.intern(value) for value in values]


def _unescape(value: str) -> str:
    return _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[1]), value)
