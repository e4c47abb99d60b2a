"""CoNLL-U. A unit is a sentence, whose own annotation goes to the simplifier."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import compress, count

from rals_cli.edits import Edit, Passage
from rals_cli.errors import RalsError
from rals_cli.formats.conllu_sentence import parse_sentence
from rals_cli.formats.conllu_surgery import edit_sentence
from rals_cli.formats.decoding import Source, arriving_lines
from rals_cli.formats.units import Format, Place, Reading, Unit, Written

MAX_SENTENCE_LINES = 20_000
_MAX_LINE_CHARACTERS = 1_000_000

_TEXT_COMMENT = re.compile(r"^#\s*text\s*=(.*)", re.MULTILINE)
_FORM = re.compile(r"^\d+\t([^\t]*)", re.MULTILINE)


class Conllu(Format):
    name = "conllu"
    has_records = True

    def split(self, source: Source) -> Iterator[list[Unit]]:
        held: list[str] = []
        first_line = 1
        for lines in arriving_lines(source, _MAX_LINE_CHARACTERS):
            units = []
            start = 0
            for stop in (*compress(count(1), map(str.isspace, lines)), None):
                held += lines[start:stop]
                if len(held) > MAX_SENTENCE_LINES + (stop is not None):
                    raise RalsError(
                        f"{source.name}:{first_line}: the sentence has over {MAX_SENTENCE_LINES:,} lines; "
                        "put a blank line after each sentence"
                    )
                if stop is not None:
                    units.append(Unit("".join(held), first_line))
                    first_line += len(held)
                    held, start = [], stop
            yield units
        if held:
            yield [Unit("".join(held), first_line)]

    def preview(self, unit: Unit) -> str:
        comment = _TEXT_COMMENT.search(unit.raw)
        return (comment[1] if comment else " ".join(_FORM.findall(unit.raw))) + "\n"

    def read(self, unit: Unit) -> Reading:
        sentence = unit.parsed = parse_sentence(unit)
        if not sentence.rows:
            return Reading("")
        passage = Passage(sentence.text, sentence.fused, sentence.words(), unit.style, defined=unit.defined)
        return Reading(sentence.text, [(0, passage)])

    def write(self, unit: Unit, edits: Sequence[Edit]) -> Written:
        return edit_sentence(unit.parsed or parse_sentence(unit), edits)

    def locate(self, unit: Unit, offsets: Sequence[int]) -> Iterator[Place]:
        sentence = parse_sentence(unit)
        for offset in offsets:
            word = max(bisect_right(sentence.starts, offset) - 1, 0)
            yield unit.line + sentence.row_lines[word], len(sentence.rows[word][0]) + 2
