"""Turn a target into written candidates, each with the features that the ranker weighs."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from rals_cli.analysis.sentence import Token
from rals_cli.complexity.frequency import zipf
from rals_cli.default_lexicon import load_core
from rals_cli.dictionary.graph import registers
from rals_cli.grammar.refusal import Refusal
from rals_cli.grammar.slots import realise
from rals_cli.spelling import spelled_bare
from rals_cli.substitutes.candidates import Evidence, Gatherer
from rals_cli.substitutes.readings import Reading, read_target
from rals_cli.substitutes.space import NEGATIONS, Space
from rals_cli.substitutes.targets import Target
from rals_cli.substitutes.thesaurus import Thesaurus, by_rank
from rals_cli.substitutes.words import Word, Words, usage
from rals_cli.table.entries import Expression
from rals_cli.vocabulary import Match, Vocabulary


class Proposal(NamedTuple):
    # What the core table gives for a target of several words, taken whole.
    listed_phrases: list[str]
    candidates: dict[str, Evidence]


class Proposer:
    """Without `table_pairs`, the core table still gives paradigms, but no replacements."""

    def __init__(
        self, vocabulary: Vocabulary, substitutes: Mapping[Word, list[Word]], table_pairs: bool = True
    ):
        lexicon, core = vocabulary.lexicon, load_core(vocabulary.lexicon)
        self._vocabulary = vocabulary
        self._table_pairs = table_pairs
        self.words = Words(core, lexicon) if core is not lexicon else Words(lexicon)
        self.thesaurus = Thesaurus(lexicon, core if table_pairs else None, substitutes)
        self.gatherer = Gatherer(self.words, self.thesaurus, Space(self.words))

    def propose(self, target: Target) -> Proposal:
        """In a phrase the hardest word is replaced, by words that the rest can still agree with."""
        if not target.tokens:
            return Proposal([], {})
        head = max(target.tokens, key=lambda token: self._vocabulary.complexity(token.key))
        candidates = self._candidates(head, target.context)
        if len(target.tokens) == 1:
            return Proposal([], candidates)
        listed = (
            _write_phrase(expression, match.site.slots[0], match.site.head)
            for match in self._matches(target.tokens)
            for expression in _options(match)
        )
        has_agreement = any(token.is_modifier or token.pos == "DET" for token in target.tokens)
        return Proposal(
            list(filter(None, listed)),
            {
                target.rewritten(head, form): features
                for form, features in candidates.items()
                if not (has_agreement and features["other_gender"])
            },
        )

    def _candidates(self, token: Token, context: list[str]) -> dict[str, Evidence]:
        """The candidates for one word. A form that several readings give keeps the best of each feature."""
        readings = read_target(token, self.words)
        own = {reading.word for reading in readings}
        proposed: dict[str, Evidence] = {}
        for word in dict.fromkeys(reading.word for reading in readings):
            its_readings = [reading for reading in readings if reading.word == word]
            for other, form, features in self._written(token, its_readings, context):
                if other not in own and spelled_bare(form) != token.bare:
                    earlier = proposed.setdefault(form, features)
                    if features["reading"] > earlier["reading"] - 1:
                        earlier.update({name: max(value, features[name]) for name, value in earlier.items()})
        return proposed

    def _written(
        self, token: Token, readings: list[Reading], context: list[str]
    ) -> Iterator[tuple[Word, str, Evidence]]:
        word = readings[0].word
        matches = [m for m in self._matches([token]) if m.entry.expression.lemma == word.lemma]
        options = [option for match in matches for option in _options(match)]
        phrases = {Word(each.lemma, word.pos): each for each in options if len(each.pieces) > 1}
        cued = by_rank([Word(each.lemma, word.pos) for each in options])
        choices = dict.fromkeys(phrases, 0.5) | self.thesaurus.choices(word)
        for other, evidence in self.gatherer.gather(word, token.key, context, choices).items():
            if not self._may_offer(word, other):
                continue
            features = evidence | self._pair_features(word, other) | {"cued": cued.get(other, 0.0)}
            forms: dict[str, float] = {}
            for _, slot, weight in readings:
                form = (
                    _write_phrase(phrases[other], slot, token)
                    if other in phrases
                    else self._form(other, slot)
                )
                if form:
                    forms.setdefault(form, weight)
            for place, (form, weight) in enumerate(forms.items()):
                fit = {"reading": math.log(weight), "best_slot": place == 0}
                yield other, form, features | fit | self._form_features(token.key, form)

    def _form(self, word: Word, slot: str) -> str | None:
        form = self.words.form(word, slot.removesuffix(".u"))
        return form and form + "u" * slot.endswith(".u")

    def _may_offer(self, word: Word, other: Word) -> bool:
        """Never an archaic, regional, slang or obscene word, nor the word's own negation."""
        listed = self.words.listed(other)
        is_marked = bool(listed and registers(listed.labels)) or self.thesaurus.is_barred(word, other)
        shorter, longer = sorted((word.lemma, other.lemma), key=len)
        is_opposite = any(prefix + shorter == longer for prefix in NEGATIONS)
        return not (is_marked or is_opposite) or other in self.thesaurus.choices(word)

    def _pair_features(self, word: Word, other: Word) -> Evidence:
        mine, its = self.words.lexeme(word), self.words.lexeme(other)
        first, second = spelled_bare(word.lemma), spelled_bare(other.lemma)
        genders = (mine.gender, its.gender) if mine and its else ("", "")
        complexity = self._vocabulary.complexity
        frequency, its_frequency = self.words.frequency(word), self.words.frequency(other)
        return {
            "frequency": frequency,
            "its_frequency": its_frequency,
            "its_usage": usage(its) if its else 0.0,
            "its_rarity": max(0.0, 4 - its_frequency),
            "its_commonness": max(0.0, its_frequency - 5),
            "rarer": max(0.0, frequency - its_frequency),
            "its_complexity": complexity(other.lemma),
            "harder": max(0.0, complexity(other.lemma) - complexity(word.lemma)),
            "its_length": math.log(len(second)),
            "phrase": " " in second,
            "same_stem": first[:4] == second[:4],
            "same_ending": first[-3:] == second[-3:],
            "one_negated": first.startswith(NEGATIONS) != second.startswith(NEGATIONS),
            "other_gender": genders[0] != genders[1],
            "one_masculine": genders.count("m") == 1,
            **{pos: word.pos == pos for pos in ("noun", "verb", "adj")},
        }

    def _form_features(self, key: str, form: str) -> Evidence:
        space = self.gatherer.space
        frequency = min(map(zipf, form.split()))
        return {
            "form_frequency": frequency,
            "form_rarity": max(0.0, 3 - frequency),
            "form_cosine": float(space.form(key) @ space.form(form)),
        }

    def _matches(self, tokens: list[Token]) -> list[Match]:
        """The core table's entries that cover exactly these words."""
        matches = self._vocabulary.find_matches(tokens[0].sentence) if self._table_pairs else ()
        return [
            match
            for match in matches
            if match.entry.source == "core" and (match.site.first, match.site.last) == (tokens[0], tokens[-1])
        ]


def _options(match: Match) -> list[Expression]:
    """The replacements of the senses whose cues the sentence has."""
    rows = (row for row in match.entry.rows if row.selects(match.site.first, match.site.last))
    return [option.expression for row in rows for option in row.options if option.expression]


def _write_phrase(expression: Expression, slot: str, replaced: Token) -> str | None:
    with suppress(Refusal):
        return " ".join(word.form for word in realise(expression, slot, replaced))
    return None
