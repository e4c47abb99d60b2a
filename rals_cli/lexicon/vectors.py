"""Word vectors: their file, their packing in a lexicon, and the one way that they are pooled."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rals_cli.errors import RalsError
from rals_cli.spelling import word_key

Vector = NDArray[np.float32]

FILE_VERSION = 1
# The file rounds each coordinate of a unit vector to a multiple of this. Coarse steps compress well.
_STEP = 1 / 48
_WORD = re.compile(r"[^\W\d_]+")


class WordVectors(NamedTuple):
    model: str
    words: list[str]
    # A row for each word, whose length is the word's weight in a sentence.
    matrix: Vector


def split_words(folded_text: str) -> list[str]:
    """The words of a text, spelled as vectors are keyed."""
    return [word_key(word) for word in _WORD.findall(folded_text)]


def normalise(vectors: Vector) -> Vector:
    """Scale a vector, or each row, to length 1. Zeros stay zeros."""
    lengths = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    unit: Vector = vectors / np.maximum(lengths, 1e-12)
    return unit


def pool(vectors: Iterable[Vector | None]) -> Vector | None:
    """The direction of the sum of those vectors that exist."""
    known = [vector for vector in vectors if vector is not None]
    return normalise(np.add.reduce(known)) if known else None


def _packed_row(dimensions: int) -> np.dtype[np.void]:
    return np.dtype([("scale", "<f4"), ("codes", "i1", (dimensions,))])


def pack(matrix: Vector) -> NDArray[np.void]:
    """Rows as a scale and a byte for each coordinate."""
    rows = np.empty(len(matrix), _packed_row(matrix.shape[1]))
    rows["scale"] = np.abs(matrix).max(axis=1) / 127
    rows["codes"] = np.rint(matrix / np.maximum(rows["scale"], 1e-12)[:, None])
    return rows


def unpack(packed: bytes, dimensions: int) -> Vector:
    codes = np.frombuffer(packed, np.int8).reshape(-1, 4 + dimensions)
    matrix: Vector = codes[:, 4:] * codes[:, :4].view("<f4")
    return matrix


def save_word_vectors(vectors: WordVectors, file: Path) -> None:
    np.savez_compressed(
        file,
        version=FILE_VERSION,
        model=vectors.model,
        words=np.frombuffer("\n".join(vectors.words).encode(), np.uint8),
        weights=np.linalg.norm(vectors.matrix, axis=1).astype(np.float16),
        # By column, since the values of one principal component are alike.
        codes=np.ascontiguousarray(np.rint(normalise(vectors.matrix) / _STEP).astype(np.int8).T),
    )


def load_word_vectors(file: Path) -> WordVectors:
    with np.load(file) as arrays:
        if arrays["version"] != FILE_VERSION:
            raise RalsError(f"{file}: word vectors of format {arrays['version']}; reinstall rals")
        matrix = normalise(np.ascontiguousarray(arrays["codes"].T, np.float32))
        matrix *= arrays["weights"][:, None]
        return WordVectors(str(arrays["model"]), arrays["words"].tobytes().decode().split("\n"), matrix)
