"""Look words up in a compiled lexicon."""

from __future__ import annotations

import os
import threading
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import lmdb
import orjson

from rals_cli.lexicon import layout
from rals_cli.lexicon.layout import Section
from rals_cli.lexicon.records import Lexeme, Manifest, Sense

if TYPE_CHECKING:
    from annoy import AnnoyIndex

    from rals_cli.lexicon.vectors import Vector


class _Database:
    """One build's LMDB file, which a process may open only once. It closes when its last user is gone."""

    def __init__(self, build: layout.Build) -> None:
        self.environment = lmdb.Environment(
            str(build.folder), readonly=True, lock=False, create=False, readahead=False
        )
        self.process = os.getpid()


_open_databases: WeakValueDictionary[tuple[int, int], _Database] = WeakValueDictionary()
_opening = threading.Lock()


def _open_database(build: layout.Build) -> _Database:
    status = layout.verified_file(build, layout.RECORDS).stat()
    identity = status.st_dev, status.st_ino
    with _opening:
        database = _open_databases.get(identity)
        if database is None or database.process != os.getpid():
            if database is not None:
                database.environment.close()  # inherited through fork
            database = _open_databases[identity] = _Database(build)
        return database


class Lexicon:
    """A lexicon folder, read-only. Threads may share it; after a fork or pickling it opens itself again.

    Words are given as `spelling.word_key` spells them.
    """

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).absolute()
        self._build = layout.read_build(self.path)
        self.manifest: Manifest = self._build.manifest
        self._database = self._open()

    def __reduce__(self) -> tuple[type[Lexicon], tuple[Path]]:
        return Lexicon, (self.path,)

    def analyses(self, form: str) -> list[tuple[int, str]]:
        """Each lexeme and slot that has this form, even as a clipped or unrecommended one."""
        return [(lexeme_id, slot) for lexeme_id, slot in self._record(Section.ANALYSES, form) or ()]

    def spellings(self, bare: str) -> list[str]:
        """The forms with diacritics that become `bare` without them: `fata` gives `fată`, `fața`, `față`."""
        return self._record(Section.SPELLINGS, bare) or []

    def lexeme(self, lexeme_id: int) -> Lexeme:
        record = self._record(Section.LEXEME, lexeme_id)
        if record is None:
            raise KeyError(lexeme_id)
        lemma, pos, gender, forms, labels = record
        return Lexeme(lemma, pos, gender, forms, tuple(labels))

    def find(self, lemma: str, pos: str | None = None) -> list[int]:
        """The lexemes with this lemma, the core table's first."""
        found = self._record(Section.FIND, lemma) or ()
        return [lexeme_id for lexeme_id, its_pos in found if pos in (None, its_pos)]

    def senses(self, lexeme_id: int) -> list[Sense]:
        """The core table's senses first, then dexonline's in the dictionary's order."""
        found = self._record(Section.SENSES, lexeme_id) or ()
        return [Sense(gloss, *map(tuple, lists)) for gloss, *lists in found]

    def listed_under(self, lexeme_id: int) -> list[tuple[int, int]]:
        """Each lexeme and sense that gives this word as a synonym, even as a barred one."""
        return [(other, index) for other, index in self._record(Section.LISTED_UNDER, lexeme_id) or ()]

    def verb_of(self, lexeme_id: int) -> int | None:
        """The verb of a participle or a long infinitive: *efectuare* gives *efectua*."""
        verb: int | None = self._record(Section.VERB, lexeme_id)
        return verb

    def derived_from(self, verb_id: int) -> list[int]:
        """A verb's long infinitive, which is a noun, and its participle, which is an adjective."""
        return self._record(Section.DERIVED, verb_id) or []

    def core(self, key: str) -> Any | None:
        """A record of the compiled core table."""
        return self._record(Section.CORE, key)

    def word_vector(self, word: str) -> Vector | None:
        """A vector as long as the word's weight in a sentence: near 0 for *de*, near 1 for a rare word."""
        packed = self._get(Section.WORD_VECTOR, word)
        return None if packed is None else self._unpack(packed)[0]

    def sense_vectors(self, lexeme_id: int) -> Vector:
        """A row for each sense: of length 1, or all zeros where none of the sense's words has a vector."""
        return self._unpack(self._get(Section.SENSE_VECTORS, lexeme_id) or b"")

    def sense_vector(self, lexeme_id: int, index: int) -> Vector | None:
        vector: Vector = self.sense_vectors(lexeme_id)[index]
        return vector if vector.any() else None

    def nearest_senses(self, vector: Vector, n: int) -> list[tuple[int, int, float]]:
        """About the `n` senses closest to `vector` in the whole lexicon, as lexeme, sense and cosine."""
        items, distances = self._sense_index.get_nns_by_vector(vector.tolist(), n, -1, True)
        senses = (self._record(Section.INDEXED_SENSE, item) for item in items)
        return [
            (lexeme_id, index, 1 - distance**2 / 2)
            for (lexeme_id, index), distance in zip(senses, distances, strict=True)
        ]

    @cached_property
    def _sense_index(self) -> AnnoyIndex:
        from annoy import AnnoyIndex

        index = AnnoyIndex(self.manifest.counts["dimensions"], "angular")
        file = layout.verified_file(self._build, layout.SENSE_INDEX)
        if self.manifest.counts["sense_vectors"]:
            index.load(str(file))
        return index

    def _unpack(self, packed: bytes) -> Vector:
        from rals_cli.lexicon.vectors import unpack

        return unpack(packed, self.manifest.counts["dimensions"])

    def _open(self) -> _Database:
        try:
            return _open_database(self._build)
        except lmdb.Error as error:
            raise layout.damaged(self.path, str(error)) from None

    def _get(self, section: Section, name: str | int) -> bytes | None:
        key = layout.make_key(section, name)
        if len(key) > layout.MAX_KEY_BYTES:
            return None
        if self._database.process != os.getpid():
            self._database = self._open()
        try:
            with self._database.environment.begin() as transaction:
                return transaction.get(key)
        except lmdb.Error as error:
            raise layout.damaged(self.path, str(error)) from None

    def _record(self, section: Section, name: str | int) -> Any:
        value = self._get(section, name)
        try:
            return None if value is None else orjson.loads(value)
        except ValueError:
            raise layout.damaged(self.path, "a record is garbled") from None
