"""Decide what happens to each hard word of a tagged sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Protocol

from rals_cli.analysis.sentence import Token
from rals_cli.grammar.adjectives import AdjectiveUse
from rals_cli.grammar.invariables import InvariableUse
from rals_cli.grammar.nouns import NounUse
from rals_cli.grammar.plan import Plan, Site
from rals_cli.grammar.refusal import Refusal
from rals_cli.grammar.repetition import check_repetition
from rals_cli.grammar.verbs import VerbUse
from rals_cli.protect.definitions import is_defined
from rals_cli.protect.foreign import is_foreign
from rals_cli.protect.names import name_reason
from rals_cli.protect.neighbours import check_neighbours, check_no_new_phrase
from rals_cli.table.entries import LEVEL_FLOORS, Entry, Frame, Option, Row
from rals_cli.vocabulary import Match, Vocabulary


class Use(Protocol):
    """A word read as one part of speech in its sentence."""

    is_plausible: bool

    def fits(self, frame: Frame) -> bool: ...

    def plan(self, option: Option, frame: Frame) -> Plan: ...


@dataclass
class Candidate:
    """A hard word or phrase, with each entry that the sentence lets it be."""

    first: Token
    last: Token
    matches: list[Match]
    complexity: float
    # Why it was left alone.
    reason: str | None = None
    # The sentence's replaceable entries, each with its first and last token.
    neighbours: Sequence[tuple[Entry, Token, Token]] = ()
    start: int = field(init=False)
    end: int = field(init=False)

    def __post_init__(self) -> None:
        self.start, self.end = self.first.start, self.last.end

    @property
    def is_replaceable(self) -> bool:
        return any(match.entry.replaceable for match in self.matches)

    @property
    def has_listed_sense(self) -> bool:
        """Whether the cues select a sense that is worth reporting: a hard one, or one with a simpler word."""
        return any(
            row.options or match.entry.floor > LEVEL_FLOORS[1]
            for match in self.matches
            if (row := match.entry.selected_row(self.first, self.last))
        )


@dataclass(frozen=True)
class Substituter:
    vocabulary: Vocabulary
    min_confidence: float

    def candidates(self, matches: Sequence[Match]) -> list[Candidate]:
        """Hardest first, so that a lower threshold only adds edits after the same ones."""
        by_span: dict[tuple[Token, Token], list[Match]] = {}
        for match in matches:
            if self._use(match.site, match.entry).is_plausible:
                by_span.setdefault((match.site.first, match.site.last), []).append(match)
        listed = [
            (match.entry, *span) for span in by_span for match in by_span[span] if match.entry.replaceable
        ]
        found = [
            Candidate(first, last, group, max(map(self.vocabulary.complexity_of, group)), neighbours=listed)
            for (first, last), group in by_span.items()
        ]
        for outer in found:
            # A phrase goes before the words in it.
            if outer.first is not outer.last:
                for other in found:
                    if outer.start <= other.start and other.end <= outer.end and other.is_replaceable:
                        outer.complexity = max(outer.complexity, other.complexity)
        return sorted(
            found,
            key=lambda candidate: (-candidate.complexity, candidate.start - candidate.end, candidate.start),
        )

    def substitute(self, candidate: Candidate, defined: frozenset[str]) -> None:
        """Replace it, or record the reason. May raise TreeNeeded, and then has changed nothing."""
        try:
            self._substitute(candidate, defined)
        except Refusal as refusal:
            candidate.reason = str(refusal)

    def _substitute(self, candidate: Candidate, defined: frozenset[str]) -> None:
        reason = "none of its listed senses fits here"
        for match in candidate.matches:
            site = match.current_site()
            if site is None:
                return
            use = self._use(site, match.entry)
            row = (
                next(
                    (
                        row
                        for row in match.entry.rows
                        if row.selects(site.first, site.last) and use.fits(row.frame)
                    ),
                    None,
                )
                if use.is_plausible
                else None
            )
            if row is None:
                continue
            try:
                if not row.options:
                    raise Refusal("no safe simpler word")
                self._check_protections(site, match.entry, row, defined)
                self._apply(candidate, match.entry, row, site, use)
            except Refusal:
                # A phrase that stays, stays whole.
                for token in site.tokens() if site.first is not site.last else ():
                    token.settled = True
                raise
            return
        if candidate.first is candidate.last:
            raise Refusal(reason)

    def _check_protections(self, site: Site, entry: Entry, row: Row, defined: frozenset[str]) -> None:
        first, head, last, _ = site
        if reason := name_reason(first, last):
            raise Refusal(reason)
        if is_foreign(head):
            raise Refusal("in another language")
        # The noun that a row asks for tells "prezenta lege" from "prezența".
        is_cued = entry.expression.pos == "adj" and bool(row.when)
        if (
            head.sentence.no_diacritics
            and not is_cued
            and self.vocabulary.is_ambiguous_bare(head.bare, entry)
        ):
            raise Refusal("ambiguous without diacritics")
        if self.vocabulary.is_kept(first, last):
            raise Refusal("on your list to keep")
        if entry.source != "glossary":
            if self.vocabulary.table.in_fixed_term(first, last):
                raise Refusal("part of a fixed term")
            if entry.expression.pos in ("noun", "adj") and is_defined(first, last, defined):
                raise Refusal("a term that the text defines")

    def _apply(self, candidate: Candidate, entry: Entry, row: Row, site: Site, use: Use) -> None:
        plans: list[tuple[Plan, float]] = []
        refusals = []
        for option in islice(row.options, 5):
            try:
                confidence = self.vocabulary.confidence(entry, option, site.head)
                if confidence < self.min_confidence:
                    raise Refusal("not confident enough of any replacement")
                plan = use.plan(option, row.frame)
                plan.check_editable()
                check_repetition(plan, entry)
                if entry.source != "glossary":
                    check_neighbours(plan, candidate.neighbours)
                    check_no_new_phrase(plan, self.vocabulary.readings)
                plans.append((plan, confidence))
            except Refusal as refusal:
                refusals.append(str(refusal))
        if not plans:
            raise Refusal(refusals[0])
        (chosen, confidence), *others = plans
        alternatives = tuple(plan.text for plan, _ in others if plan.same_repairs(chosen))
        record = chosen.commit()
        record.complexity, record.confidence, record.source = candidate.complexity, confidence, entry.source
        record.alternatives = alternatives
        site.head.replaced_lemma = entry.expression.lemma

    def _use(self, site: Site, entry: Entry) -> Use:
        if entry.expression.pos == "verb":
            return VerbUse(site, self.vocabulary.verb_of_action)
        if entry.expression.pos == "noun":
            return NounUse(site, entry.expression)
        if entry.expression.pos == "adj":
            return AdjectiveUse(site)
        return InvariableUse(site, entry.expression)
