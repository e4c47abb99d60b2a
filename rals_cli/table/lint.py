"""Check the core table: `python -m rals_cli.table.lint`."""

import re
import sys
from collections.abc import Iterator

from rals_cli.table.compile import TableBuilder, build_core
from rals_cli.table.entries import Entry, Expression
from rals_cli.table.sources import read_lines


def faults() -> list[str]:
    found: list[str] = []
    builder = build_core(fault=found.append)
    places: dict[str, list[str]] = {}
    for place, cells in read_lines("entries"):
        places.setdefault(",".join(part.strip() for part in cells[0].split(",")[:2]), []).append(place)
        if re.search("[şţŞŢ\u0300-\u036f]", "".join(cells)):
            found.append(f"{place}: write ș and ț with a comma below, as one character")
    for name, entry in builder.entries:
        if len({place.partition(":")[0] for place in places[name]}) > 1:
            found.append(f"{places[name][-1]}: '{name}' is also at {places[name][0]}")
        found += (f"{places[name][0]}: {fault}" for fault in dict.fromkeys(_entry_faults(entry, builder)))
    return found


def _entry_faults(entry: Entry, builder: TableBuilder) -> Iterator[str]:
    lemma = entry.expression.lemma
    for row, later in zip(entry.rows, (*entry.rows[1:], None), strict=True):
        if later and not row.conditions:
            yield f"a row of '{lemma}' with no frame or cue hides the rows after it"
        if row.options and entry.expression.pos == "verb" and not (row.frame.marks or row.frame.governs):
            yield f"the verb '{lemma}' needs a frame"
        for option in row.options:
            if option.expression and (hard := _replaceable_word(option.expression, builder)):
                yield f"'{lemma}' offers '{option.expression.lemma}', but '{hard}' has a replacement itself"


def _replaceable_word(expression: Expression, builder: TableBuilder) -> str | None:
    for piece in expression.pieces:
        fixed = isinstance(piece, str)
        for reading in builder.table.readings(piece if isinstance(piece, str) else piece.lemma):
            found = reading.entry.expression
            if not reading.slots or not reading.entry.replaceable:
                continue
            if len(found.pieces) > 1 and f" {found.lemma} " in f" {expression.lemma} ":
                return found.lemma
            if (
                len(found.pieces) == 1
                and not isinstance(piece, str)
                and (found.lemma, found.pos) == piece[:2]
            ):
                return found.lemma
            # A fixed word's part of speech is not known, but a verb's form is seldom meant.
            if len(found.pieces) == 1 and fixed and found.pos != "verb":
                return found.lemma
    return None


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or 0)
