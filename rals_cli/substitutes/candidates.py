"""Gather the words that may stand for one word, each with the evidence for it, as named numbers."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from heapq import nlargest

from rals_cli.complexity.frequency import zipf
from rals_cli.lexicon.records import PartOfSpeech
from rals_cli.lexicon.vectors import Vector, normalise
from rals_cli.senses import SenseRanker
from rals_cli.substitutes.space import Space, endings
from rals_cli.substitutes.thesaurus import Links, Thesaurus
from rals_cli.substitutes.words import LEAST_USAGE, Word, Words, usage, word_of

_NEAREST_FORMS = 120
_NEAREST_SENSES = 40
# How many of the best words by each indirect kind of evidence become candidates.
_INDIRECT = 25
_FLAGGED = ("choice", "chosen_for", "synonym", "lister")

Evidence = dict[str, float]


class Gatherer:
    def __init__(self, words: Words, thesaurus: Thesaurus, space: Space) -> None:
        self.words = words
        self.thesaurus = thesaurus
        self.space = space
        self._lexicon = thesaurus.graph.lexicon
        self._senses = SenseRanker(self._lexicon)

    def gather(self, word: Word, key: str, context: list[str], choices: Links) -> dict[Word, Evidence]:
        """`key` is the form in the sentence, `context` the other words, and `choices` the curated ones."""
        thesaurus, space = self.thesaurus, self.space
        own = self._own_vector(word, key)
        links = thesaurus.join(word, choices)
        sentence = space.text(context)
        near = self._near(word, own if own.any() else sentence)
        direct = {
            "choice": choices,
            "chosen_for": thesaurus.chosen_for(word),
            "synonym": thesaurus.synonyms(word),
            "lister": thesaurus.listers(word),
            "in_sense": self._in_sense(word, context),
            "part": self._parts(word),
        }
        # Links whose vector agrees lead to the word's usual meaning, and the others to its rare ones.
        sharp = _shares(
            {other: p * math.exp(3 * float(space.word(other) @ own)) for other, p in links.items()}
        )
        indirect = {
            "sibling": thesaurus.siblings(word),
            "two_hops": _step(links, thesaurus.links),
            "sharp_hops": _step(sharp, thesaurus.links),
            "hop_to_choice": _step(sharp, thesaurus.choices),
            "near": near,
            "near_hop": _step(_shares(near), thesaurus.links),
            "near_choice": _step(_shares(near), thesaurus.choices),
            "near_sense": self._near_senses(word, key),
        }
        found = dict.fromkeys(other for each in direct.values() for other in each)
        found |= dict.fromkeys(
            o for each in indirect.values() for o in nlargest(_INDIRECT, each, each.__getitem__)
        )
        found.pop(word, None)
        centre = normalise(space.centre(links) + own)
        gathered = {}
        for other in found:
            vector, its_links = space.word(other), thesaurus.links(other)
            evidence = {name: each.get(other, 0.0) for name, each in direct.items()}
            evidence |= {f"is_{name}": float(other in direct[name]) for name in _FLAGGED}
            evidence |= {name: math.log1p(100 * each.get(other, 0.0)) for name, each in indirect.items()}
            shared = (math.sqrt(p * its_links[each]) for each, p in links.items() if each in its_links)
            gathered[other] = evidence | {
                "link": math.log1p(100 * links.get(other, 0.0)),
                "overlap": sum(shared),
                "cosine": float(vector @ own),
                "centre_cosine": float(vector @ centre),
                "sentence_cosine": float(vector @ sentence),
                "no_vector": float(not vector.any()),
                "links": math.log1p(len(links)),
                "its_links": math.log1p(len(its_links) - (word in its_links)),
                "its_popularity": math.log1p(
                    sum(p for o, p in thesaurus.chosen_for(other).items() if o != word)
                ),
            }
        return gathered

    def _own_vector(self, word: Word, key: str) -> Vector:
        vector = normalise(2 * self.space.word(word) + self.space.form(key))
        return vector if vector.any() else self.space.relatives(key)

    def _near(self, word: Word, vector: Vector) -> Links:
        """The words of the nearest forms, by rank."""
        found = self._words_of(self.space.nearest(vector, _NEAREST_FORMS), word.pos)
        return {other: 1 / (3 + rank) for rank, other in enumerate(o for o in found if o != word)}

    def _parts(self, word: Word) -> Links:
        found = self._words_of(endings(word.lemma), word.pos)
        return dict.fromkeys([other for other in found if word.lemma.endswith(other.lemma)][:1], 1.0)

    def _words_of(self, forms: Iterable[str], pos: PartOfSpeech) -> list[Word]:
        """Guesses are made only where the lexicon is too small to vouch for a word."""
        words = self.words
        may_guess = self._lexicon.manifest.kind == "core" and pos != "adv"
        found: list[Word] = []
        for form in forms:
            lexemes = [lexeme for lexeme, _ in words.analyses(form)]
            if may_guess and not lexemes and zipf(form) > 3:
                lexemes = [each for each, _ in words.guesses(form, pos)[:1] if usage(each) >= LEAST_USAGE]
            found += (word_of(lexeme) for lexeme in lexemes if lexeme.pos == pos)
        return list(dict.fromkeys(found))

    def _in_sense(self, word: Word, context: list[str]) -> Links:
        """The synonyms of each sense, by how near it comes to the sense that the sentence points to."""
        senses = self.thesaurus.senses(word)
        sentence = self._senses.sentence_vector(context)
        ranked = {lexeme: dict(self._senses.rank(lexeme, sentence)) for lexeme, _, _ in senses}
        by_cosine = sorted((ranked[lexeme][index], synonyms) for lexeme, index, synonyms in senses)
        return {
            o: math.exp(8 * (cosine - by_cosine[-1][0])) for cosine, synonyms in by_cosine for o in synonyms
        }

    def _near_senses(self, word: Word, key: str) -> Links:
        """The words with a sense near the target, from the lexicon's Annoy index."""
        vector = self._senses.sentence_vector([key, word.lemma])
        senses = () if vector is None else self._lexicon.nearest_senses(vector, _NEAREST_SENSES)
        found = (
            (word_of(self.thesaurus.graph.word(lexeme)), cosine) for lexeme, _, cosine in reversed(senses)
        )
        return {other: max(0.0, cosine) / 10 for other, cosine in found if other.pos == word.pos}


def _shares(weights: Links) -> Links:
    total = sum(weights.values())
    return {word: weight / total for word, weight in weights.items()}


def _step(start: Links, links_of: Callable[[Word], Links]) -> Links:
    reached: Links = defaultdict(float)
    for word, chance in start.items():
        for other, strength in links_of(word).items():
            reached[other] += chance * strength
    return reached
