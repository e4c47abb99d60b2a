"""The files of a lexicon folder, shared by the reader and the writer.

    manifest.json               names the current build; replacing it switches builds atomically
    build-<16 hex>/data.mdb     LMDB: every record and vector
    build-<16 hex>/senses.ann   Annoy: the senses' vectors

An LMDB key is one letter for the section, then a word or a number. Values are JSON, apart from vectors.
"""

import json
import re
import zlib
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from rals_cli.errors import RalsError
from rals_cli.lexicon.records import Manifest

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
RECORDS = "data.mdb"
SENSE_INDEX = "senses.ann"
BUILD_NAME = re.compile(r"build-[0-9a-f]{16}")
MAX_KEY_BYTES = 511


class Section(StrEnum):
    ANALYSES = "a"
    CORE = "c"
    DERIVED = "d"
    FIND = "f"
    INDEXED_SENSE = "i"
    LEXEME = "l"
    SENSE_VECTORS = "m"
    LISTED_UNDER = "r"
    SENSES = "s"
    SPELLINGS = "t"
    VERB = "v"
    WORD_VECTOR = "w"


def make_key(section: Section, name: str | int) -> bytes:
    return f"{section}{name}".encode(errors="surrogatepass")


class Stamp(NamedTuple):
    """What a file was like when it was written."""

    size: int
    modified: int
    checksum: int


class Build(NamedTuple):
    manifest: Manifest
    folder: Path
    stamps: dict[str, Stamp]


def stamp(file: Path) -> Stamp:
    checksum = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    status = file.stat()
    return Stamp(status.st_size, status.st_mtime_ns, checksum)


def describe_build(build: Build) -> str:
    """The text of `manifest.json`."""
    files = {name: file_stamp._asdict() for name, file_stamp in build.stamps.items()}
    return (
        json.dumps({**build.manifest._asdict(), "build": build.folder.name, "files": files}, indent=2) + "\n"
    )


def read_build(path: Path) -> Build:
    """The current build of the lexicon in `path`."""
    try:
        fields = json.loads((path / MANIFEST).read_bytes())
        _check_version(path, fields["format_version"])
        manifest = Manifest(*(fields[name] for name in Manifest._fields))
        stamps = {name: Stamp(**fields["files"][name]) for name in (RECORDS, SENSE_INDEX)}
        return Build(manifest, path / fields["build"], stamps)
    except (FileNotFoundError, NotADirectoryError):
        raise RalsError(
            f"{path}: no lexicon here; name a folder that dex-builder wrote, or use --lexicon core"
        ) from None
    except OSError as error:
        raise unreadable(path, error) from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise damaged(path, f"{MANIFEST} is not a lexicon's manifest") from None


def _check_version(path: Path, version: int) -> None:
    if version > FORMAT_VERSION:
        raise RalsError(
            f"{path}: the lexicon has format {version}, newer than this rals's {FORMAT_VERSION}; "
            "upgrade rals, or build it again with dex-builder"
        )
    if version < FORMAT_VERSION:
        raise RalsError(f"{path}: the lexicon has the old format {version}; build it again with dex-builder")


def verified_file(build: Build, name: str) -> Path:
    """A file that is safe to map: LMDB and Annoy crash the process on a short or garbled one.

    The checksum is computed only when the file's time shows that it was changed or copied.
    """
    path, file, written = build.folder.parent, build.folder / name, build.stamps[name]
    try:
        status = file.stat()
        if status.st_size != written.size:
            raise damaged(path, f"{name} has {status.st_size} bytes instead of {written.size}")
        if status.st_mtime_ns != written.modified and stamp(file).checksum != written.checksum:
            raise damaged(path, f"{name} has changed since it was built")
    except FileNotFoundError:
        if read_build(path).folder != build.folder:
            raise RalsError(f"{path}: the lexicon was rebuilt while in use; run the command again") from None
        raise damaged(path, f"{name} is missing") from None
    except OSError as error:
        raise unreadable(path, error) from None
    return file


def damaged(path: Path, cause: str) -> RalsError:
    return RalsError(
        f"{path}: the lexicon is damaged ({cause}); build it again with dex-builder, or use --lexicon core"
    )


def unreadable(path: Path, error: OSError) -> RalsError:
    return RalsError(
        f"{path}: cannot read the lexicon ({error.strerror}); check its permissions, or use --lexicon core"
    )
