"""Replace an adverb, a preposition or a conjunction, of one word or several."""

from rals_cli.analysis.sentence import Token
from rals_cli.grammar.adjectives import check_degree
from rals_cli.grammar.case import KEEPS_ARTICLE, drop_article_if_alone
from rals_cli.grammar.government import check_later_complements, elide_final_preposition, exchange, governs
from rals_cli.grammar.noun_phrase import (
    DEGREE_WORDS,
    follows_masculine_singular,
    is_adverb_of_participle,
    opens_genitive,
)
from rals_cli.grammar.open_class import adjective_paradigm
from rals_cli.grammar.plan import Plan, Site
from rals_cli.grammar.refusal import Refusal
from rals_cli.grammar.slots import PREPOSITIONS
from rals_cli.grammar.verb_group import VerbGroup, is_linking_verb
from rals_cli.table.entries import Expression, Frame, Option

_LINKS = DEGREE_WORDS | {"si", "cel"}


class InvariableUse:
    def __init__(self, site: Site, expression: Expression) -> None:
        self.site = site
        first, head, last, _ = site
        self.is_adverb = expression.pos == "adv"
        if first is not last:
            self.is_plausible = True
        elif self.is_adverb:
            # "ulterior semnării" is a preposition.
            self.is_plausible = _is_adverb(head) and not opens_genitive(head.next) and head.prev.key != "mod"
        else:
            self.is_plausible = head.pos not in ("NOUN", "PROPN", "ADJ") or (
                head.pos == "ADJ" and not head.prev.is_nominal
            )

    def fits(self, frame: Frame) -> bool:
        return governs(self.site.last.next, frame.governs)

    def plan(self, option: Option, frame: Frame) -> Plan:
        assert option.expression
        first, _, last, _ = self.site
        if self.is_adverb:
            check_degree(first, option.expression)
        plan = Plan(self.site)
        plan.substitute(option.expression, "base")
        if first.prev.pos == "ADP" and plan.words[0].form in PREPOSITIONS and plan.words[0].form != first.key:
            raise Refusal(f"'{option.expression.lemma}' cannot follow '{first.prev.text}'")
        exchange(plan, last.next, frame.governs, option.frame.governs)
        final = plan.words[-1].form
        kept_article = last.key in KEEPS_ARTICLE or last.key not in PREPOSITIONS
        if not self.is_adverb and not frame.governs and final in PREPOSITIONS and kept_article:
            drop_article_if_alone(plan, last.next, final)  # "privind sănătatea" → "despre sănătate"
        check_later_complements(plan)
        elide_final_preposition(plan)
        return plan


def _is_adverb(token: Token) -> bool:
    """Most adverbs are spelled as a masculine adjective, so the words before decide as much as the tag."""
    if is_adverb_of_participle(token):
        return True
    if token.pos not in ("ADV", "ADJ") or (token.pos == "ADJ" and token.next.pos == "NOUN"):
        return False
    if (adjective_paradigm(token.key) or {}).get("m.sg.nom") != token.key or token.next.is_modifier:
        return token.pos == "ADV"
    before = next((word for word in token.preceding() if word.bare not in _LINKS), token.sentence.edge)
    if before.pos in ("NOUN", "ADJ", "DET"):
        return not follows_masculine_singular(token) and (token.pos == "ADV" or before.pos == "NOUN")
    if is_linking_verb(before) and not token.next.is_word:
        return False
    return token.pos == "ADV" or (before.pos == "VERB" and (before.is_finite or VerbGroup(before).is_perfect))
