"""Words as vectors. These are always the shipped ones, so that one ranker fits every lexicon."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from rals_cli.default_lexicon import SHIPPED_VECTORS
from rals_cli.dictionary.graph import usual_forms
from rals_cli.lexicon.vectors import Vector, load_word_vectors, normalise, pool
from rals_cli.substitutes.thesaurus import Links
from rals_cli.substitutes.words import CACHED_WORDS, Word, Words

NEGATIONS = ("ne", "in", "im", "ir", "des", "dez", "anti", "non")
_SHORTEST_RELATIVE = 5


class Space:
    """Every vector given has length 1, or is all zeros for what is unknown."""

    def __init__(self, words: Words) -> None:
        self._words = words
        _, self._forms, matrix = load_word_vectors(SHIPPED_VECTORS)
        self._weights = np.linalg.norm(matrix, axis=1)
        self._matrix = normalise(matrix)
        self._rows = {form: row for row, form in enumerate(self._forms)}
        self.nothing: Vector = np.zeros(matrix.shape[1], np.float32)
        self.word = lru_cache(CACHED_WORDS)(self._word)

    def form(self, key: str) -> Vector:
        return self._matrix[self._rows[key]] if key in self._rows else self.nothing

    def text(self, keys: Iterable[str]) -> Vector:
        rows = [self._rows[key] for key in keys if key in self._rows]
        return normalise(self._weights[rows] @ self._matrix[rows])

    def centre(self, links: Links) -> Vector:
        return self._pool(self.word(word) * strength for word, strength in links.items())

    def relatives(self, key: str) -> Vector:
        """For an unknown word: the known ones that share most of its start, and the longest that ends it."""
        for end in range(len(key), _SHORTEST_RELATIVE - 1, -1):
            first = bisect_left(self._forms, key[:end])
            if alike := [form for form in self._forms[first : first + 8] if form.startswith(key[:end])]:
                break
        else:
            alike = []
        ending = next((ending for ending in endings(key) if ending in self._rows), "")
        return self._pool([self._pool(map(self.form, alike)), self.form(ending)])

    def nearest(self, vector: Vector, count: int) -> list[str]:
        if not vector.any():
            return []
        cosines = self._matrix @ vector
        rows = np.argpartition(-cosines, count)[:count]
        return [self._forms[row] for row in rows[np.argsort(-cosines[rows], kind="stable")]]

    def _word(self, word: Word) -> Vector:
        """Pooled over the usual forms, so that one homograph does not decide it."""
        lexeme = self._words.lexeme(word)
        if lexeme is None or " " in word.lemma:
            return self.text(word.lemma.split())
        usual = self._pool(map(self.form, usual_forms(lexeme)))
        return usual if usual.any() else self._pool(map(self.form, dict.fromkeys(lexeme.forms.values())))

    def _pool(self, vectors: Iterable[Vector]) -> Vector:
        pooled = pool(vectors)
        return self.nothing if pooled is None else pooled


def endings(key: str) -> list[str]:
    """What may be left of a compound without its first part, longest first: *organism* of *microorganism*."""
    starts = range(2, len(key) - _SHORTEST_RELATIVE + 1)
    return [] if key.startswith(NEGATIONS) else [key[start:] for start in starts]
