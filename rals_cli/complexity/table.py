"""A read-only map from words to small numbers that loads with one read and no parsing.

The file is a line of JSON, the words' sorted CRC-32s (little-endian), and a byte for each word. No
spelling is stored, so about one unknown word in ten thousand is taken for a known one.
"""

import json
import sys
from array import array
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from rals_cli.errors import RalsError

DATA = Path(__file__).resolve().parents[1] / "data"
FORMAT = "rals-word-table/1"


def _hash(word: str) -> int:
    return crc32(word.encode(errors="replace"))


def _swap_to_little_endian(hashes: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        hashes = hashes[:]
        hashes.byteswap()
    return hashes


@dataclass(frozen=True, slots=True)
class WordTable:
    hashes: "array[int]"
    levels: bytes
    step: float

    @classmethod
    def build(cls, values: Mapping[str, float], step: float) -> "WordTable":
        """Round each value to 0 to 255 times `step`. Of two words with one hash, the first wins."""
        levels: dict[int, int] = {}
        for word, value in values.items():
            levels.setdefault(_hash(word), min(255, max(0, round(value / step))))
        hashes = array("I", sorted(levels))
        return cls(hashes, bytes(map(levels.__getitem__, hashes)), step)

    @classmethod
    def load(cls, path: Path) -> "WordTable":
        try:
            with path.open("rb") as file:
                header = json.loads(file.readline())
                hashes = array("I")
                hashes.fromfile(file, header["words"])
                levels = file.read()
            if header["format"] != FORMAT or len(levels) != len(hashes):
                raise ValueError(f"not a whole {FORMAT} file")
        except (OSError, ValueError, KeyError, TypeError, EOFError) as error:
            raise RalsError(f"{path}: cannot read the word table ({error}); reinstall rals") from error
        return cls(_swap_to_little_endian(hashes), levels, header["step"])

    def save(self, path: Path) -> None:
        header = json.dumps({"format": FORMAT, "words": len(self.hashes), "step": self.step})
        path.write_bytes(f"{header}\n".encode() + _swap_to_little_endian(self.hashes).tobytes() + self.levels)

    def get(self, word: str) -> float | None:
        wanted = _hash(word)
        index = bisect_left(self.hashes, wanted)
        if index < len(self.hashes) and self.hashes[index] == wanted:
            return self.levels[index] * self.step
        return None
