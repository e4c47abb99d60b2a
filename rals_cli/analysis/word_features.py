"""What the shipped network reads of a word: itself with and without diacritics, its affixes and its shape."""

import re
from collections.abc import Iterable
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from rals_cli.spelling import fold, strip_diacritics, word_key

WORD_ROWS = 24_000
AFFIX_ROWS = 10_000
WHOLE_WORD_FEATURES = 3
_DIGIT = re.compile(r"\d")


def feature_rows(words: Iterable[str]) -> NDArray[np.uint32]:
    """For each word, its rows of the embedding table. Those of the whole word come first."""
    packed = [_packed_rows(word) for word in words]
    return np.frombuffer(bytearray().join(packed), dtype=np.uint32).reshape(len(packed), -1)


@lru_cache(maxsize=20_000)
def _packed_rows(word: str) -> bytes:
    key = _DIGIT.sub("0", word_key(fold(word).text))
    bare = strip_diacritics(key)
    shape = f"{word[:1].isupper()}{word.isupper()}{key.isalpha()}{'0' in key}{'-' in key}{min(len(key), 6)}"
    whole = (key, f"1 {bare}", f"2 {bare}")
    affixes = (f"1 {key[-1:]}", f"2 {key[-2:]}", f"3 {key[-3:]}", f"4 {bare[-4:]}", f"5 {bare[-5:]}")
    rows = [crc32(feature.encode(errors="replace")) % WORD_ROWS for feature in whole]
    rows += [
        WORD_ROWS + crc32(feature.encode(errors="replace")) % AFFIX_ROWS
        for feature in (*affixes, f"p {bare[:3]}", shape)
    ]
    return np.array(rows, dtype=np.uint32).tobytes()
