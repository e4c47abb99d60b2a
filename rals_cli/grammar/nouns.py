"""Replace a noun."""

from rals_cli.analysis.sentence import Token
from rals_cli.edits import NewWord
from rals_cli.grammar.case import KEEPS_ARTICLE
from rals_cli.grammar.closed_class import GENITIVE_ARTICLE, POSSESSIVES, PRONOUNS, is_genitive_article
from rals_cli.grammar.declension import declension, may_agree
from rals_cli.grammar.gender import GenderChange
from rals_cli.grammar.government import check_later_complements, exchange, governs
from rals_cli.grammar.noun_phrase import (
    COORDINATORS,
    is_unmodified,
    marks_oblique,
    opens_genitive,
    phrase_start,
    postmodifiers,
    premodifiers,
)
from rals_cli.grammar.plan import Plan, Site
from rals_cli.grammar.refusal import Refusal
from rals_cli.grammar.slots import agreeing_gender
from rals_cli.table.entries import Expression, Frame, Option

_ONE_OF_MANY = {
    "m.sg": ("unul", "altul", "niciunul", "vreunul", "primul", "ultimul", "celălalt"),
    "f.sg": ("una", "alta", "niciuna", "vreuna", "prima", "ultima", "cealaltă"),
}


class NounUse:
    def __init__(self, site: Site, expression: Expression) -> None:
        assert expression.head
        self.site = site
        self.gender = expression.head.gender
        self.is_plausible = site.head.pos == "NOUN" and not _follows_as_adjective(site.first)

    def fits(self, frame: Frame) -> bool:
        numbers = frame.marks & {"sg", "pl"}
        return (not numbers or self._slot()[:2] in numbers) and governs(self.site.last.next, frame.governs)

    def plan(self, option: Option, frame: Frame) -> Plan:
        expression = option.expression
        assert expression and expression.head
        first, head, last, _ = self.site
        slot = self._slot()
        number, case = slot.split(".")[:2]
        if last.next.key.startswith("-") and last.next.is_word:
            raise Refusal("a pronoun is joined to it")
        plan = Plan(self.site)
        plan.substitute(expression, self._slot_for(expression, slot))
        old, new = (
            f"{agreeing_gender(gender, number)}.{number}" for gender in (self.gender, expression.head.gender)
        )
        if old != new:
            GenderChange(plan, first, head, last, old, new, case, slot.endswith(".def")).repair()
        if self.gender != expression.head.gender:
            self._repair_groups(plan, slot, expression.head.gender)
        if slot.endswith(".def"):
            self._repair_genitive_article(plan, expression, new)
        exchange(plan, last.next, frame.governs, option.frame.governs)
        check_later_complements(plan)
        return plan

    def _slot(self) -> str:
        first, head, _, slots = self.site
        before = premodifiers(first, is_definite=False)
        has_determiner = any(token.pos in ("DET", "NUM") or token.is_definite for token in before)
        if len({slot.endswith(".def") for slot in slots}) > 1:
            is_definite = head.is_definite and not (has_determiner and before[0].bare[:2] != "to")
            slots = tuple(slot for slot in slots if slot.endswith(".def") == is_definite)
        # The form may be another noun's ("profeții"), or be typed without its diacritic ("o catastrofa").
        has_article = slots[0].endswith(".def")
        other_gender = head.gender not in {"", *(agreeing_gender(self.gender, slot[:2]) for slot in slots)}
        is_indefinite = any(token.key in ("o", "un") and token.pos == "DET" for token in before)
        if (has_article and is_indefinite) or (other_gender and has_article != head.is_definite):
            raise Refusal("it may be another word")
        if has_article:
            return min(slots, key=lambda slot: slot[:2] != head.number)
        case = "gen" if any(map(marks_oblique, before)) else "nom"
        fitting = [slot for slot in slots if slot.endswith(case)]
        for token in before:
            if len(fitting) > 1 and declension(token):
                fitting = [
                    slot
                    for slot in fitting
                    if may_agree(token, f"{agreeing_gender(self.gender, slot[:2])}.{slot}")
                ]
        if len(fitting) > 1:
            fitting = [slot for slot in fitting if slot[:2] == head.number]
        if len(fitting) != 1 or (case == "nom" and not before and _may_share_determiner(first)):
            raise Refusal("its number or case is unclear")
        return fitting[0]

    def _slot_for(self, expression: Expression, slot: str) -> str:
        """After a preposition the article comes and goes with a modifier: "în unitatea sanitară", "în spital"."""
        first, head, last, _ = self.site
        was_modified, is_modified = head is not last, expression.head_index < len(expression.pieces) - 1
        preposition = first.prev
        if (
            was_modified == is_modified
            or preposition.pos != "ADP"
            or preposition.key in KEEPS_ARTICLE
            or "gen" in slot
        ):
            return slot
        alone = is_unmodified(last)
        if alone is None and last.next.key == "din":
            alone = False
        if alone is False or (is_modified and preposition.bare in ("de", "fara")):
            return slot
        if alone is None or is_modified:
            raise Refusal("it is unclear whether it takes an article")
        return slot.removesuffix(".def")

    def _repair_genitive_article(self, plan: Plan, expression: Expression, agreement: str) -> None:
        """A genitive needs "al" unless it touches the article: "cardiopatia mamei", "boala de inimă a mamei"."""
        _, head, last, _ = self.site
        following = last.next
        touched, touches = head is last, expression.head_index == len(expression.pieces) - 1
        if touched and not touches:
            if POSSESSIVES.find(following) or following.key in ("ei", "lui", "lor"):
                raise Refusal(f"'{following.text}' must touch its noun")
            if opens_genitive(following):
                plan.insert(
                    NewWord(GENITIVE_ARTICLE[agreement], "al", "DET", deprel="det"), following, "agreement"
                )
            elif following in postmodifiers(last) and PRONOUNS.find(following):
                raise Refusal(f"'{following.text}' must touch its noun")
        elif touches and not touched and is_genitive_article(following):
            if not (
                (opens_genitive(following.next) and plan.site.first.prev.pos != "ADP")
                or following in plan.changes
            ):
                raise Refusal(f"'{following.text}' may belong to another noun")
            plan.remove(following, "agreement")

    def _repair_groups(self, plan: Plan, slot: str, new_gender: str) -> None:
        """A noun's gender also shows in the other number: "unul dintre edificii", "medicul și bolnavul sunt buni"."""
        first, head, last, _ = self.site
        other = "sg" if slot.startswith("pl") else "pl"
        old, new = (f"{agreeing_gender(gender, other)}.{other}" for gender in (self.gender, new_gender))
        link = phrase_start(first if first is not head else head).prev
        if other == "sg" and link.key in ("dintre", "din") and link.prev.pos in ("PRON", "NUM", "ADJ", "DET"):
            self._repair_partitive(plan, link.prev, new_gender)
        for token in last.following() if other == "sg" and old != new else ():
            if token.key in _ONE_OF_MANY[old] and token.next.pos != "NOUN":
                raise Refusal(f"'{token.text}' may stand for one of them")
        is_joined = link.bare in COORDINATORS or [last, *postmodifiers(last)][-1].next.bare in COORDINATORS
        if old != new and other == "pl" and is_joined and _has_loose_plural(last, old):
            raise Refusal("a plural may agree with it and the noun that it is joined to")

    def _repair_partitive(self, plan: Plan, part: Token, new_gender: str) -> None:
        found = declension(part)
        for number in ("sg", "pl"):
            old, new = (f"{agreeing_gender(gender, number)}.{number}" for gender in (self.gender, new_gender))
            slots = [slot for slot in found[1] if slot.startswith(old)] if found else []
            if not found or old == new or not slots or found[0][slots[0]] == found[0].get(new + slots[0][4:]):
                continue
            others = (
                token for token in part.sentence.edge.following() if token is not part and token.is_modifier
            )
            if part.pos == "ADJ" or any(
                may_agree(token, old) and token.prev.pos in ("AUX", "ADV") for token in others
            ):
                raise Refusal(f"'{part.text}' and more agree with it")
            plan.change(part, found[0][new + slots[0][4:]], "agreement")


def _follows_as_adjective(token: Token) -> bool:
    """As in "satele componente"."""
    noun = token.prev
    agrees = (noun.gender, noun.number) == (token.gender, token.number)
    return noun.pos == "NOUN" and agrees and not token.is_definite and not token.sentence.is_title


def _has_loose_plural(last: Token, agreement: str) -> bool:
    """Whether a later word shows `agreement` without a plural noun of its own beside it."""
    plurals = [token for token in last.following() if token.pos == "NOUN" and token.number == "pl"]
    owned = {
        word for noun in plurals for word in (*premodifiers(noun, noun.is_definite), *postmodifiers(noun))
    }
    return any(may_agree(token, agreement) and token not in owned for token in last.following())


def _may_share_determiner(first: Token) -> bool:
    """In "unei erori sau omisiuni" the second noun is a singular genitive, though it looks like a plural."""
    link = first.prev
    if link.bare not in COORDINATORS and link.key not in (",", "/"):
        return False
    for token, _ in zip(link.preceding(), range(10), strict=False):
        if token.pos in ("ADP", "VERB", "AUX") and token.key != "de":
            break
        if token.pos == "DET" and marks_oblique(token):
            return token.number != "pl"
    return False
