"""The JSON files of weights: the shipped ones, and those that `rals train` writes."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from rals_cli.errors import RalsError
from rals_cli.formats.decoding import read_text

MAX_BYTES = 50_000_000
_LARGEST_WEIGHT = 1e6


@dataclass(frozen=True, slots=True)
class Weights:
    # Named linear models, each from feature to weight.
    parts: Mapping[str, Mapping[str, float]]
    # The `sentence_digest` of each sentence that they were fitted to.
    trained_on: frozenset[int]

    @classmethod
    def load(cls, path: Path, kind: str, parts: Iterable[str], remedy: str = "reinstall rals") -> "Weights":
        """Read a file whose `format` is `kind`, and which must have all of `parts`."""
        if path.is_file() and path.stat().st_size > MAX_BYTES:
            raise RalsError(f"{path}: this is over {MAX_BYTES:,} bytes, too large for a model; {remedy}")
        try:
            content = json.loads(read_text(path, "utf-8"))
            if content["format"] != kind:
                raise RalsError(f"{path}: its format is {str(content['format'])[:40]}, not {kind}; {remedy}")
            weights = cls({part: content[part] for part in parts}, frozenset(map(int, content["trained_on"])))
            if all(
                abs(weight) < _LARGEST_WEIGHT for part in weights.parts.values() for weight in part.values()
            ):
                return weights
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError):
            pass
        raise RalsError(f"{path}: this is not a complexity model, or is damaged; {remedy}")

    def encode(self, kind: str) -> bytes:
        parts = {
            part: {name: float(f"{weight:.4g}") for name, weight in sorted(weights.items())}
            for part, weights in self.parts.items()
        }
        content = {"format": kind, **parts, "trained_on": sorted(self.trained_on)}
        return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
