"""Markdown. The parser says which lines are prose; nothing is ever rendered, so the rest cannot change."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rals_cli.errors import RalsError
from rals_cli.formats.decoding import Source, arriving_lines
from rals_cli.formats.markdown_inline import mask_markup
from rals_cli.formats.units import Format, Reading, Unit
from rals_cli.formats.wrapping import cut_passages

MAX_BLOCK_CHARACTERS = 32_000_000
MAX_BLOCK_LINES = 200_000
_SMALL_BLOCK_CHARACTERS = 20_000

_FRONT_MATTER_ENDS = {"---": ("---", "..."), "+++": ("+++",)}
_FRONT_MATTER_ENTRY = re.compile(r"""\s*(?:[\w"'.-]+(?: [\w.-]+){0,3}\s*[:=]|[#\[{])""")
# Blocks that nothing can continue after a blank line.
_ENDED_BY_BLANK_LINE = frozenset({"paragraph_open", "heading_open", "table_open", "blockquote_open", "hr"})
_CELL_BORDER = re.compile(r"(?<!\\)\|")


class Markdown(Format):
    name = "markdown"

    def split(self, source: Source) -> Iterator[list[Unit]]:
        held: list[str] = []
        first_line = 1
        size = parsed_size = 0
        for lines in arriving_lines(source, MAX_BLOCK_CHARACTERS):
            held += lines
            size += sum(map(len, lines))
            if size > MAX_BLOCK_CHARACTERS or len(held) > MAX_BLOCK_LINES:
                raise RalsError(
                    f"{source.name}:{first_line}: this block is over {MAX_BLOCK_CHARACTERS:,} characters or "
                    f"{MAX_BLOCK_LINES:,} lines long; split it, or use --from text"
                )
            # A long block that is still open is parsed again only once it has doubled.
            if parsed_size < _SMALL_BLOCK_CHARACTERS or size > 2 * parsed_size:
                units, taken = _whole_blocks(held, first_line, at_end=False)
                del held[:taken]
                first_line += taken
                size = parsed_size = sum(map(len, held))
                yield units
        yield _whole_blocks(held, first_line, at_end=True)[0]

    def read(self, unit: Unit) -> Reading:
        if unit.kind == "opaque":
            return Reading(unit.raw)
        masked = mask_markup(unit.raw)
        borders = _CELL_BORDER.finditer(unit.raw) if unit.kind == "table row" else ()
        passages = []
        for before, after in pairwise([-1, *(border.start() for border in borders), len(unit.raw)]):
            cell = before + 1
            for start, end in cut_passages(masked.text[cell:after]):
                text = masked.text[cell + start : cell + end]
                if not text.isspace():
                    passages.append(
                        (cell + start, unit.passage(text, masked.within(cell + start, cell + end)))
                    )
        return Reading(unit.raw, passages)


@cache
def _block_parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("table").disable("inline")


def _whole_blocks(lines: list[str], first_line: int, at_end: bool) -> tuple[list[Unit], int]:
    """The units of the leading lines that no later line can change, and how many lines those are."""
    skipped = _front_matter_lines(lines) if first_line == 1 else 0
    if skipped is None and not at_end:
        return [], 0
    skipped = skipped or 0
    tokens = _block_parser().parse("\n" * skipped + "".join(lines[skipped:]))
    taken = len(lines) if at_end else max(skipped, _settled_lines(tokens, lines))

    units = []
    done = 0
    for token in tokens:
        if token.type in ("inline", "tr_open") and token.map and done <= token.map[0] < taken:
            start, end = token.map
            if start > done:
                units.append(Unit("".join(lines[done:start]), first_line + done, kind="opaque"))
            raw = "".join(lines[start:end])
            units.append(
                Unit(raw, first_line + start, kind="prose" if token.type == "inline" else "table row")
            )
            done = end
    if taken > done:
        units.append(Unit("".join(lines[done:taken]), first_line + done, kind="opaque"))
    return units, taken


def _front_matter_lines(lines: list[str]) -> int | None:
    """How many lines of YAML or TOML open the document, or None if their end has not been seen."""
    ends = _FRONT_MATTER_ENDS.get(lines[0].rstrip()) if lines else None
    if not ends:
        return 0
    first_entry = next((line for line in lines[1:] if line.strip()), None)
    if first_entry and not _FRONT_MATTER_ENTRY.match(first_entry):
        return 0  # A horizontal rule.
    return next((number for number, line in enumerate(lines[1:], 2) if line.rstrip() in ends), None)


def _settled_lines(tokens: list[Token], lines: list[str]) -> int:
    blocks = [(token.type, token.map[0]) for token in tokens if token.level == 0 and token.map]
    if blocks and blocks[-1][0] in _ENDED_BY_BLANK_LINE and _is_blank(lines[-1]):
        return len(lines)
    return next((start for _, start in reversed(blocks) if start and _is_blank(lines[start - 1])), 0)


def _is_blank(line: str) -> bool:
    return not line.strip(" \t\r\n")
