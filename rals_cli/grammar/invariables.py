"""Replace an adverb, a preposition or a conjunction, of one word or several."""

from rals_cli.grammar.adjectives import check_degree
from rals_cli.grammar.case import KEEPS_ARTICLE, drop_article_if_alone
from rals_cli.grammar.government import elide_final_preposition, exchange, governs
from rals_cli.grammar.noun_phrase import is_adverb_of_participle, opens_genitive
from rals_cli.grammar.plan import Plan, Site
from rals_cli.grammar.refusal import Refusal
from rals_cli.grammar.slots import PREPOSITIONS
from rals_cli.grammar.verb_group import VerbGroup
from rals_cli.table.entries import Expression, Frame, Option


class InvariableUse:
    def __init__(self, site: Site, expression: Expression) -> None:
        self.site = site
        first, head, last, _ = site
        self.is_adverb = expression.pos == "adv"
        if first is not last:
            self.is_plausible = True
        elif self.is_adverb:
            # "ulterior semnării" is a preposition.
            is_adverb = (
                head.pos == "ADV"
                or is_adverb_of_participle(head)
                or (
                    head.pos == "ADJ"
                    and VerbGroup(head.prev).is_perfect
                    and head.prev.pos == "VERB"
                    and head.next.pos != "NOUN"
                )
            )
            self.is_plausible = is_adverb and not opens_genitive(head.next) and head.prev.key != "mod"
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
        elide_final_preposition(plan)
        return plan
