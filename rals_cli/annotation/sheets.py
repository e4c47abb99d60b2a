"""What the readers of people's judgements share: a file's rows, parted from its header if it has one."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from rals_cli.errors import RalsError
from rals_cli.formats.decoding import open_source
from rals_cli.formats.spreadsheet import Record, split_records

# Every row of judgements has at least this many cells, so a shorter one above a header is a note.
_NARROWEST_ROW = 3


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    # In lower case, and empty if the file has none.
    header: list[str]
    rows: list[Record]

    def fault(self, row: Record, message: str) -> RalsError:
        return RalsError(f"{self.name}:{row.line}: {message}")


def read_sheet(path: Path, encoding: str | None, names: Collection[str]) -> Sheet:
    """A TSV or CSV file. Its first full row is a header if it has two of `names`."""
    with open_source(path, encoding) as source:
        rows = split_records("".join(source.blocks), source.name)
    first = next((row for row in rows if len(row.cells) >= _NARROWEST_ROW), Record(0, []))
    header = [cell.lower() for cell in first.cells]
    known = [name for name in header if name in names]
    if len(known) < 2:
        sheet = Sheet(source.name, [], rows)
    else:
        # Files joined by `cat` repeat their header.
        sheet = Sheet(
            source.name, header, [row for row in rows if row.line > first.line and row.cells != first.cells]
        )
        if len(set(known)) < len(known):
            raise sheet.fault(first, f"two columns are named {max(known, key=known.count)!r}; rename one")
    if not sheet.rows:
        raise RalsError(f"{source.name}: the file has no rows; give one for each judgement")
    for row in sheet.rows:
        if sheet.header and len(row.cells) > len(header):
            raise sheet.fault(
                row, "the row has more cells than the header; quote any that hold the separator"
            )
    return sheet
