"""Bytes to text, for every file that the project reads: gzip, encodings, and what is not text."""

import codecs
import gzip
import io
import os
import re
import stat
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import BinaryIO

from rals_cli.errors import RalsError

STDIN = "-"
STDIN_NAME = "<stdin>"
BLOCK_BYTES = 64 * 1024
MAX_LINE_CHARACTERS = 64_000_000

_BYTE_ORDER_MARK = "\ufeff"
_GZIP_SIGNATURE = b"\x1f\x8b"
# charset-normalizer's own default for how garbled a reading may look.
_MAX_CHAOS = 0.2
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive, such as a .docx, .odt or .xlsx; save it as plain text first",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file; save it as plain text first",
    b"%PDF-": "a PDF; extract its text first, for example with pdftotext",
    b"{\\rtf": "an RTF document; save it as plain text first",
    b"\xfd7zXZ": "compressed with xz; pipe it through xzcat",
    b"\x28\xb5\x2f\xfd": "compressed with zstd; pipe it through zstdcat",
    b"BZh91AY": "compressed with bzip2; pipe it through bzcat",
}
_UP_TO_LAST_SPACE = re.compile(rb".*[\n\r ]", re.DOTALL)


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
    name = STDIN_NAME if path == STDIN else os.fspath(path)
    with _reading(name):
        file = _open_stdin() if path == STDIN else open(path, "rb", buffering=0)  # noqa: SIM115
    with file:
        chunks = _read_chunks(file, name)
        head, sample = _read_head(chunks, name)
        codec = _with_byte_order(codec_name(encoding or _detect(sample)), head)
        mark = _BYTE_ORDER_MARK.encode(codec, "ignore")
        has_mark = bool(mark) and head.startswith(mark)
        blocks = _decode(chain([head.removeprefix(mark)], chunks), codec, name)
        yield Source(name, Encoding(codec, has_mark), blocks, _is_regular(file))


def check_readable(path: str | os.PathLike[str]) -> None:
    """Fail before any output if `open_source` would. A named pipe can be opened only once, so it is not."""
    with _reading(os.fspath(path)):
        if path != STDIN and not stat.S_ISFIFO(os.stat(path).st_mode):
            open(path, "rb").close()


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


def _open_stdin() -> BinaryIO:
    if sys.stdin is None:
        raise RalsError("<stdin>: it is closed; name a file to read")
    try:
        # Unbuffered, so that a read returns what has arrived, and holds no lock while it waits.
        return open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)
    except io.UnsupportedOperation:  # A program that embeds us has put a buffer in its place.
        return io.BytesIO(sys.stdin.buffer.read())


def _is_regular(file: BinaryIO) -> bool:
    return isinstance(file, io.FileIO) and stat.S_ISREG(os.fstat(file.fileno()).st_mode)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise RalsError(
            f"{name}: the gzip data is damaged or cut short ({error}); get a whole copy"
        ) from None
    except IsADirectoryError:
        raise RalsError(f"{name}: is a folder; name the files in it, or use `rals batch`") from None
    except OSError as error:
        raise RalsError(
            f"{name}: cannot read it: {error.strerror}; check the path and its permissions"
        ) from None


class _Rewound(io.RawIOBase):
    """A stream with the bytes that were taken from it put back."""

    def __init__(self, taken: bytes, file: BinaryIO) -> None:
        self._taken = io.BytesIO(taken)
        self._file = file

    def read(self, size: int = -1) -> bytes:
        return self._taken.read(size) or self._file.read(size)


def _read_chunks(file: BinaryIO, name: str) -> Iterator[bytes]:
    with _reading(name):
        first = file.read(BLOCK_BYTES)
        if first == _GZIP_SIGNATURE[:1]:
            first += file.read(BLOCK_BYTES)
        read = file.read
        if first.startswith(_GZIP_SIGNATURE):
            read = gzip.GzipFile(fileobj=_Rewound(first, file), mode="rb").read
            first = read(BLOCK_BYTES)
        while first:
            yield first
            first = read(BLOCK_BYTES)


def _read_head(chunks: Iterator[bytes], name: str) -> tuple[bytes, bytes]:
    """The first block, which holds a line if one is to be had, and the part of it with no character cut."""
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= BLOCK_BYTES or b"\n" in chunk:
            whole = _UP_TO_LAST_SPACE.match(head)
            sample = whole.group() if whole else head.rstrip(bytes(range(0x80, 0x100)))
            break
    else:
        sample = head
    for signature, what in _NOT_TEXT.items():
        if head.startswith(signature):
            raise RalsError(f"{name}: this is not plain text but {what}")
    return head, (head[: len(sample) // 2 * 2] if b"\0" in head else sample)


def _detect(sample: bytes) -> str:
    from charset_normalizer import from_bytes

    candidates = (
        ["utf_16", "utf_16_le", "utf_16_be", "utf_32"] if b"\0" in sample else ["utf_8", "utf_16", "cp1250"]
    )
    readings = from_bytes(sample, cp_isolation=candidates, threshold=float("inf"), preemptive_behaviour=False)
    # Valid UTF-8 is no accident, however odd its text. If nothing fits, reading as UTF-8 finds the bad byte.
    if any(reading.encoding == "utf_8" for reading in readings):
        return "utf-8"
    return next(
        (reading.encoding for reading in readings if reading.bom or reading.chaos < _MAX_CHAOS), "utf-8"
    )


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
            fault = "a NUL byte, so this is binary data; save it as plain text, or name its --encoding"
        held = "\r" if chunk and not fault and text.endswith("\r") else ""
        if text := text.removesuffix(held):
            line += count_line_ends(text)
            yield text
        if fault:
            raise RalsError(f"{name}:{line}: {fault}")
