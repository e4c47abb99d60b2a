"""Analyse and inflect any word: by the lexicon where it can, and otherwise by analogy."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rals_cli.complexity.frequency import zipf
from rals_cli.dictionary.graph import registers, usual_forms
from rals_cli.grammar.open_class import adjective_paradigm
from rals_cli.inflection.guess import guess_word
from rals_cli.lexicon.reader import Lexicon
from rals_cli.lexicon.records import Lexeme, PartOfSpeech

CACHED_WORDS = 30_000
# A guessed word whose usual forms are rarer than this is likely a name, a misprint or English.
LEAST_USAGE = 2.0
# What a lemma may end in, once an inflection is cut off.
_LEMMA_ENDINGS: dict[PartOfSpeech, tuple[str, ...]] = {
    "noun": ("", "ă", "e", "u", "t", "d", "s", "st", "are", "ate", "or", "ie"),
    "verb": ("a", "i", "e", "î", "ta", "ca", "de", "te", "ne", "ge"),
}
_LONGEST_INFLECTION = 7
_SHORTEST_STEM = 3


class Word(NamedTuple):
    """Homographs of one part of speech are one word here, so that any lexicon and list can name it."""

    lemma: str
    pos: PartOfSpeech


def word_of(lexeme: Lexeme) -> Word:
    return Word(lexeme.lemma, lexeme.pos)


def usage(lexeme: Lexeme) -> float:
    """The mean Zipf value of the usual forms, which is low for a wrong paradigm or a rare homograph."""
    forms = usual_forms(lexeme)
    return sum(map(zipf, forms)) / len(forms)


class Words:
    """`lexicons` are tried in order."""

    def __init__(self, *lexicons: Lexicon) -> None:
        self._lexicons = lexicons
        cached = lru_cache(CACHED_WORDS)
        self._guess = cached(guess_word)
        self.listed = cached(self._listed)
        self.lexeme = cached(self._lexeme)
        self.frequency = cached(self._frequency)
        self.analyses = cached(self._analyses)
        self.guesses = cached(self._guesses)

    def form(self, word: Word, slot: str) -> str | None:
        """An `action.` slot is one of the verb's action noun. A guessed form must be in use."""
        if slot.startswith("action."):
            noun = action_noun(word)
            return self.form(noun, slot.removeprefix("action.")) if noun else None
        lexeme = self.lexeme(word)
        if lexeme is None:
            return None
        form = lexeme.forms.get(slot) or lexeme.forms.get("base")
        return form if form and (self.listed(word) or " " in form or zipf(form)) else None

    def restored(self, bare: str) -> list[tuple[Lexeme, str]]:
        """The analyses of a word that was typed without its diacritics."""
        forms = dict.fromkeys(form for lexicon in self._lexicons for form in lexicon.spellings(bare))
        return [found for form in (bare, *forms) for found in self.analyses(form)]

    def verb_of(self, noun: Word) -> Word | None:
        """The verb behind an action noun: *verificare* gives *verifica*."""
        if noun.pos != "noun" or not noun.lemma.endswith(("are", "ere", "ire", "âre")):
            return None
        stem = noun.lemma[:-2]
        verbs = [Word(lemma, "verb") for lemma in (stem, stem + "a", stem[:-1] + "a", stem[:-1] + "î")]
        matching = [verb for verb in verbs if action_noun(verb) == noun]
        in_use = (verb for verb in matching if (lexeme := self.lexeme(verb)) and usage(lexeme) >= LEAST_USAGE)
        return next(filter(self.listed, matching), None) or next(in_use, None)

    def _listed(self, word: Word) -> Lexeme | None:
        """The commonest homograph, of the unmarked ones if there are any."""
        for lexicon in self._lexicons:
            if lexemes := [lexicon.lexeme(found) for found in lexicon.find(*word)]:
                return max(lexemes, key=lambda lexeme: (not registers(lexeme.labels), usage(lexeme)))
        return None

    def _lexeme(self, word: Word) -> Lexeme | None:
        if listed := self.listed(word):
            return listed
        if not word.lemma.isalpha():
            return Lexeme(*word, "", {"base": word.lemma})
        guess = self._guess(*word)
        return guess[0] if guess else None

    def _frequency(self, word: Word) -> float:
        """The Zipf value of the usual forms together."""
        lexeme = self.lexeme(word)
        return math.log10(sum(10 ** zipf(form) for form in usual_forms(lexeme))) if lexeme else 0.0

    def _analyses(self, key: str) -> list[tuple[Lexeme, str]]:
        """Each listed word and slot that has this spelling."""
        found = {
            (*lexeme[:3], slot): (lexeme, slot)
            for lexicon in reversed(self._lexicons)
            for lexeme_id, slot in lexicon.analyses(key)
            for lexeme in [lexicon.lexeme(lexeme_id)]
        }
        return list(found.values())

    def _guesses(self, key: str, pos: PartOfSpeech) -> list[tuple[Lexeme, str]]:
        """The slots of `key` in the regular paradigm, among those that hold it, which is most in use."""
        holding = (lexeme for lexeme in self._paradigms(key, pos) if key in lexeme.forms.values())
        best = max(holding, key=usage, default=None)
        return [(best, slot) for slot, form in best.forms.items() if form == key] if best else []

    def _paradigms(self, key: str, pos: PartOfSpeech) -> Iterator[Lexeme]:
        if pos == "adj":
            if forms := adjective_paradigm(key):
                yield Lexeme(forms["m.sg.nom"], pos, "", forms)
            return
        if pos not in _LEMMA_ENDINGS:
            yield Lexeme(key, pos, "", {"base": key})
            return
        shortest = max(_SHORTEST_STEM, len(key) - _LONGEST_INFLECTION)
        lemmas = [
            key[:end] + ending for end in range(shortest, len(key) + 1) for ending in _LEMMA_ENDINGS[pos]
        ]
        in_use = [lemma for lemma in lemmas if zipf(lemma)]
        for lemma in dict.fromkeys(in_use if zipf(key) > 3 else lemmas):
            if guess := self._guess(lemma, pos):
                yield guess[0]


def action_noun(verb: Word) -> Word | None:
    """
    >>> [action_noun(Word(lemma, "verb")).lemma for lemma in ("vedea", "hotărî", "tăia", "crea")]
    ['vedere', 'hotărâre', 'tăiere', 'creare']
    """
    lemma = verb.lemma
    if verb.pos != "verb" or " " in lemma:
        return None
    if lemma.endswith(("ea", "ia")) and not lemma.endswith("crea"):
        lemma = lemma[:-1].removesuffix("e") + "e"
    return Word((lemma[:-1] + "â" if lemma.endswith("î") else lemma) + "re", "noun")
