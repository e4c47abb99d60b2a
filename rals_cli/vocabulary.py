"""All that is known of a word out of context: the user's lists first, then the core table, then dexonline."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from rals_cli.analysis.segment import tokenize
from rals_cli.analysis.sentence import Sentence, Token, spellings
from rals_cli.complexity.frequency import zipf
from rals_cli.complexity.model import ComplexityModel
from rals_cli.default_lexicon import load_core, load_lexicon
from rals_cli.dictionary.source import Dictionary
from rals_cli.grammar.open_class import full_spelling, spellings_in_use
from rals_cli.grammar.plan import Site
from rals_cli.inflection.guess import guess_word
from rals_cli.settings import Settings
from rals_cli.spelling import strip_diacritics
from rals_cli.table.entries import Entry, Expression, Option, Reading, Row
from rals_cli.table.lookup import Table, head_forms, read_as
from rals_cli.table.user_lists import KeepList, load_glossary

# No word that the table offers counts as harder than this, which is below every hard word's floor.
SIMPLE_CEILING = 0.25
# Trying every spelling of a longer word takes too long.
_LONGEST_RESPELLED = 10
# Few enough to fill early in a long stream, so that memory stays flat from there.
_CACHED_WORDS = 20_000
_ORDER = {"prep": 0, "conj": 0, "adv": 1, "adj": 2, "noun": 3, "verb": 4}


class Match(NamedTuple):
    """An entry's words, found in a sentence."""

    entry: Entry
    site: Site
    # The spelling that the site's slots were read from.
    key: str

    def current_site(self) -> Site | None:
        """The site after the edits made since, or None if they took it."""
        head = self.site.head
        if not _is_free(head):
            return None
        if not head.change and (self.site.first is self.site.last or not head.sentence.rewritten):
            return self.site if all(map(_is_free, self.site.tokens())) else None
        return _site(head, read_as(self.entry, head.key))


class Vocabulary:
    def __init__(self, settings: Settings) -> None:
        self.lexicon = load_lexicon(settings.lexicon)
        self.table = Table(load_core(self.lexicon).core)
        model = settings.complexity_model
        self._model = ComplexityModel.load(Path(model) if model else None)
        self._threshold = settings.threshold
        self._min_confidence = settings.min_confidence
        self.glossary = (
            load_glossary(settings.glossary, self.table, self.lexicon) if settings.glossary else None
        )
        self._keep = KeepList(settings.keep, self.table, self.lexicon) if settings.keep else None
        self.complexity = lru_cache(_CACHED_WORDS)(self._complexity)
        self.dictionary = Dictionary(self.lexicon, self.table, self.complexity, settings.min_confidence)
        self.readings = lru_cache(_CACHED_WORDS)(self._readings)
        self._readings_that_matter = lru_cache(_CACHED_WORDS)(self._filter_readings)
        self.may_change = lru_cache(_CACHED_WORDS)(self._may_change)

    def _complexity(self, key: str) -> float:
        score = self._model.word(key)
        return SIMPLE_CEILING if score > SIMPLE_CEILING and self._is_offered(key) else score

    def _is_offered(self, key: str) -> bool:
        return self.table.is_simple(key) or (self.glossary is not None and self.glossary.is_simple(key))

    def complexity_of(self, match: Match) -> float:
        entry = match.entry
        if not entry.replaceable and self._is_offered(match.key):
            return self.complexity(match.key)
        return max(entry.floor, self.complexity(match.key))

    def _readings(self, key: str) -> tuple[Reading, ...]:
        found = sorted(self.table.readings(key), key=lambda reading: _ORDER[reading.entry.expression.pos])
        if self.glossary:
            # The user's word wins: the table neither replaces what the glossary lists, nor what it offers.
            own = self.glossary.readings(key)
            if self.glossary.is_simple(key) or any(
                len(reading.entry.expression.pieces) == 1 for reading in own
            ):
                found = [reading for reading in found if len(reading.entry.expression.pieces) > 1 and not own]
            found = [*own, *found]
        is_listed = any(len(reading.entry.expression.pieces) == 1 for reading in found)
        if not is_listed and self.complexity(key) > SIMPLE_CEILING:
            found += self.dictionary.readings(key)
        return tuple(found)

    def _may_change(self, chunk: str) -> bool:
        """Whether some word in a run of characters with no space heads an entry that could be replaced."""
        for word in (chunk,) if chunk.isalpha() else tokenize(chunk):
            key = spellings(word)[0]
            for entry, _, _ in self.readings(key):
                is_phrase = len(entry.expression.pieces) > 1
                if any(map(self._is_usable, entry.rows)) and (
                    is_phrase or max(entry.floor, self.complexity(key)) > self._threshold
                ):
                    return self._threshold < 1
        return False

    def _filter_readings(self, key: str) -> tuple[Reading, ...]:
        """None if they can neither make an edit nor prevent one."""
        found = self.readings(key)
        return (
            found
            if any(entry.replaceable or len(entry.expression.pieces) > 1 for entry, _, _ in found)
            else ()
        )

    def find_matches(self, sentence: Sentence, all_listed: bool = True) -> list[Match]:
        """Without `all_listed`, only those that bear on the edits."""
        if (
            sentence.is_ascii
            and not sentence.no_diacritics
            and any(self.readings(t.key) for t in sentence.tokens)
        ):
            sentence.no_diacritics = any(map(self._lacks_diacritics, sentence.tokens))
        readings = self.readings if all_listed else self._readings_that_matter
        listed = [(token, found) for token in sentence.tokens if (found := readings(token.key))]
        sites = ((reading.entry, _site(token, reading)) for token, found in listed for reading in found)
        return [Match(entry, site, site.head.key) for entry, site in sites if site and not site.head.locked]

    def may_apply(self, match: Match) -> bool:
        """Whether the words alone leave a chance of an edit. If no match does, the sentence is not tagged."""
        first, _, last, _ = match.site
        if first is last and self.complexity_of(match) <= self._threshold:
            return False
        return any(self._is_usable(row) and row.may_select(first, last) for row in match.entry.rows)

    def _is_usable(self, row: Row) -> bool:
        return bool(row.options) and row.options[0].confidence >= self._min_confidence

    def _lacks_diacritics(self, token: Token) -> bool:
        """Whether this can only be a word typed without its diacritics."""
        key = token.key
        readings = self.readings(key)
        if not key.isascii() or any(reading.slots for reading in readings):
            return False
        if not readings and not (
            token.text.islower() and key.isalpha() and 3 < len(key) < _LONGEST_RESPELLED
        ):
            return False
        known = spellings_in_use(key)
        # A final -a for -ă is most often just the article.
        others = (
            value for word, value in known.items() if word != key and (readings or word[:-1] != key[:-1])
        )
        return known.get(key, 0) + 0.5 * (not readings) <= max(others, default=0)

    def is_ambiguous_bare(self, bare: str, entry: Entry) -> bool:
        """Whether another word that is typed the same without diacritics is about as common."""
        # A simple perfect is rare, so a common word that is spelled like one is another: activă.
        forms = {form for slot, form in head_forms(entry.expression) if not slot.startswith("perf")}
        known = spellings_in_use(bare)
        own = max((value for word, value in known.items() if word in forms), default=0.0)
        # The bare spelling is itself counted from texts without diacritics, so it must be the commoner.
        rivals = (value - (word == bare) for word, value in known.items() if word not in forms)
        return len(entry.expression.pieces) == 1 and any(value > max(own - 0.7, 2.5) for value in rivals)

    def is_kept(self, first: Token, last: Token) -> bool:
        return self._keep is not None and self._keep.covers(first, last)

    def confidence(self, entry: Entry, option: Option, token: Token) -> float:
        return (
            self.dictionary.confidence(entry, option, token)
            if entry.source == "dexonline"
            else option.confidence
        )

    def verb_of_action(self, noun: Token) -> Expression | None:
        """The verb behind "verificarea", if its forms are known and we would not replace it in turn."""
        form = full_spelling(noun)
        if not form.endswith(("area", "irea", "erea")):
            return None
        lemma = form[:-3]
        guess = guess_word(lemma, "verb") if not lemma.endswith("e") else None
        verb = self.table.word(lemma, "verb") or (
            guess[0] if guess and zipf(guess[0].forms["pres.3sg"]) >= 2.5 else None
        )
        if verb is None or any(
            entry.replaceable and entry.expression.lemma == lemma for entry, _, _ in self.readings(lemma)
        ):
            return None
        return Expression(lemma, "verb", (verb,), 0)


def _site(token: Token, reading: Reading) -> Site | None:
    slots = reading.bare_slots if token.sentence.no_diacritics else reading.slots
    if not slots:
        return None
    expression = reading.entry.expression
    if len(expression.pieces) == 1:
        return Site(token, token, token, slots)
    before, after = _bare_pieces(expression)
    first = last = token
    for forms in before:
        if not _is_piece(first := first.prev, forms):
            return None
    for forms in after:
        if not _is_piece(last := last.next, forms):
            return None
    return Site(first, token, last, slots)


def _is_piece(token: Token, forms: dict[str, set[str]]) -> bool:
    """A diacritic that is left out here and there does no harm, unless it makes an article: "în permanența"."""
    if (spelled := forms.get(token.bare)) is None or not _is_free(token):
        return False
    return token.sentence.no_diacritics or any(form[-1] == token.key[-1] or len(form) < 5 for form in spelled)


def _is_free(token: Token) -> bool:
    return not (token.locked or token.settled or token.replaced_lemma)


@lru_cache(maxsize=1024)
def _bare_pieces(expression: Expression) -> tuple[list[dict[str, set[str]]], list[dict[str, set[str]]]]:
    """For each piece before the head and each after it, nearest first, its forms by their bare spelling."""
    spelled: list[dict[str, set[str]]] = [{} for _ in expression.pieces]
    for forms, its_forms in zip(spelled, expression.forms_of_pieces(), strict=True):
        for form in its_forms:
            forms.setdefault(strip_diacritics(form), set()).add(form)
    return spelled[: expression.head_index][::-1], spelled[expression.head_index + 1 :]
