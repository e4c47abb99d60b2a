"""Tell an input's format by its name or by its first lines."""

import re
from dataclasses import replace
from itertools import chain
from pathlib import PurePath

from rals_cli.errors import RalsError
from rals_cli.formats.decoding import Source
from rals_cli.formats.input import BLOCK_BYTES
from rals_cli.formats.units import Format

EXTENSIONS = {
    ".txt": "text",
    ".conllu": "conllu",
    ".conllup": "conllu",
    ".conll": "conllu",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".md": "markdown",
    ".markdown": "markdown",
}
_MARKUP = {".html": "HTML", ".htm": "HTML", ".xhtml": "HTML", ".xml": "XML"}

_FIRST_CONTENT_LINE = re.compile(r"(?:#[^\r\n]*+[\r\n]|\s)*+([^\r\n]++)([\r\n])?")
# Ten columns, or fewer after the comments that only a treebank has: then the reader says what is wrong.
_TOKEN_LINE = re.compile(r"[0-9]+(?:[-.][0-9]+)?(?:\t[^\t]*){9}")
_TREEBANK_COMMENT = re.compile(r"^#\s*(?:sent_id|text|global\.columns)\s*=", re.MULTILINE)


def make_format(name: str, field: str = "text") -> Format:
    """Formats are imported when they are asked for: Markdown's parser is slow to load."""
    if name == "text":
        from rals_cli.formats.text import PlainText

        return PlainText()
    if name == "conllu":
        from rals_cli.formats.conllu import Conllu

        return Conllu()
    if name == "jsonl":
        from rals_cli.formats.corpus import Corpus

        return Corpus(field)
    if name == "markdown":
        from rals_cli.formats.markdown import Markdown

        return Markdown()
    raise RalsError(f"unknown format {name!r}; use text, conllu, jsonl or markdown")


def format_by_extension(name: str) -> str | None:
    return EXTENSIONS.get(_extension(name))


def refuse_markup(name: str) -> None:
    """Read as text, the words inside tags and attributes would be replaced too."""
    if markup := _MARKUP.get(_extension(name)):
        raise RalsError(
            f"{name}: this is not plain text but {markup}; convert it to text or Markdown first, "
            "or give --from text, which may change the markup too"
        )


def _extension(name: str) -> str:
    return PurePath(name.lower().removesuffix(".gz")).suffix


def format_by_content(source: Source) -> tuple[str, Source]:
    """Whether `source` is text or CoNLL-U, and the same source with nothing taken from it."""
    head = ""
    for block in source.blocks:
        head += block
        content = _FIRST_CONTENT_LINE.match(head)
        if len(head) >= BLOCK_BYTES or (content and content[2]):
            break
    content = _FIRST_CONTENT_LINE.match(head)
    is_conllu = content and (
        _TOKEN_LINE.match(content[1])
        or (content[1].startswith("1") and _TREEBANK_COMMENT.search(head, 0, content.start(1)))
    )
    return "conllu" if is_conllu else "text", replace(
        source, blocks=chain([head] if head else [], source.blocks)
    )
