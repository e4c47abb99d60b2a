"""Where output goes: standard output, or a file that appears whole or not at all. Never over an input."""

import errno
import gzip
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Protocol, TextIO

from rals_cli.errors import RalsError
from rals_cli.formats.input import STDIN, STDIN_NAME

STDOUT = "-"
PARTIAL_SUFFIX = ".rals-part"
OUT_OF_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Sink(Protocol):
    def write(self, data: bytes, /) -> object: ...

    def flush(self) -> object: ...


@contextmanager
def open_output(
    path: str | os.PathLike[str], inputs: Iterable[str | os.PathLike[str]] = ()
) -> Iterator[Sink]:
    """Open `path`, or standard output for "-", unless it is one of `inputs`. A name in .gz is compressed."""
    target = _status(path, sys.stdout)
    for name in inputs:
        if (
            target
            and stat.S_ISREG(target.st_mode)
            and (source := _status(name, sys.stdin))
            and os.path.samestat(source, target)
        ):
            shown = STDIN_NAME if name == STDIN else name
            raise RalsError(f"{shown}: this input is also the output; write to another file")
    if path == STDOUT:
        yield sys.stdout.buffer
        return
    try:
        with _open_file(Path(path), target) as file:
            if os.fspath(path).endswith(".gz"):
                # No name and no time in the header, so that the same input gives the same bytes.
                with gzip.GzipFile("", "wb", 6, file, mtime=0) as compressed:
                    yield _Unflushed(compressed)
            else:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise cannot_write(path, error) from None


def cannot_write(path: str | os.PathLike[str], error: OSError) -> RalsError:
    is_full = error.errno in OUT_OF_SPACE
    remedy = "free some space, or write elsewhere" if is_full else "check the folder and its permissions"
    return RalsError(f"{path}: cannot write it: {error.strerror}; {remedy}")


class _Unflushed:
    """A flush would end a gzip block, and so make the bytes depend on how the input arrived."""

    def __init__(self, file: gzip.GzipFile) -> None:
        self.write = file.write

    def flush(self) -> None:
        pass


def _open_file(path: Path, previous: os.stat_result | None) -> AbstractContextManager[BinaryIO]:
    if previous and (descriptor := _descriptor(path)) is not None:
        # Opening the name anew would empty the file behind it, even if the shell appends to that file.
        return open(descriptor, "wb", closefd=False)
    if previous and not stat.S_ISREG(previous.st_mode):
        return open(path, "wb")
    return _replacing(path, previous)


def _descriptor(path: Path) -> int | None:
    """The open descriptor that an existing path stands for, as /dev/stdout and /dev/fd/3 do."""
    folders = {os.path.realpath(folder) for folder in ("/dev/fd", "/proc/self/fd", "/proc/thread-self/fd")}
    while not (path.name.isdecimal() and os.path.realpath(path.parent) in folders):
        if not path.is_symlink():
            return None
        path = path.parent / path.readlink()
    return int(path.name)


@contextmanager
def _replacing(path: Path, previous: os.stat_result | None) -> Iterator[BinaryIO]:
    path = Path(os.path.realpath(path))
    partial = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}{PARTIAL_SUFFIX}")
    try:
        with open(partial, "xb") as file:
            if previous:
                os.chmod(partial, stat.S_IMODE(previous.st_mode))
            yield file
        os.replace(partial, path)
    finally:
        with suppress(OSError):
            partial.unlink()


def _status(path: str | os.PathLike[str], standard_stream: TextIO | None) -> os.stat_result | None:
    with suppress(OSError):
        if path != STDOUT:
            return os.stat(path)
        if standard_stream:
            return os.fstat(standard_stream.fileno())
    return None
