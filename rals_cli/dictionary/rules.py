"""The rules that a dexonline pair must pass before any model weighs it.

Words are split in two for good: plain ones may be offered and are never replaced, and the rest may be
replaced and are never offered. So a second pass changes nothing, whatever the settings.
"""

from collections.abc import Callable
from functools import lru_cache

from rals_cli.dictionary.graph import Graph, registers
from rals_cli.lexicon.records import Lexeme
from rals_cli.table.lookup import Table

# A word is plain from these Zipf values up: that of its usual forms together, and of the typical one.
PLAIN_TOTAL = 4.0
PLAIN_TYPICAL = 3.2
BARRED = "archaic, regional or slang in this sense"
_OPEN_CLASSES = ("noun", "adj", "verb", "adv")


class Rules:
    """Words are lexeme ids."""

    def __init__(self, graph: Graph, table: Table, complexity: Callable[[str], float]) -> None:
        self._graph = graph
        self._table = table
        self._complexity = complexity
        self.is_plain = lru_cache(8192)(self._is_plain)
        self.is_hard_in_table = lru_cache(8192)(self._is_hard_in_table)
        self.writable = lru_cache(2048)(self._writable)

    def offered_by_table(self, word: int) -> bool:
        lexeme = self._graph.word(word)
        listed = self._table.word(lexeme.lemma, lexeme.pos)
        return listed is not None and listed.gender == lexeme.gender and self._table.is_simple(lexeme.lemma)

    def objection(self, word: int, other: int) -> str | None:
        """Why `other` may never replace `word`, if there is a reason."""
        mine, its = self._graph.word(word), self._graph.word(other)
        if marks := registers(its.labels):
            return f"marked {', '.join(marks)}"
        if not any(other in sense.synonyms for sense in self._graph.senses(word).values()):
            return BARRED
        if mine.pos not in _OPEN_CLASSES or not (mine.lemma + its.lemma).isalpha():
            return "phrases and function words are left to the core table"
        if self.is_plain(word):
            return f"'{mine.lemma}' is an everyday word"
        if not self.is_plain(other):
            return "not an everyday word"
        if self.is_hard_in_table(other):
            return "a hard word in the core table"
        if self._complexity(its.lemma) >= self._complexity(mine.lemma):
            return "not simpler"
        return None

    def _is_plain(self, word: int) -> bool:
        total, typical = self._graph.frequency(word)
        return (total >= PLAIN_TOTAL and typical >= PLAIN_TYPICAL) or self.offered_by_table(word)

    def _is_hard_in_table(self, word: int) -> bool:
        lexeme = self._graph.word(word)
        listed = (reading.entry.expression for reading in self._table.readings(lexeme.lemma))
        return any((expression.lemma, expression.pos) == lexeme[:2] for expression in listed)

    def _writable(self, word: int) -> Lexeme:
        """The word without those of its forms that the core table would take for a hard word and replace."""
        lexeme = self._graph.word(word)
        if self.offered_by_table(word):
            lexeme = self._table.word(lexeme.lemma, lexeme.pos) or lexeme
        taken = set(filter(self._table_replaces, set(lexeme.forms.values())))
        return lexeme._replace(forms={slot: form for slot, form in lexeme.forms.items() if form not in taken})

    def _table_replaces(self, form: str) -> bool:
        entries = (reading.entry for reading in self._table.readings(form))
        return any(entry.replaceable and len(entry.expression.pieces) == 1 for entry in entries)
