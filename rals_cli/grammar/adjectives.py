"""Replace an adjective."""

from collections.abc import Iterator
from itertools import islice

from rals_cli.analysis.sentence import Token
from rals_cli.grammar.government import check_later_complements, exchange, governs
from rals_cli.grammar.noun_phrase import (
    COORDINATORS,
    DEGREE_WORDS,
    earlier_nouns,
    follows_masculine_singular,
    is_adverb_of_participle,
    postmodifiers,
    premodifiers,
    shows_oblique,
)
from rals_cli.grammar.plan import Plan, Site
from rals_cli.grammar.refusal import Refusal
from rals_cli.grammar.slots import PREPOSITIONS, form_in
from rals_cli.grammar.subject import is_bare_nominative, subject_of
from rals_cli.grammar.verb_group import VerbGroup, is_linking_verb
from rals_cli.table.entries import Expression, Frame, Option

_DEGREE_BEFORE_DE = frozenset("atat asa extrem destul deosebit cat fel suficient oricat incredibil".split())
_INTENSIFIERS = frozenset("relativ absolut total complet putin destul deloc aproape strict".split())


def _has_degree(first: Token) -> bool:
    before = first.prev
    return before.bare in DEGREE_WORDS | _INTENSIFIERS or (
        before.key == "de" and before.prev.bare in _DEGREE_BEFORE_DE
    )


def check_degree(first: Token, expression: Expression) -> None:
    words = [piece for piece in expression.pieces if not isinstance(piece, str)]
    takes_none = expression.lemma.split()[0] in DEGREE_WORDS | PREPOSITIONS or any(
        "nodegree" in word.labels for word in words
    )
    if _has_degree(first) and (takes_none or (not words and len(expression.pieces) > 1)):
        raise Refusal(f"'{expression.lemma}' cannot follow '{first.prev.text}'")


class AdjectiveUse:
    def __init__(self, site: Site) -> None:
        self.site = site
        first, head, last, _ = site
        group = VerbGroup(first)
        self.is_predicate = group.has_copula or (_has_degree(first) and VerbGroup(first.prev).has_copula)
        noun = next(earlier_nouns(first), None)
        self.noun_before = noun if noun and head in postmodifiers(noun) else None
        following = next((token for token in islice(last.following(), 4) if token.pos == "NOUN"), None)
        precedes = following and not following.is_definite and head in premodifiers(following, False)
        self.noun_after = following if precedes and not self.noun_before else None
        # A participle with an agent, or in a compound tense, is a verb.
        is_verb = head.is_participle and (
            group.is_perfect or group.may_be_perfect or last.next.next.bare == "catre"
        )
        is_verb = is_verb or (group.clitics != [] and not group.has_copula and first.prev.pos != "DET")
        # With no noun of its own, "două cotidiene" is a noun itself.
        is_noun = not (self.noun_before or self.noun_after or self.is_predicate) and (
            head.is_definite or (first.prev.pos in ("NUM", "DET", "ADP") and not _has_degree(first))
        )
        # A masculine that ends the clause after "a fi" is often tagged as the adverb.
        is_adjective = head.is_modifier or (head.pos == "ADV" and self.is_predicate and not last.next.is_word)
        self.is_plausible = is_adjective and not (is_verb or is_noun or self._may_be_adverb())

    def _may_be_adverb(self) -> bool:
        """As in "va fi menționat distinct" and "boli potențial mortale"."""
        _, head, last, slots = self.site
        if is_adverb_of_participle(head):
            return True
        if "m.sg.nom" not in slots or self.noun_after:
            return False
        if self.noun_before:
            return not follows_masculine_singular(head)
        return last.next.is_modifier or not (self.is_predicate or is_linking_verb(self.site.first.prev))

    def fits(self, frame: Frame) -> bool:
        if "attr" in frame.marks and not (self.noun_before or self.noun_after):
            return False
        return ("pred" not in frame.marks or self.is_predicate) and governs(
            self.site.last.next, frame.governs
        )

    def plan(self, option: Option, frame: Frame) -> Plan:
        expression = option.expression
        assert expression
        check_degree(self.site.first, expression)
        self._check_place(expression)
        plan = Plan(self.site)
        plan.substitute(expression, self._slot(expression) if expression.head else "base")
        exchange(plan, self.site.last.next, frame.governs, option.frame.governs)
        check_later_complements(plan)
        return plan

    def _check_place(self, expression: Expression) -> None:
        first, _, last, slots = self.site
        word = expression.head
        has_article = all(slot.endswith(".def") for slot in slots)
        if self.noun_after or has_article:
            is_short = len(expression.pieces) == 1 or (expression.pieces[0] == "foarte" and not has_article)
            if word is None or "post" in word.labels or not is_short:
                raise Refusal(f"'{expression.lemma}' cannot stand before its noun")
        if word is None:
            is_joined = (
                first.prev.bare in COORDINATORS
                or first.prev.key == ","
                or ((last.next.bare in COORDINATORS or last.next.key == ",") and last.next.next.is_modifier)
            )
            if (
                is_joined
                or first.prev.bare in ("mod", "cel", "cea", "cei", "cele")
                or not (self.noun_before or self.is_predicate)
            ):
                raise Refusal(f"'{expression.lemma}' does not fit where an adjective must stand")

    def _slot(self, expression: Expression) -> str:
        head, slots = self.site.head, self.site.slots
        if len({slot.endswith(".def") for slot in slots}) > 1:
            has_article = bool(self.noun_after) and head.is_definite
            slots = tuple(slot for slot in slots if slot.endswith(".def") == has_article)
        noun = self.noun_before or self.noun_after
        if noun is None and len({form_in(expression, slot) for slot in slots}) > 1:
            noun = subject_of(head) if self.is_predicate else None
        agreeing = [slot for slot in slots if noun and slot.startswith(_agreement(noun))] or list(slots)
        if self.noun_before:
            # It may belong to any noun of the phrase: "recomandările Comisiei privitoare la".
            others = tuple(map(_agreement, _governors(self.noun_before)))
            agreeing += [slot for slot in slots if slot.startswith(others)]
        if len({form_in(expression, slot) for slot in agreeing}) > 1:
            raise Refusal("its gender or number is unclear")
        return agreeing[0]


def _agreement(noun: Token) -> str:
    return f"{noun.gender}.{noun.number}.{'gen' if shows_oblique(noun) else 'nom'}"


def _governors(noun: Token) -> Iterator[Token]:
    """The nouns before `noun`, for as long as each one hangs on the one before."""
    for earlier in islice(earlier_nouns(noun), 3):
        if is_bare_nominative(noun) and noun.pos == "NOUN":
            return
        yield earlier
        noun = earlier
