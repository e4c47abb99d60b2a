"""Bytes to text and lines, for every file that the project reads."""

import codecs
import io
import math
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain

from rals_cli.errors import RalsError
from rals_cli.formats.input import open_bytes

MAX_LINE_CHARACTERS = 64_000_000

_BYTE_ORDER_MARK = "\ufeff"
# In order of preference: charset-normalizer's own ranking takes some short lines of UTF-8 for Windows-1250.
_ENCODINGS = ["utf_8", "utf_16", "cp1250"]


@dataclass(frozen=True, slots=True)
class Encoding:
    """How a file was saved. `name` is a codec that neither reads nor writes a byte order mark."""

    name: str = "utf-8"
    bom: bool = False

    def can_write(self, text: str) -> bool:
        return text.encode(self.name, "ignore").decode(self.name) == text


@dataclass(frozen=True, slots=True)
class Source:
    """An open input. Each of `blocks` is the text that had arrived when it was asked for."""

    name: str
    encoding: Encoding
    blocks: Iterator[str]
    is_regular_file: bool = False


def codec_name(encoding: str) -> str:
    """Python's own name for a text encoding that a user has named."""
    try:
        "a".encode(encoding).decode(encoding)
    except (LookupError, ValueError):
        raise RalsError(f"unknown encoding {encoding!r}; try utf-8, utf-16 or windows-1250") from None
    return codecs.lookup(encoding).name


@contextmanager
def open_source(path: str | os.PathLike[str], encoding: str | None = None) -> Iterator[Source]:
    """Open a file, or standard input for "-", as text. Line ends are left as they are."""
    with open_bytes(path) as arriving:
        name, head = arriving.name, arriving.head
        codec = _with_byte_order(codec_name(encoding or _detect(arriving.sample)), head)
        mark = _BYTE_ORDER_MARK.encode(codec, "ignore")
        has_mark = bool(mark) and head.startswith(mark)
        blocks = _decode(chain([head.removeprefix(mark)], arriving.rest), codec, name)
        yield Source(name, Encoding(codec, has_mark), blocks, arriving.is_regular_file)


def read_text(path: str | os.PathLike[str], encoding: str | None = None) -> str:
    """All the text of a file, without its byte order mark. Line ends are left as they are."""
    with open_source(path, encoding) as source:
        return "".join(source.blocks)


def read_lines(path: str | os.PathLike[str], encoding: str | None = None) -> Iterator[str]:
    """The lines of a file, one at a time, each with its own line end, as `csv.reader` wants them."""
    with open_source(path, encoding) as source:
        yield from chain.from_iterable(arriving_lines(source))


def split_lines(text: str) -> list[str]:
    """Lines with their ends. Only LF, CRLF and CR end one, unlike in `str.splitlines`."""
    return io.StringIO(text, newline="").readlines()


def count_line_ends(text: str) -> int:
    if "\r" not in text:
        return text.count("\n")
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def arriving_lines(source: Source, limit: int = MAX_LINE_CHARACTERS) -> Iterator[list[str]]:
    """The lines that each block of `source` completes."""
    unfinished: list[str] = []
    held = 0
    number = 1
    for block in source.blocks:
        lines = split_lines(block)
        rest = "" if block.endswith(("\n", "\r")) else lines.pop()
        if lines:
            lines[0] = "".join([*unfinished, lines[0]])
            unfinished, held = [], 0
            number += len(lines)
            yield lines
        unfinished.append(rest)
        held += len(rest)
        if held > limit:
            raise RalsError(f"{source.name}:{number}: the line is over {limit:,} characters long; split it")
    if held:
        yield ["".join(unfinished)]


def _detect(sample: bytes) -> str:
    """Where no encoding fits, reading as UTF-8 finds the byte to report."""
    from charset_normalizer import from_bytes

    readings = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    return min((reading.encoding for reading in readings), key=_ENCODINGS.index, default="utf_8")


def _with_byte_order(codec: str, head: bytes) -> str:
    if codec in ("utf-16", "utf-32"):
        return f"{codec}-be" if head.startswith(_BYTE_ORDER_MARK.encode(f"{codec}-be")) else f"{codec}-le"
    return codec.removesuffix("-sig")


def _decode(chunks: Iterable[bytes], codec: str, name: str) -> Iterator[str]:
    """Blocks that are never empty and never part CR from LF."""
    decoder = codecs.getincrementaldecoder(codec)()
    line = 1
    held = ""
    for chunk in chain(filter(None, chunks), [b""]):
        fault = None
        try:
            text = held + decoder.decode(chunk, final=not chunk)
        except UnicodeDecodeError as error:
            text = held + error.object[: error.start].decode(codec, "ignore")
            fault = (
                f"byte 0x{error.object[error.start]:02x} is not valid {codec}; name the right encoding with "
                "--encoding (such as windows-1250), or save the file as UTF-8"
            )
        if "\0" in text:
            text = text[: text.index("\0")]
            fault = "a NUL byte, so this is binary data; save it as plain text, or try --encoding utf-16"
        held = "\r" if chunk and not fault and text.endswith("\r") else ""
        if text := text.removesuffix(held):
            line += count_line_ends(text)
            yield text
        if fault:
            raise RalsError(f"{name}:{line}: {fault}")
