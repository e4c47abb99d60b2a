"""What a lexicon says for and against replacing one word with another, as named numbers."""

import math
from collections.abc import Callable
from functools import lru_cache

from rals_cli.complexity.features import Features
from rals_cli.dictionary.graph import Graph, registers, usual_forms
from rals_cli.lexicon.vectors import Vector, normalise, pool
from rals_cli.senses import SenseRanker


class Evidence:
    """Words are lexeme ids."""

    def __init__(self, graph: Graph, complexity: Callable[[str], float]) -> None:
        self.graph = graph
        self.senses = SenseRanker(graph.lexicon)
        self.vector = lru_cache(8192)(self._vector)
        self._complexity = complexity

    def pair(self, word: int, other: int) -> Features:
        """All that does not depend on the sentence or on the core table."""
        return {**self._links(word, other), **self._likeness(word, other), **self._ease(word, other)}

    def table_votes(self, word: int, other: int) -> Features:
        """How often the core table gives `other` for the synonyms of `word`."""
        choices = [self.graph.table_choices(synonym) for synonym in self.graph.neighbours(word)]
        votes = sum(other in chosen for chosen in choices)
        return {"table_votes": math.log1p(votes), "table_share": votes / (1 + sum(map(bool, choices)))}

    def context(self, word: int, other: int, sentence: Vector | None) -> Features:
        """How far the sentence points away from the senses that list `other`. All are 0 if it picks one."""
        senses = self.graph.senses(word)
        ranked = [(index, cosine) for index, cosine in self.senses.rank(word, sentence) if index in senses]
        listing = [(index, cosine) for index, cosine in ranked if other in senses[index].synonyms]
        if not listing:
            return {"other_sense": 0.0, "sense_gap": 0.0}
        return {"other_sense": listing[0] != ranked[0], "sense_gap": ranked[0][1] - listing[0][1]}

    def _links(self, word: int, other: int) -> Features:
        graph = self.graph
        senses = list(graph.senses(word).values())
        listing = [sense for sense in senses if other in sense.synonyms]
        its_senses = list(graph.senses(other).values())
        back = [word in sense.synonyms + sense.barred for sense in its_senses]
        mine, its = graph.neighbours(word), graph.neighbours(other)
        shared = len(mine & its)
        return {
            "listed": bool(listing),
            "share_of_senses": len(listing) / max(1, len(senses)),
            "in_first_sense": bool(listing) and listing[0] is senses[0],
            "first_in_sense": max((1 / (1 + sense.synonyms.index(other)) for sense in listing), default=0.0),
            "only_marked_senses": bool(listing) and all(registers(sense.labels) for sense in listing),
            "listed_back": any(back),
            "back_in_first_sense": any(back[:1]),
            "back_share": sum(back) / max(1, len(back)),
            "senses": math.log1p(len(senses)),
            "its_senses": math.log1p(len(its_senses)),
            "neighbours": math.log1p(len(mine)),
            "its_neighbours": math.log1p(len(its)),
            "shared": math.log1p(shared),
            "shared_of_mine": shared / (1 + len(mine)),
            "shared_of_its": shared / (1 + len(its)),
        }

    def _likeness(self, word: int, other: int) -> Features:
        mine, its = self.graph.word(word), self.graph.word(other)
        first, second = self.vector(word), self.vector(other)
        return {
            "cosine": 0.0 if first is None or second is None else float(first @ second),
            "no_vector": first is None or second is None,
            "same_stem": mine.lemma[:4] == its.lemma[:4],
            "same_gender": mine.gender == its.gender,
            # Most masculines are people, animals or trees, and few other nouns are.
            "one_masculine": (mine.gender == "m") != (its.gender == "m"),
            "both_negated": mine.lemma.startswith(("ne", "in", "im", "ir")) and its.lemma.startswith("ne"),
            "noun": mine.pos == "noun",
            "verb": mine.pos == "verb",
            "adj": mine.pos == "adj",
        }

    def _ease(self, word: int, other: int) -> Features:
        mine, its = self.graph.frequency(word), self.graph.frequency(other)
        lemma = self.graph.word(other).lemma
        return {
            "frequency": mine.total,
            "its_frequency": its.total,
            "its_typical_frequency": its.typical,
            "its_rarity": max(0.0, 4 - its.total),
            "complexity": self._complexity(self.graph.word(word).lemma),
            "its_complexity": self._complexity(lemma),
            "its_length": math.log(len(lemma)),
        }

    def _vector(self, word: int) -> Vector | None:
        """Pooled over the usual forms, so that one homograph does not decide it."""
        vectors = map(self.graph.lexicon.word_vector, usual_forms(self.graph.word(word)))
        return pool(normalise(vector) for vector in vectors if vector is not None)
