"""Look words up in a compiled table. An entry is parsed and inflected when a text first needs it."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from rals_cli.analysis.sentence import Token
from rals_cli.lexicon.records import Lexeme, PartOfSpeech
from rals_cli.spelling import strip_diacritics
from rals_cli.table.cues import Cue, CueParser
from rals_cli.table.entries import Entry, Expression, Reading
from rals_cli.table.parse import FindWord, parse_entry, parse_word

# Terms are filed under this many letters of each of their words.
TERM_PREFIX = 3
# Where a glossary finds the words and the sets of cues that it does not list.
Fallback = tuple[FindWord, Callable[[str], str | None]]


def head_forms(expression: Expression) -> Iterator[tuple[str, str]]:
    """Each slot and form by which an expression is found in a text.

    Beyond the paradigm, `ne.` marks a negated gerund or participle, and `.u` a gerund that carries a pronoun.
    """
    piece = expression.pieces[expression.head_index]
    if isinstance(piece, str):
        yield "base", piece.lower()
        return
    for slot, form in piece.forms.items():
        yield slot, form
        if slot == "ger":
            yield from (("ger.u", form + "u"), ("ne.ger", "ne" + form), ("ne.ger.u", f"ne{form}u"))
            yield from (("nemai.ger", "nemai" + form), ("nemai.ger.u", f"nemai{form}u"))
        elif slot.startswith("part.") and not slot.endswith(".def"):
            yield "ne." + slot, "ne" + form


def read_as(entry: Entry, key: str) -> Reading:
    bare = strip_diacritics(key)
    near = [(slot, form) for slot, form in head_forms(entry.expression) if len(form) == len(key)]
    return Reading(
        entry,
        tuple(slot for slot, form in near if form == key),
        tuple(slot for slot, form in near if strip_diacritics(form) == bare),
    )


class Table:
    """`record` reads what `rals_cli.table.compile` wrote."""

    def __init__(
        self, record: Callable[[str], Any], source: str = "core", fallback: Fallback | None = None
    ) -> None:
        self._record = record
        self._source = source
        self._other_word, self._other_set = fallback or (lambda lemma, pos: None, lambda name: None)
        self.cues = CueParser(self.named_set)
        self.entry = lru_cache(maxsize=2500)(self._entry)
        self.word = lru_cache(maxsize=1200)(self._word)
        self._terms = lru_cache(maxsize=2048)(self._terms_holding)

    def readings(self, key: str) -> tuple[Reading, ...]:
        """The entries that `key` may head, with its diacritics or without. Longer phrases come first."""
        names = self._record("form:" + strip_diacritics(key)) or ()
        return tuple(read_as(self.entry(name), key) for name in names)

    def is_simple(self, key: str) -> bool:
        """Whether `key` is a form of a word that the table offers."""
        return self._record("simple:" + strip_diacritics(key)) is not None

    def in_fixed_term(self, first: Token, last: Token) -> bool:
        """Whether a term covers these tokens and more."""
        if first is last:
            return any(term.found(first, first) for term in self._terms(first.original_bare))
        return any(
            term.before and term.found(first, first) for term in self._terms(first.original_bare)
        ) or any(term.after and term.found(last, last) for term in self._terms(last.original_bare))

    def named_set(self, name: str) -> str | None:
        members: str | None = self._record("set:" + name)
        return members or self._other_set(name)

    def _entry(self, name: str) -> Entry:
        return parse_entry(self._record("entry:" + name), self.word, self.cues, self._source)

    def _word(self, lemma: str, pos: PartOfSpeech) -> Lexeme | None:
        cells = self._record(f"word:{lemma},{pos}")
        return parse_word(*cells) if cells else self._other_word(lemma, pos)

    def _terms_holding(self, bare: str) -> tuple[Cue, ...]:
        patterns = [
            " ".join([*words[:index], "_", *words[index + 1 :]])
            for words in self._record("term:" + bare[:TERM_PREFIX]) or ()
            for index, word in enumerate(words)
            if word == bare or (word[-1] == "*" and bare.startswith(word[:-1]))
        ]
        return self.cues.parse(",".join(patterns))
