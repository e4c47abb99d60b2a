"""The links between words: dexonline's, the core table's, and those of our list of substitutes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import cast

from rals_cli.complexity.table import DATA
from rals_cli.dictionary.graph import Graph, registers
from rals_cli.lexicon.reader import Lexicon
from rals_cli.lexicon.records import CORE, PartOfSpeech
from rals_cli.substitutes.words import CACHED_WORDS, Word, word_of

SUBSTITUTES = DATA / "substitutes.tsv"

# Each linked word, with a strength from 0 to 1.
Links = dict[Word, float]


def read_substitutes() -> dict[Word, list[Word]]:
    lines = SUBSTITUTES.read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {
        Word(lemma, cast(PartOfSpeech, pos)): [Word(other, cast(PartOfSpeech, pos)) for other in others]
        for lemma, pos, *others in rows
    }


def by_rank(words: Sequence[Word]) -> Links:
    """Strengths for words that are given best first."""
    return {word: 2 / (2 + rank) for rank, word in enumerate(dict.fromkeys(words))}


class Thesaurus:
    """`core` holds the current core table, whose pairs are left out if it is None."""

    def __init__(
        self, lexicon: Lexicon, core: Lexicon | None, substitutes: Mapping[Word, list[Word]]
    ) -> None:
        self.graph = Graph(lexicon)
        self._core = core and Graph(core)
        self._substitutes = substitutes
        self._replaced: dict[Word, Links] = defaultdict(dict)
        for word, others in substitutes.items():
            for other, strength in by_rank(others).items():
                self._replaced[other][word] = strength
        cached = lru_cache(CACHED_WORDS)
        self.senses = cached(self._senses)
        self.synonyms = cached(self._synonyms)
        self.listers = cached(self._listers)
        self.choices = cached(self._choices)
        self.chosen_for = cached(self._chosen_for)
        self.links = cached(self._links)

    def listed_choices(self, word: Word) -> Links:
        return by_rank(self._substitutes.get(word, ()))

    def siblings(self, word: Word) -> Links:
        """The words listed beside this one under some sense. A short list ties them closer."""
        found: Links = defaultdict(float)
        for lister in self.listers(word):
            for _, _, synonyms in self.senses(lister):
                if word in synonyms:
                    for other in synonyms:
                        found[other] += 1 / len(synonyms)
        return found

    def is_barred(self, word: Word, other: Word) -> bool:
        """Whether dexonline lists `other` under `word` only as archaic, regional, slang or obscene."""
        graph = self.graph
        senses = [sense for found in graph.lexicon.find(*word) for sense in graph.senses(found).values()]
        offered = {word_of(graph.word(found)) for sense in senses for found in sense.synonyms}
        return other in self.synonyms(word) and other not in offered

    def _senses(self, word: Word) -> list[tuple[int, int, list[Word]]]:
        """The lexeme, the index and the synonyms of each of dexonline's senses that has any."""
        graph = self.graph
        return [
            (found, index, list(dict.fromkeys(word_of(graph.word(other)) for other in others)))
            for found in graph.lexicon.find(*word)
            for index, sense in graph.senses(found).items()
            if (others := sense.synonyms + sense.barred)
        ]

    def _synonyms(self, word: Word) -> Links:
        """Earlier senses and unmarked ones count for more."""
        found: Links = defaultdict(float)
        total = 0.0
        for place, (lexeme, index, synonyms) in enumerate(self.senses(word)):
            weight = (0.4 if registers(self.graph.senses(lexeme)[index].labels) else 1) / (2 + place)
            total += weight
            for other in synonyms:
                found[other] += weight
        return {other: weight / total for other, weight in found.items()}

    def _listers(self, word: Word) -> Links:
        graph = self.graph
        ids = (other for found in graph.lexicon.find(*word) for other in sorted(graph.listers(found)))
        listers = (word_of(graph.word(other)) for other in ids)
        return {other: self.synonyms(other).get(word, 0.0) for other in listers}

    def _choices(self, word: Word) -> Links:
        """What the list and the core table give for a word."""
        return _strongest(self.listed_choices(word), self.table_choices(word))

    def _chosen_for(self, word: Word) -> Links:
        return _strongest(self._replaced.get(word, {}), dict.fromkeys(self._table_headwords(word), 0.8))

    def table_choices(self, word: Word) -> Links:
        if not (core := self._core):
            return {}
        ids = (other for found in core.lexicon.find(*word) for other in core.table_choices(found))
        return by_rank([word_of(core.word(other)) for other in ids])

    def _table_headwords(self, word: Word) -> Iterator[Word]:
        if core := self._core:
            for found in core.lexicon.find(*word):
                for other, index in core.lexicon.listed_under(found):
                    if CORE in core.all_senses(other)[index].labels:
                        yield word_of(core.word(other))

    def _links(self, word: Word) -> Links:
        return self.join(word, self.choices(word))

    def join(self, word: Word, choices: Links) -> Links:
        """All of a word's links, with the given `choices`, as the chances of one step of a walk."""
        found: Links = defaultdict(float)
        for links, base, weight in (
            (self.synonyms(word), 0.3, 1),
            (self.listers(word), 0.2, 0.7),
            (choices, 0, 3),
            (self.chosen_for(word), 0, 1.5),
        ):
            for other, strength in links.items():
                found[other] += base + weight * strength
        found.pop(word, None)
        total = sum(found.values())
        return {other: weight / total for other, weight in found.items()}


def _strongest(first: Links, second: Links) -> Links:
    return {word: max(first.get(word, 0.0), second.get(word, 0.0)) for word in first | second}
