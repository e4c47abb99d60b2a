"""Where input comes from: a file or standard input, gzipped or not, read as it arrives."""

import gzip
import io
import os
import stat
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, NamedTuple

from rals_cli.errors import RalsError

STDIN = "-"
STDIN_NAME = "<stdin>"
BLOCK_BYTES = 64 * 1024

_GZIP_SIGNATURE = b"\x1f\x8b"
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive, such as a .docx, .odt or .xlsx; save it as plain text first",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file; save it as plain text first",
    b"%PDF-": "a PDF; extract its text first, for example with pdftotext",
    b"{\\rtf": "an RTF document; save it as plain text first",
    b"\xfd7zXZ": "compressed with xz; pipe it through xzcat",
    b"\x28\xb5\x2f\xfd": "compressed with zstd; pipe it through zstdcat",
    b"BZh91AY": "compressed with bzip2; pipe it through bzcat",
}


class Arriving(NamedTuple):
    name: str
    is_regular_file: bool
    # The first block, the part of it in which no character is cut, and the other blocks.
    head: bytes
    sample: bytes
    rest: Iterator[bytes]


@contextmanager
def open_bytes(path: str | os.PathLike[str]) -> Iterator[Arriving]:
    """Open a file, or standard input for "-". Documents and archives are refused by name."""
    path = os.fspath(path)
    name = STDIN_NAME if path == STDIN else path
    with _reading(name):
        file = _open_stdin() if path == STDIN else open(path, "rb", buffering=0)  # noqa: SIM115
    with file:
        is_regular = isinstance(file, io.FileIO) and stat.S_ISREG(os.fstat(file.fileno()).st_mode)
        chunks = _read_chunks(file, name)
        head, sample = _read_head(chunks, may_wait=is_regular)
        for signature, what in _NOT_TEXT.items():
            if head.startswith(signature):
                raise RalsError(f"{name}: this is not plain text but {what}")
        yield Arriving(name, is_regular, head, sample, chunks)


def check_readable(path: str | os.PathLike[str]) -> None:
    """Fail before any output if `open_source` would. A named pipe can be opened only once, so it is not."""
    path = os.fspath(path)
    with _reading(path):
        if path != STDIN and not stat.S_ISFIFO(os.stat(path).st_mode):
            open(path, "rb").close()


def _open_stdin() -> BinaryIO:
    if sys.stdin is None:
        raise RalsError("<stdin>: it is closed; name a file to read")
    try:
        # Unbuffered, so that a read returns what has arrived, and holds no lock while it waits.
        return open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)
    except io.UnsupportedOperation:  # A program that embeds us has put a buffer in its place.
        return io.BytesIO(sys.stdin.buffer.read())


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


def _read_head(chunks: Iterator[bytes], may_wait: bool) -> tuple[bytes, bytes]:
    """On a pipe the first block ends with the first line, which has to be answered."""
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= BLOCK_BYTES or (b"\n" in chunk and not may_wait):
            end = max(map(head.rfind, b" \r\n")) + 1
            # UTF-16 comes in pairs of bytes.
            return head, head[: end - end % 2]
    return head, head
