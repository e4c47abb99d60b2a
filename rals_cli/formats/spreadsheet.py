"""Split a TSV or CSV file into cells, as the shared tasks and spreadsheets write them."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from rals_cli.errors import RalsError
from rals_cli.formats.decoding import count_line_ends, split_lines

# The `csv` module cannot read these files: MLSP quotes its cells, TSAR leaves quotation marks bare, and
# users mix the two. So a cell counts as quoted only if it is well formed, and never reaches across a tab.
_TAB_CELL = re.compile(r'(?:"((?:[^"\t]|"")*+)"|([^\t\r\n]*+))(\t|\r\n|\r|\n|\Z)')
_WORTH_QUOTING = re.compile(r'[",;.?!\r\n]|^\s|\s$|^$')
_SEPARATOR_HINT = re.compile(r"sep=(.)(?=\r|\n)")
_QUOTED = re.compile(r'"[^"]*"')
_CHARACTERS_SAMPLED = 50_000


@dataclass(frozen=True, slots=True)
class Record:
    line: int
    cells: list[str]


def split_records(text: str, name: str) -> list[Record]:
    """The rows that hold anything. Cells are stripped, and empty ones at the end of a row are dropped."""
    hint = _SEPARATOR_HINT.match(text)
    text = text[hint.end() :] if hint else text
    separator = hint[1] if hint else _separator(text)
    records = []
    for line, written in _tab_rows(text) if separator == "\t" else _csv_rows(text, separator, name):
        cells = [cell.strip() for cell in written]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            records.append(Record(line, cells))
    return records


def quote(cell: str) -> str:
    """`cell` for a TSV file, quoted only if it would not otherwise be read back. A tab becomes a space."""
    cell = cell.replace("\t", " ")
    if "\n" in cell or "\r" in cell or cell.startswith('"'):
        return '"' + cell.replace('"', '""') + '"'
    return cell


def _separator(text: str) -> str:
    """The mark that parts the most rows. In prose, a comma or a semicolon has a space after it."""
    head = text[:_CHARACTERS_SAMPLED]
    widths = [len(cells) for _, cells in _tab_rows(head) if any(cells)]
    if sum(width > 1 for width in widths) * 2 >= len(widths):
        return "\t"
    lines = split_lines(_QUOTED.sub("x", head))
    patterns = {"\t": "\t", ";": r";[^\s,]", ",": r"\D,[^\s;]"}

    def rows_parted(mark: str) -> tuple[int, int]:
        return sum(bool(re.search(patterns[mark], line)) for line in lines), sum(
            mark in line for line in lines
        )

    return max(patterns, key=rows_parted)


def _tab_rows(text: str) -> Iterator[tuple[int, list[str]]]:
    line = first_line = 1
    cells: list[str] = []
    quotes_all = False
    for match in _TAB_CELL.finditer(text):
        quoted, bare, end = match.groups()
        if len(cells) == 1:
            quotes_all = quoted is not None
        if quoted is not None and len(cells) > 1 and not quotes_all and not _WORTH_QUOTING.search(quoted):
            # A lone substitute in quotation marks was written so, and the official scorer keeps them.
            quoted, bare = None, f'"{quoted}"'
        cells.append(bare if quoted is None else quoted.replace('""', '"'))
        line += count_line_ends(match.group())
        if end != "\t":
            yield first_line, cells
            first_line, cells = line, []


def _csv_rows(text: str, separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    line = 1
    try:
        reader = csv.reader(split_lines(text), delimiter=separator, strict=True, skipinitialspace=True)
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        raise RalsError(
            f"{name}:{line}: the row is not valid CSV ({error}); close its quotes, and double inner ones"
        ) from None
