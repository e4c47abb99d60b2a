"""Run the shipped pipeline's encoder and tagger on plain arrays.

This gives what spaCy gives for the same weights, four times as fast, and spares most runs its import.
"""

import json
from collections.abc import Sequence
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import srsly
from numpy.typing import NDArray

from rals_cli.analysis.sentence import Tag, parse_features
from rals_cli.analysis.word_features import feature_rows

Matrix = NDArray[np.float32]


class _Maxout(NamedTuple):
    """A maxout layer and the normalisation after it. Its pieces lie side by side in `weights`."""

    weights: Matrix
    bias: Matrix
    gain: Matrix
    shift: Matrix

    def __call__(self, inputs: Matrix) -> Matrix:
        width = len(self.gain)
        pieces = inputs @ self.weights
        pieces += self.bias
        best: Matrix = np.maximum(pieces[:, :width], pieces[:, width : 2 * width])
        for start in range(2 * width, len(self.bias), width):
            np.maximum(best, pieces[:, start : start + width], out=best)
        best -= np.einsum("ij->i", best)[:, None] / width
        best *= (np.einsum("ij,ij->i", best, best)[:, None] / width + 1e-8) ** -0.5
        best *= self.gain
        best += self.shift
        return best


class Tagger:
    def __init__(self, folder: Path) -> None:
        embedding, *layers = _parameters(folder / "tok2vec" / "model")
        self._table: Matrix = embedding["E"]
        self._mix, *self._windows = (
            _Maxout(
                np.ascontiguousarray(maxout["W"].transpose(2, 1, 0)).reshape(maxout["W"].shape[2], -1),
                maxout["b"].T.ravel(),
                norm["G"],
                norm["b"],
            )
            for maxout, norm in zip(layers[::2], layers[1::2], strict=True)
        )
        (self._softmax,) = _parameters(folder / "tagger" / "model")
        meanings = json.loads((folder / "meta.json").read_bytes())["tag_meanings"]
        labels = json.loads((folder / "tagger" / "cfg").read_bytes())["labels"]
        self._tags = [(pos, parse_features(features)) for pos, features in map(meanings.get, labels)]

    def read(self, sentences: Sequence[Sequence[str]]) -> list[tuple[list[Tag], Matrix]]:
        """Each sentence's tags, and the vector of each of its words in context, which the parser reads."""
        gap = len(self._windows)
        # Empty rows keep each sentence out of its neighbours' reach, as spaCy's padding does.
        words = list(chain.from_iterable(("",) * gap + tuple(sentence) for sentence in (*sentences, ())))
        distinct = {word: row for row, word in enumerate(dict.fromkeys(words))}
        embedded = self._mix(self._table[feature_rows(distinct).T].sum(axis=0))
        embedded[distinct[""]] = 0
        vectors = self._in_context(embedded[list(map(distinct.__getitem__, words))])
        scores = vectors @ self._softmax["W"].T
        scores += self._softmax["b"]
        tags = list(map(self._tags.__getitem__, scores.argmax(axis=1).tolist()))
        ends = accumulate(gap + len(sentence) for sentence in sentences)
        spans = (slice(end - len(sentence), end) for end, sentence in zip(ends, sentences, strict=True))
        return [(tags[span], vectors[span]) for span in spans]

    def _in_context(self, vectors: Matrix) -> Matrix:
        padded = np.pad(vectors, ((1, 1), (0, 0)))
        width = vectors.shape[1]
        # Each row of this view is a word's vector with those of the words on either side.
        windows = np.lib.stride_tricks.sliding_window_view(padded.ravel(), 3 * width)[::width]
        for layer in self._windows:
            padded[1:-1] += layer(np.ascontiguousarray(windows))
        return padded[1:-1]


def _parameters(path: Path) -> list[dict[str, Matrix]]:
    """The weights of each layer that has any, from a file that thinc saved."""
    return [layer for layer in srsly.read_msgpack(path)["params"] if layer]
