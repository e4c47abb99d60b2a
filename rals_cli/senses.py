"""Choose a word's sense from its sentence, with the lexicon's own word vectors and no torch."""

from collections.abc import Iterable
from functools import lru_cache

from rals_cli.lexicon.reader import Lexicon
from rals_cli.lexicon.vectors import Vector, normalise, pool
from rals_cli.spelling import word_key

_CACHED_WORDS = 20_000


class SenseRanker:
    """Words are given folded, in any letter case."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.word_vector = lru_cache(_CACHED_WORDS)(self._find_vector)

    def sentence_vector(self, words: Iterable[str]) -> Vector | None:
        """Of length 1, or None if no word is known. Leave out the word whose sense is being chosen."""
        return pool(map(self.word_vector, words))

    def rank(self, lexeme_id: int, sentence: Vector | None) -> list[tuple[int, float]]:
        """The index of each sense with its cosine to the sentence, best first.

        With nothing to compare, the cosine is 0. Ties keep the dictionary's order.
        """
        senses = self._lexicon.sense_vectors(lexeme_id)
        cosines = [0.0] * len(senses) if sentence is None else (senses @ sentence).tolist()
        return sorted(enumerate(cosines), key=lambda sense: -sense[1])

    def similarity(self, word: str, other: str) -> float | None:
        """The cosine of two words, or None if either is unknown."""
        first, second = self.word_vector(word), self.word_vector(other)
        return None if first is None or second is None else float(normalise(first) @ normalise(second))

    def _find_vector(self, word: str) -> Vector | None:
        """The word's own vector, or else its lemma's or that of another of its forms."""
        key = word_key(word)
        vector = self._lexicon.word_vector(key)
        if vector is not None:
            return vector
        analyses = (
            found for form in (key, *self._lexicon.spellings(key)) for found in self._lexicon.analyses(form)
        )
        lexemes = map(self._lexicon.lexeme, dict.fromkeys(lexeme_id for lexeme_id, _ in analyses))
        forms = (form for lexeme in lexemes for form in dict.fromkeys((lexeme.lemma, *lexeme.forms.values())))
        return next((vector for vector in map(self._lexicon.word_vector, forms) if vector is not None), None)
