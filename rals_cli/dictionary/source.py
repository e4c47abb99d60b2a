"""Dexonline's synonyms as entries for the filter, for the words that no table lists."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from rals_cli.analysis.sentence import Token, spellings
from rals_cli.complexity.features import Features
from rals_cli.dictionary.confidence import ConfidenceModel, pair_name
from rals_cli.dictionary.frames import shared_frames
from rals_cli.dictionary.graph import Graph
from rals_cli.dictionary.rules import BARRED, Rules
from rals_cli.lexicon.reader import Lexicon
from rals_cli.spelling import strip_diacritics
from rals_cli.table.entries import LEVEL_FLOORS, Entry, Expression, Frame, Option, Reading, Row
from rals_cli.table.lookup import Table, read_as

if TYPE_CHECKING:
    from rals_cli.dictionary.evidence import Evidence

SOURCE = "dexonline"
_MAX_OPTIONS = 3


@dataclass(frozen=True, slots=True, eq=False)
class _Synonym(Expression):
    """A replacement that remembers the two lexemes that it joins."""

    word: int
    other: int


class Dictionary:
    """`complexity` rates a `word_key`. Nothing here depends on the threshold."""

    def __init__(
        self, lexicon: Lexicon, table: Table, complexity: Callable[[str], float], min_confidence: float
    ) -> None:
        self.graph = Graph(lexicon)
        self.rules = Rules(self.graph, table, complexity)
        self._table = table
        self._complexity = complexity
        self._min_confidence = min_confidence
        self._has_synonyms = lexicon.manifest.kind == SOURCE
        self._entry = lru_cache(8192)(self._make_entry)

    @cached_property
    def model(self) -> ConfidenceModel:
        return ConfidenceModel.load()

    @cached_property
    def evidence(self) -> "Evidence":
        from rals_cli.dictionary.evidence import Evidence  # imports numpy

        return Evidence(self.graph, self._complexity)

    def readings(self, key: str) -> tuple[Reading, ...]:
        """The entries that `key` may head and in which some option could reach the minimum confidence."""
        if not self._has_synonyms or not (
            self._promising is None or strip_diacritics(key) in self._promising
        ):
            return ()
        words = dict.fromkeys(word for word, _ in self.graph.readings(key))
        if any(map(self.rules.is_plain, words)):
            return ()
        return tuple(read_as(entry, key) for word in words if (entry := self._entry(word)))

    def confidence(self, entry: Entry, option: Option, token: Token) -> float:
        """The probability that `option`, of one of our entries, makes a usable edit of `token`."""
        synonym = option.expression
        assert isinstance(synonym, _Synonym) and entry.source == SOURCE
        context = self.context_features(synonym.word, synonym.other, token)
        return round(min(option.confidence, self._probability(synonym.word, synonym.other, context)), 3)

    def explain(self, key: str) -> list[dict[str, Any]]:
        """Each of dexonline's senses that has synonyms, with why each is taken or refused."""
        words = dict.fromkeys(word for word, _ in self.graph.readings(key))
        plain = next(filter(self.rules.is_plain, words), None)
        return [
            {
                "lemma": self.graph.word(word).lemma,
                "pos": self.graph.word(word).pos,
                "source": SOURCE,
                "note": sense.gloss,
                "conditions": ", ".join(sense.labels),
                "candidates": [self._verdict(word, other, plain, other in sense.barred) for other in others],
            }
            for word in words
            for sense in self.graph.senses(word).values()
            if (others := {self.graph.word(o).lemma: o for o in sense.barred + sense.synonyms}.values())
        ]

    def pair_features(self, word: int, other: int) -> Features:
        return {
            **self.evidence.pair(word, other),
            **self.evidence.table_votes(word, other),
            "offered_by_table": self.rules.offered_by_table(other),
        }

    def context_features(self, word: int, other: int, token: Token) -> Features:
        """The sentence is read as it came, less the table's words, so that other edits do not sway it."""
        keys = (spellings(each.original)[0] for each in token.sentence.tokens if each is not token)
        steady = (key for key in keys if not self._table.is_simple(key) and not self._table.readings(key))
        return self.evidence.context(word, other, self.evidence.senses.sentence_vector(steady))

    @cached_property
    def _promising(self) -> frozenset[str] | None:
        """The bare forms of the few words that can pass the prior's ceiling. None stands for all words.

        They spare the filter a look-up for each hard word, which would bring most of the lexicon into memory.
        """
        if self._min_confidence <= self.model.ceiling:
            return None
        named = self.model.judged_words(self._min_confidence)
        words = (
            self.graph.word(word) for lemma, pos in named for word in self.graph.lexicon.find(lemma, pos)
        )
        return frozenset(strip_diacritics(form) for word in words for form in word.forms.values())

    def _name(self, word: int, other: int) -> str:
        return pair_name(self.graph.word(word), self.graph.word(other))

    def _probability(self, word: int, other: int, context: Features) -> float:
        return self.model.probability(self._name(word, other), {**self.pair_features(word, other), **context})

    def _context_free(self, word: int, other: int) -> float:
        """The confidence where the sentence points to the right sense, which is the most that it can do."""
        return round(self._probability(word, other, {}), 3)

    def _frames(self, word: int, other: int) -> list[Frame]:
        return shared_frames(self.graph, word, other, self.model.frames(self._name(word, other)))

    def _options(self, word: int) -> list[tuple[int, float]]:
        """The synonyms that may be offered, best first. Of homographs, the best stands for all."""
        hopeful = (
            other
            for other in sorted(self.graph.synonyms(word))
            if self.model.best_case(self._name(word, other)) >= self._min_confidence
        )
        scored = [
            (other, self._context_free(word, other))
            for other in hopeful
            if not self.rules.objection(word, other)
        ]
        best: dict[str, tuple[int, float]] = {}
        for other, confidence in sorted(scored, key=lambda option: -option[1]):
            if confidence >= self._min_confidence:
                best.setdefault(self.graph.word(other).lemma, (other, confidence))
        return list(best.values())[:_MAX_OPTIONS]

    def _make_entry(self, word: int) -> Entry | None:
        rows: dict[Frame, list[Option]] = defaultdict(list)
        for other, confidence in self._options(word):
            written = self.rules.writable(other)
            synonym = _Synonym(written.lemma, written.pos, (written,), 0, word, other)
            for frame in self._frames(word, other):
                rows[frame].append(Option(synonym, frame, confidence))
        if not rows:
            return None
        lexeme = self.graph.word(word)
        headword = Expression(lexeme.lemma, lexeme.pos, (lexeme,), 0)
        return Entry(
            headword,
            LEVEL_FLOORS[1],
            tuple(Row(tuple(options), frame) for frame, options in rows.items()),
            SOURCE,
        )

    def _verdict(self, word: int, other: int, plain: int | None, is_barred: bool) -> dict[str, Any]:
        reason = BARRED if is_barred else self.rules.objection(word, other)
        if reason is None and plain is not None:
            reason = f"the word may be a form of the everyday '{self.graph.word(plain).lemma}'"
        if reason is None and not self._frames(word, other):
            reason = "the two verbs are not used alike"
        taken = reason is None and other in dict(self._options(word))
        if reason is None:
            confidence = self._context_free(word, other)
            outcome = "used if the sentence fits" if taken else "others are better"
            reason = f"its confidence of {confidence}" + (
                " is below the minimum" if confidence < self._min_confidence else f" is enough; {outcome}"
            )
        return {"lemma": self.graph.word(other).lemma, "taken": taken, "reason": reason}
