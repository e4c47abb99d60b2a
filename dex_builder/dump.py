"""The tables of dexonline's database that the builder uses, read from a dump."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, get_args

from dex_builder.sql import DumpError, read_rows
from rals_cli.errors import RalsError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

# mysqldump ends a line at about 1 MB, or after one larger row.
MAX_LINE_BYTES = 256 << 20
_BLOCK_BYTES = 1 << 20


# Each class bears its table's name, and each field its column's.
class Entry(NamedTuple):
    id: int
    structStatus: int
    adult: int


class EntryLexeme(NamedTuple):
    entryId: int
    lexemeId: int
    main: int


class InflectedForm(NamedTuple):
    lexemeId: int
    variant: int
    inflectionId: int
    formNoAccent: str
    recommended: int
    apheresis: int
    apocope: int


class Inflection(NamedTuple):
    id: int
    description: str


class Lexeme(NamedTuple):
    id: int
    formNoAccent: str
    modelType: str
    modelNumber: str


class Meaning(NamedTuple):
    id: int
    treeId: int
    parentId: int
    type: int
    displayOrder: int
    internalRep: str


class Model(NamedTuple):
    modelType: str
    number: str
    description: str


class ModelType(NamedTuple):
    code: str
    canonical: str


class ObjectTag(NamedTuple):
    objectType: int
    objectId: int
    tagId: int


class Relation(NamedTuple):
    meaningId: int
    treeId: int
    type: int


class Tag(NamedTuple):
    id: int
    parentId: int
    value: str


class Tree(NamedTuple):
    id: int
    status: int


class TreeEntry(NamedTuple):
    treeId: int
    entryId: int


@dataclass
class Dump:
    entries: list[Entry] = field(default_factory=list)
    entry_lexemes: list[EntryLexeme] = field(default_factory=list)
    forms: list[InflectedForm] = field(default_factory=list)
    inflections: list[Inflection] = field(default_factory=list)
    lexemes: list[Lexeme] = field(default_factory=list)
    meanings: list[Meaning] = field(default_factory=list)
    models: list[Model] = field(default_factory=list)
    model_types: list[ModelType] = field(default_factory=list)
    object_tags: list[ObjectTag] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    trees: list[Tree] = field(default_factory=list)
    tree_entries: list[TreeEntry] = field(default_factory=list)


# Table name: the field of `Dump`, and the class of its rows.
_TABLES = {row.__name__: (f.name, row) for f in fields(Dump) for row in get_args(f.type)}
# Without these two, only some invariable words are lost.
_MAY_BE_ABSENT = {"Model", "ModelType"}
_MAY_BE_EMPTY = _MAY_BE_ABSENT | {"Tag", "ObjectTag"}


class _Metered(io.RawIOBase):
    """Hashes the bytes that pass, and reports how many they are."""

    def __init__(self, stream: BinaryIO, advance: Callable[[int], None]) -> None:
        self.digest = hashlib.sha256()
        self._stream = stream
        self._advance = advance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        block = self._stream.read(len(view))
        view[: len(block)] = block
        self.digest.update(block)
        self._advance(len(block))
        return len(block)


def read_dump(
    stream: BinaryIO, name: str, advance: Callable[[int], None] = lambda count: None
) -> tuple[Dump, str]:
    """The tables in a plain or gzipped dump, and the SHA-256 of its bytes."""
    metered = _Metered(stream, advance)
    try:
        return _read_tables(_lines(io.BufferedReader(metered, _BLOCK_BYTES))), metered.digest.hexdigest()
    except DumpError as error:
        place, cause = f"{name}:{error.line}" if error.line else name, str(error)
    except EOFError:
        place, cause = name, "the gzip file is truncated"
    except (gzip.BadGzipFile, zlib.error) as error:
        place, cause = name, f"the gzip file is damaged ({error})"
    except OSError as error:
        raise RalsError(
            f"{name}: cannot read the dump ({error.strerror}); check the file and its disk"
        ) from None
    raise RalsError(f"{place}: {cause}; no lexicon was changed; get a whole dump with dex-builder --download")


def _lines(stream: "io.BufferedReader[_Metered]") -> Iterator[bytes]:
    is_gzip = stream.peek(2).startswith(b"\x1f\x8b")
    unpacked = io.BufferedReader(gzip.GzipFile(fileobj=stream), _BLOCK_BYTES) if is_gzip else stream
    if b"\0" in unpacked.peek(256)[:256]:
        raise DumpError(
            "this is not UTF-8 SQL, plain or gzipped (it may be UTF-16 or another kind of archive)"
        )
    line = unpacked.readline(MAX_LINE_BYTES).removeprefix(b"\xef\xbb\xbf")
    while line:
        if len(line) >= MAX_LINE_BYTES - 3:
            raise DumpError(f"a line is longer than {MAX_LINE_BYTES >> 20} MB")
        yield line
        line = unpacked.readline(MAX_LINE_BYTES)


def _read_tables(lines: Iterator[bytes]) -> Dump:
    dump, created = Dump(), set()
    for table, rows in read_rows(lines, {table: row.__annotations__ for table, (_, row) in _TABLES.items()}):
        attribute, row = _TABLES[table]
        getattr(dump, attribute).extend(map(row._make, rows))
        created.add(table)
    if not created:
        raise DumpError("this is not a dexonline dump: it has none of its tables")
    if absent := sorted(_TABLES.keys() - created - _MAY_BE_ABSENT):
        raise DumpError(f"tables are missing: {', '.join(absent)}")
    if empty := sorted(table for table in created - _MAY_BE_EMPTY if not getattr(dump, _TABLES[table][0])):
        raise DumpError(f"tables are empty: {', '.join(empty)}")
    return dump
