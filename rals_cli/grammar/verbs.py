"""Replace a verb, adding or removing the reflexive pronoun and the preposition that its frame needs."""

from collections.abc import Callable

from rals_cli.analysis.sentence import Token
from rals_cli.complexity.frequency import zipf
from rals_cli.edits import NewWord
from rals_cli.grammar.adjectives import check_degree
from rals_cli.grammar.case import to_accusative
from rals_cli.grammar.government import elide_final_preposition, exchange, governs
from rals_cli.grammar.noun_phrase import (
    COORDINATORS,
    DEGREE_WORDS,
    noun_opened_by,
    opens_genitive,
    opens_noun_phrase,
)
from rals_cli.grammar.plan import Plan, Site
from rals_cli.grammar.refusal import Refusal
from rals_cli.grammar.slots import form_in
from rals_cli.grammar.subject import subject_of
from rals_cli.grammar.verb_group import HAVE, VerbGroup
from rals_cli.grammar.verb_slot import choose_slot, plausible_slots
from rals_cli.table.entries import Expression, Frame, Option

_REFLEXIVES = {
    "se": {"3": "se s-", "1sg": "mă m-", "2sg": "te te-", "1pl": "ne ne-", "2pl": "vă v-"},
    "își": {"3": "își și-", "1sg": "îmi mi-", "2sg": "îți ți-", "1pl": "ne ne-", "2pl": "vă v-"},
}
_FULL_FORMS = {"n-": "nu", "m-": "mă", "v-": "vă", "te-": "te", "ne-": "ne", "le-": "le"}
_OPEN_A_PHRASE = DEGREE_WORDS | {"conform", "potrivit", "decat", "ca", "cat"}
_SUBJECTS = ("NOUN", "PROPN", "PRON", "ADJ", "DET")
_PARTICLES = ("înapoi", "afară", "jos", "deoparte")
_OBJECT_CLITICS = frozenset({"il", "l", "o"})


class VerbUse:
    """`verb_of` gives the verb behind an action noun, for frames with `+action`."""

    def __init__(self, site: Site, verb_of: Callable[[Token], Expression | None]) -> None:
        self.site = site
        self._verb_of = verb_of
        self.group = group = VerbGroup(site.head)
        self.slots = plausible_slots(group, site.slots)
        self.is_plausible = bool(self.slots)
        reflexive = group.reflexive(self.slots)
        self.pronoun: Token | None = reflexive[0] if reflexive else None
        self.reflexive = reflexive[1] if reflexive else ""
        self.is_passive = any("part." in slot for slot in self.slots) and not group.may_be_perfect
        # What follows the verb, and the same past any adverbs.
        self.after = self.complement = group.after if site.last is site.head else site.last.next
        while self.complement.pos == "ADV" and self.complement.bare not in _OPEN_A_PHRASE:
            self.complement = self.complement.next

    def fits(self, frame: Frame) -> bool:
        marks = frame.marks
        clitics = {clitic.bare.strip("-") for clitic in (*self.group.clitics, *self.group.enclitics)}
        is_passive_se = self.reflexive == "se" and bool(clitics & {"se", "s"})
        if frame.reflexive and frame.reflexive != self.reflexive:
            return False
        if "part" in marks and not self.is_passive:
            return False
        if "intr" in marks and (self.reflexive or self.is_passive or clitics & _OBJECT_CLITICS):
            return False
        if "intr" in marks and not frame.governs and self._has_object():
            return False
        if "tr" in marks and self.reflexive == "se" and not is_passive_se:
            return False
        if "act" in marks and (self.reflexive or self.is_passive):
            return False
        if "obj" in marks and not (self.is_passive or is_passive_se or opens_noun_phrase(self.complement)):
            return False
        if frame.governs == "dat" and clitics & {"ii", "i", "le", "li", "imi", "mi", "iti", "ti"}:
            return True
        return governs(self.after, frame.governs) or governs(self.complement, frame.governs)

    def plan(self, option: Option, frame: Frame) -> Plan:
        if option.expression is None:
            return self._plan_action(frame)
        expression, new = option.expression, option.frame
        plan = self._substitute(self.site, expression, takes_object="tr" in frame.marks and not frame.governs)
        if new != frame:
            if (self.is_passive or (self.reflexive and not frame.reflexive)) and "tr" not in new.marks:
                raise Refusal(f"'{expression.lemma}' has no passive")
            self._exchange_reflexive(plan, frame.reflexive, new.reflexive)
            if frame.governs != new.governs:
                self._exchange_complement(plan, frame, new)
        elide_final_preposition(plan)
        return plan

    def _substitute(self, site: Site, expression: Expression, takes_object: bool) -> Plan:
        head = site.head
        slot = choose_slot(self.group, {slot: form_in(expression, slot) for slot in self.slots}, takes_object)
        is_phrase = len(expression.pieces) > 1
        if is_phrase and (
            slot.startswith("ne") or (self.group.enclitics and not _ends_in_adverb(expression))
        ):
            raise Refusal("a joined pronoun or prefix would split the replacement")
        if self.is_passive:
            check_degree(head, expression)
            if slot.startswith("ne.") and not _is_in_use(form_in(expression, slot)):
                raise Refusal(f"'{expression.lemma}' is not used with 'ne-'")
        if self.group.enclitics and slot.startswith("imp.2sg") and self.group.enclitics[0].key == "-o":
            raise Refusal("a pronoun is joined to it")
        plan = Plan(site)
        plan.substitute(expression, slot)
        if is_phrase and self.group.enclitics:
            # "restituindu-i-o" → "dându-i-o înapoi"
            verb, adverb = plan.words
            plan.words = (verb,)
            plan.insert(adverb._replace(upos="ADV", deprel="advmod"), self.group.after, "continuation")
        _undo_elision(plan, head.prev)
        return plan

    def _exchange_reflexive(self, plan: Plan, old: str, new: str) -> None:
        group = self.group
        if old == new:
            return
        if len(group.clitics) + len(group.enclitics) > bool(old):
            raise Refusal("another pronoun goes with it")
        if self.pronoun and old:
            if self.pronoun.key.startswith("-") and self.pronoun in group.enclitics:
                plan.words = (
                    plan.words[0]._replace(form=plan.words[0].form.removesuffix("u")),
                    *plan.words[1:],
                )
            plan.remove(self.pronoun, "clitic")
        if new:
            if any(slot.startswith("imp.") for slot in self.slots) and group.marker.pos not in _SUBJECTS:
                raise Refusal("it may be a command, which takes its pronoun after it")
            persons = {group.person(slot) for slot in self.slots if not slot.startswith("imp.")}
            person = "3" if "3" in persons else persons.pop() if len(persons) == 1 else ""
            if person not in _REFLEXIVES[new] or old or group.opening.prev.key == "n-":
                raise Refusal("cannot tell which reflexive pronoun it needs")
            leans = group.opening.key in HAVE or group.opening.bare in ("ar", "as")
            if (
                new == "își"
                and not leans
                and (group.is_subjunctive or group.marker.key == "a")
                and not group.is_negated
            ):
                form = "-" + _REFLEXIVES[new][person].split()[1][:-1]
            else:
                form = _REFLEXIVES[new][person].split()[leans]
            plan.insert(NewWord(form, "sine", "PRON", "Reflex=Yes", "expl:pv"), group.opening, "clitic")

    def _exchange_complement(self, plan: Plan, old: Frame, new: Frame) -> None:
        has_object = "tr" in old.marks and not old.governs
        if not old.governs and not has_object:
            return
        if self.is_passive or (has_object and (self.group.clitics or self.group.enclitics)):
            raise Refusal("its object is not next to it")
        following = self.after if governs(self.after, old.governs or "acc") else self.complement
        if not governs(following, old.governs or "acc"):
            raise Refusal("its object is not next to it")
        noun = noun_opened_by(following)
        if has_object and (noun is None or not self._is_object(noun)):
            raise Refusal("the noun after it may be its subject")
        if has_object and new.governs and noun and noun.children("conj"):
            raise Refusal("a later object would need the preposition too")
        if self.group.marker.bare in COORDINATORS and self.group.marker.prev.pos == "VERB":
            raise Refusal("it shares its object with another verb")
        exchange(plan, following, old.governs, new.governs)

    def _has_object(self) -> bool:
        noun = noun_opened_by(self.complement) if opens_noun_phrase(self.complement) else None
        return noun is not None and noun.dep == "obj"

    def _is_object(self, noun: Token) -> bool:
        if noun.dep == "obj":
            return True
        verb = self.site.head
        subject = subject_of(verb)
        return subject is not None and subject.start < verb.start and not verb.children("obj", "ccomp")

    def _plan_action(self, frame: Frame) -> Plan:
        """ "a proceda la verificarea actelor" → "a verifica actele" """
        noun = self.after.next if frame.governs else self.after
        verb = self._verb_of(noun) if noun.pos == "NOUN" and not noun.change else None
        if verb is None or self.is_passive or self.group.enclitics:
            raise Refusal("no action noun follows it")
        if not opens_genitive(noun.next) and noun.next.is_word:
            raise Refusal("the action noun has more than an object after it")
        links = (token for token in noun.following() if token.bare in COORDINATORS or token.key == ",")
        if any(link.next.key == "la" or link.next.key.endswith("rea") for link in links):
            raise Refusal("another action may depend on it")
        target = noun_opened_by(noun.next)
        if self.reflexive and target and target.number != "sg":
            raise Refusal("the verb would have to agree with its new subject")
        if target and target.gender == "m" and target.number == "pl":
            raise Refusal("a person as object may need 'pe'")
        site = self.site._replace(last=noun)
        if self.reflexive:
            self.slots = tuple(slot for slot in self.slots if not slot.endswith("3pl"))
        plan = self._substitute(site, verb, takes_object=False)
        if opens_genitive(noun.next):
            to_accusative(plan, noun.next, "")
        return plan


def _ends_in_adverb(expression: Expression) -> bool:
    return expression.head_index == 0 and expression.pieces[1:] in [(word,) for word in _PARTICLES]


def _undo_elision(plan: Plan, before: Token) -> None:
    """A word that leant on the old verb's vowel stands alone again: "n-achită" → "nu plătește"."""
    if before.key.endswith("-") and before.is_word:
        if before.key not in _FULL_FORMS or before.prev.key.endswith("-"):
            raise Refusal("a word is joined to it")
        plan.change(before, _FULL_FORMS[before.key], "clitic")


def _is_in_use(form: str | None) -> bool:
    return form is not None and zipf(form) >= 2.5
