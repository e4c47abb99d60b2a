"""Dump → records → vectors → lexicon."""

import os
from pathlib import Path
from typing import BinaryIO

from dex_builder.dump import read_dump
from dex_builder.embedding import Encoder, embed_words
from dex_builder.linking import link
from dex_builder.merging import merge
from dex_builder.progress import Steps
from dex_builder.sql import DumpError
from rals_cli.default_lexicon import SHIPPED_VECTORS, core_contents
from rals_cli.errors import RalsError
from rals_cli.lexicon.records import Contents, Manifest
from rals_cli.lexicon.vectors import load_word_vectors
from rals_cli.lexicon.writer import write_lexicon
from rals_cli.table.compile import core_fingerprint


def build_lexicon(
    dump: BinaryIO, name: str, output: Path, steps: Steps, model: tuple[str, Encoder] | None = None
) -> Manifest:
    """Compile a dump with the core table. With no `model`, the shipped word vectors are used."""
    contents, dump_hash = _read_contents(dump, name, steps)
    words = load_word_vectors(SHIPPED_VECTORS)
    if model:
        steps.start("Embedding words", len(words.words))
        words = embed_words(*model, words.words, steps.advance)
    return write_lexicon(
        output, contents, words, core_hash=core_fingerprint(), dump_hash=dump_hash, on_step=steps.start
    )


def _read_contents(stream: BinaryIO, name: str, steps: Steps) -> tuple[Contents, str]:
    """Apart from `build_lexicon`, so that the dump's rows are freed before the lexicon is written."""
    steps.start("Reading the dump", os.fstat(stream.fileno()).st_size or None)
    dump, dump_hash = read_dump(stream, name, steps.advance)
    steps.start("Linking words and senses")
    try:
        dexonline = link(dump)
    except DumpError as error:
        raise RalsError(
            f"{name}: {error}; no lexicon was changed; upgrade rals or use an older dump"
        ) from None
    return merge(core_contents(), dexonline), dump_hash
