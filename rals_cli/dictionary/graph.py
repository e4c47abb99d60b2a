"""A lexicon seen as a graph of synonyms, with the facts about each word that the models weigh."""

import math
from functools import lru_cache
from statistics import median
from typing import NamedTuple

from rals_cli.complexity.frequency import zipf
from rals_cli.lexicon.reader import Lexicon
from rals_cli.lexicon.records import CORE, GRAMMAR_FLAGS, Lexeme, Sense

_CACHED_WORDS = 8192
# The forms that make up most uses of a word.
_USUAL_SLOTS = {
    "noun": ("sg.nom", "sg.nom.def", "pl.nom", "sg.gen.def", "pl.nom.def"),
    "adj": ("m.sg.nom", "f.sg.nom", "m.pl.nom", "f.pl.nom"),
    "verb": ("inf", "pres.3sg", "pres.3pl", "part", "ger"),
}


class Frequency(NamedTuple):
    """On the Zipf scale. One form that is spelled as a common word inflates `total`, but not `typical`."""

    total: float
    typical: float


def usual_forms(word: Lexeme) -> list[str]:
    slots = _USUAL_SLOTS.get(word.pos, ())
    return list(dict.fromkeys(word.forms[slot] for slot in slots if slot in word.forms)) or [word.lemma]


def registers(labels: tuple[str, ...]) -> list[str]:
    """The labels that mark a word or a sense as archaic, regional, slang and so on."""
    return [label for label in labels if label not in GRAMMAR_FLAGS and label != CORE]


class Graph:
    """Words are lexeme ids. Every look-up is cached, since neighbouring words share their neighbours."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        cached = lru_cache(_CACHED_WORDS)
        self.word = cached(lexicon.lexeme)
        self.all_senses = cached(lexicon.senses)
        self.senses = cached(self._senses)
        self.synonyms = cached(self._synonyms)
        self.listers = cached(self._listers)
        self.neighbours = cached(self._neighbours)
        self.table_choices = cached(self._table_choices)
        self.frequency = cached(self._frequency)

    def readings(self, key: str) -> list[tuple[int, str]]:
        """Each word and slot that `key` can be, also if it was typed without diacritics."""
        spellings = self.lexicon.spellings(key) if key.isascii() else ()
        return [found for form in (key, *spellings) for found in self.lexicon.analyses(form)]

    def _senses(self, word: int) -> dict[int, Sense]:
        """Dexonline's senses, by their index in the lexicon."""
        return {index: sense for index, sense in enumerate(self.all_senses(word)) if CORE not in sense.labels}

    def _synonyms(self, word: int) -> frozenset[int]:
        """All that dexonline lists under the word, barred or not."""
        senses = self.senses(word).values()
        return frozenset(other for sense in senses for other in sense.synonyms + sense.barred)

    def _listers(self, word: int) -> frozenset[int]:
        """All the words that dexonline lists this one under."""
        found = self.lexicon.listed_under(word)
        return frozenset(other for other, index in found if index in self.senses(other))

    def _neighbours(self, word: int) -> frozenset[int]:
        return self.synonyms(word) | self.listers(word)

    def _table_choices(self, word: int) -> tuple[int, ...]:
        """The one-word replacements that the core table gives."""
        senses = (sense for sense in self.all_senses(word) if CORE in sense.labels)
        return tuple(dict.fromkeys(other for sense in senses for other in sense.synonyms))

    def _frequency(self, word: int) -> Frequency:
        values = [zipf(form) for form in usual_forms(self.word(word))]
        return Frequency(math.log10(sum(10**value for value in values)), median(values))
