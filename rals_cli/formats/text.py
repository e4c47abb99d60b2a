"""Plain text. A unit is one passage."""

from collections.abc import Iterator

from rals_cli.formats.decoding import Source, count_line_ends
from rals_cli.formats.units import Format, Reading, Unit
from rals_cli.formats.wrapping import PassageCutter, hyphenated_words


class PlainText(Format):
    name = "text"

    def split(self, source: Source) -> Iterator[list[Unit]]:
        line, column = 1, 0
        for pieces in _arriving_passages(source):
            units = []
            for piece in pieces:
                units.append(Unit(piece, line, column))
                line_ends = count_line_ends(piece)
                line += line_ends
                column = 0 if line_ends else column + len(piece)
            yield units

    def read(self, unit: Unit) -> Reading:
        if unit.raw.isspace():
            return Reading(unit.raw)
        return Reading(unit.raw, [(0, unit.passage(unit.raw, hyphenated_words(unit.raw)))])


def _arriving_passages(source: Source) -> Iterator[list[str]]:
    cutter = PassageCutter()
    yield from map(cutter.feed, source.blocks)
    yield cutter.finish()
