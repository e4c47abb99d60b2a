"""Write a lexicon so that a kill or a full disk leaves the previous one whole."""

import os
import secrets
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import lmdb
import orjson
from annoy import AnnoyIndex
from filelock import FileLock

from rals_cli.errors import RalsError
from rals_cli.lexicon import layout
from rals_cli.lexicon.layout import Section
from rals_cli.lexicon.records import Contents, Manifest
from rals_cli.lexicon.sense_vectors import pool_senses
from rals_cli.lexicon.vectors import WordVectors, pack
from rals_cli.spelling import strip_diacritics, word_key

_LOCK = ".lock"
_TREES = 10
# orjson keeps kilobytes of room behind each value that it returns, so a batch must be small.
_RECORDS_PER_COMMIT = 2000


def check_destination(path: Path) -> None:
    """Create the folder, and refuse one that holds something other than a lexicon."""
    try:
        path.mkdir(parents=True, exist_ok=True)
        names = set(os.listdir(path)) - {_LOCK, "lost+found", ".DS_Store"}
    except (FileExistsError, NotADirectoryError):
        raise RalsError(f"{path}: this is not a folder; choose another") from None
    except OSError as error:
        raise _unwritable(path, error) from None
    if names and not any(map(layout.BUILD_NAME.fullmatch, names)):
        raise RalsError(f"{path}: this folder is neither empty nor a lexicon; choose another")
    if not os.access(path, os.W_OK):
        raise RalsError(f"{path}: this folder is not writable; choose another")


def write_lexicon(
    path: Path,
    contents: Contents,
    words: WordVectors,
    *,
    core_hash: str,
    dump_hash: str = "",
    on_step: Callable[[str], None] = lambda step: None,
) -> Manifest:
    """Write a new build into `path`, switch to it, and delete the older ones and nothing else."""
    check_destination(path)
    folder = path / f"build-{secrets.token_hex(8)}"
    try:
        with FileLock(path / _LOCK):
            try:
                folder.mkdir()
                counts = _write_files(folder, contents, words, on_step)
                manifest = Manifest(
                    layout.FORMAT_VERSION,
                    "dexonline" if dump_hash else "core",
                    dump_hash,
                    words.model,
                    core_hash,
                    counts,
                )
                _write_manifest(folder, manifest)
            except BaseException:
                shutil.rmtree(folder, ignore_errors=True)
                raise
            os.replace(folder / layout.MANIFEST, path / layout.MANIFEST)
            for other in path.iterdir():
                if other != folder and layout.BUILD_NAME.fullmatch(other.name):
                    shutil.rmtree(other, ignore_errors=True)
    except (OSError, lmdb.Error) as error:
        raise _unwritable(path, error) from None
    return manifest


def _unwritable(path: Path, error: Exception) -> RalsError:
    cause = getattr(error, "strerror", None) or error
    return RalsError(
        f"{path}: cannot write the lexicon ({cause}); any previous one is unchanged; "
        "free some disk space or choose another folder"
    )


def _write_manifest(folder: Path, manifest: Manifest) -> None:
    stamps = {name: layout.stamp(folder / name) for name in (layout.RECORDS, layout.SENSE_INDEX)}
    text = layout.describe_build(layout.Build(manifest, folder, stamps))
    (folder / layout.MANIFEST).write_text(text, encoding="utf-8")
    for file in folder.iterdir():
        with file.open("r+b") as stream:
            os.fsync(stream.fileno())


def _write_files(
    folder: Path, contents: Contents, words: WordVectors, on_step: Callable[[str], None]
) -> dict[str, int]:
    dimensions = words.matrix.shape[1]
    index = AnnoyIndex(dimensions, "angular")
    index.set_seed(1)
    sense_vectors: dict[int, bytes] = {}
    indexed: list[tuple[int, int]] = []
    on_step("Pooling senses")
    for lexeme_id, matrix in pool_senses(contents, words):
        sense_vectors[lexeme_id] = pack(matrix).tobytes()
        for number, row in enumerate(matrix.tolist()):
            if any(row):
                index.add_item(len(indexed), row)
                indexed.append((lexeme_id, number))
    on_step("Indexing senses")
    _save_index(index, folder / layout.SENSE_INDEX)

    on_step("Writing records")
    packed_words = dict(zip(words.words, (row.tobytes() for row in pack(words.matrix)), strict=True))
    analyses = _analyses(contents)
    sections: dict[Section, Mapping[Any, Any]] = {
        Section.ANALYSES: analyses,
        Section.CORE: contents.core,
        Section.DERIVED: _group((verb, derived) for derived, verb in contents.verbs.items()),
        Section.FIND: _group((word_key(x.lemma), (i, x.pos)) for i, x in enumerate(contents.lexemes)),
        Section.INDEXED_SENSE: dict(enumerate(indexed)),
        Section.LEXEME: dict(enumerate(contents.lexemes)),
        Section.SENSE_VECTORS: sense_vectors,
        Section.LISTED_UNDER: _group(_listings(contents)),
        Section.SENSES: contents.senses,
        Section.SPELLINGS: _group((bare, f) for f in analyses if (bare := strip_diacritics(f)) != f),
        Section.VERB: contents.verbs,
        Section.WORD_VECTOR: packed_words,
    }
    _save_records(_sorted_records(sections), folder)
    senses = [sense for senses in contents.senses.values() for sense in senses]
    return {
        "lexemes": len(contents.lexemes),
        "forms": len(analyses),
        "senses": len(senses),
        "synonyms": sum(len(sense.synonyms) for sense in senses),
        "word_vectors": len(words.words),
        "sense_vectors": len(indexed),
        "dimensions": dimensions,
    }


def _group(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, list[Any]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def _analyses(contents: Contents) -> dict[str, list[tuple[int, str]]]:
    analyses = _group(
        (word_key(form), (lexeme_id, slot))
        for lexeme_id, lexeme in enumerate(contents.lexemes)
        for slot, form in lexeme.forms.items()
    )
    for form, lexeme_id, slot in contents.other_forms:
        found = analyses.setdefault(word_key(form), [])
        if (lexeme_id, slot) not in found:
            found.append((lexeme_id, slot))
    return analyses


def _listings(contents: Contents) -> Iterator[tuple[int, tuple[int, int]]]:
    for lexeme_id, senses in contents.senses.items():
        for index, sense in enumerate(senses):
            for synonym in sense.synonyms + sense.barred:
                yield synonym, (lexeme_id, index)


def _sorted_records(sections: Mapping[Section, Mapping[Any, Any]]) -> Iterator[tuple[bytes, bytes]]:
    """In key order, which lets LMDB append and fill its pages. UTF-8 sorts as code points do."""
    for section, records in sorted(sections.items()):
        for name in sorted(records, key=str):
            key, value = layout.make_key(section, name), records[name]
            if len(key) <= layout.MAX_KEY_BYTES:
                yield key, value if isinstance(value, bytes) else orjson.dumps(value, default=tuple)


def _save_records(records: Iterator[tuple[bytes, bytes]], folder: Path) -> None:
    with lmdb.Environment(str(folder), map_size=1 << 20, lock=False, sync=False, mode=0o666) as environment:
        while batch := list(islice(records, _RECORDS_PER_COMMIT)):
            # The map grows with the data, since a reader reserves all of it.
            room = 4 * sum(len(key) + len(value) + 16 for key, value in batch) + (1 << 20)
            used = (folder / layout.RECORDS).stat().st_size
            environment.set_mapsize((used + room) >> 16 << 16)
            with environment.begin(write=True) as transaction:
                transaction.cursor().putmulti(batch, append=True)


def _save_index(index: AnnoyIndex, file: Path) -> None:
    count = index.get_n_items()
    if not count:
        file.touch()
        return
    index.build(_TREES, n_jobs=1)  # one thread, so that the same input gives the same trees
    index.save(str(file))
    # Some builds of Annoy silently return a single neighbour.
    expected = min(count, 3)
    if len(index.get_nns_by_item(0, expected, search_k=1000)) < expected:
        raise RalsError(
            "the installed annoy finds too few neighbours; reinstall it from conda-forge's python-annoy"
        )
    index.unload()
