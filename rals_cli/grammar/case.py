"""Move the phrase after a preposition or a verb between the accusative and the genitive or dative."""

import re
from itertools import islice

from rals_cli.analysis.sentence import Token
from rals_cli.grammar.closed_class import PRONOUNS, is_genitive_article
from rals_cli.grammar.declension import declension, decline, may_agree
from rals_cli.grammar.noun_phrase import (
    COORDINATORS,
    earlier_nouns,
    is_in_prepositional_phrase,
    is_unmodified,
    looks_like_adjective,
    noun_opened_by,
    opens_genitive,
    opens_noun_phrase,
    phrase_end,
    postmodifiers,
    premodifiers,
)
from rals_cli.grammar.open_class import full_spelling, genitive_of, nominative_of, without_article
from rals_cli.grammar.plan import Plan
from rals_cli.grammar.refusal import Refusal
from rals_cli.grammar.slots import FEATURES

# After any other preposition a noun that stands alone drops its article: "pentru semnare", but "cu semnarea".
KEEPS_ARTICLE = frozenset({"cu", "ca", "decât", ""})
_GENITIVE_ITEM = re.compile(
    r"\s*(?:\w{1,2}\)\s|[-–]\s)?(?:(?:a|al|ale)\s|[a-zăâîșț]+(?:ului|lor|[rt]ii|iei)\b)"
)


def to_accusative(plan: Plan, start: Token, preposition: str) -> None:
    """Recase the genitive that opens at `start`, now governed by `preposition`, or by a verb if that is empty."""
    if (found := PRONOUNS.find(start)) and noun_opened_by(start) is None:
        forms = {found[0][slot.replace("gen", "nom")] for slot in found[1] if slot.endswith("gen")}
        if len(forms) != 1 or not preposition or start.key in ("lui", "ei"):
            raise Refusal(f"cannot change the case of '{start.text}'")
        plan.change(start, forms.pop(), "case", **FEATURES["nom"])
        return
    nouns = _joined_nouns(start, oblique=True)
    # "pentru verificarea și semnarea actelor": the last noun's complement is shared.
    alone = is_unmodified(nouns[-1]) if preposition not in KEEPS_ARTICLE else False
    if alone is None:
        raise Refusal("it is unclear whether the next noun keeps its article")
    for noun in nouns:
        if is_genitive_article(noun.prev) and noun.prev is not plan.site.last:
            plan.remove(noun.prev, "case")
        _recase(plan, noun, "gen", "nom", drop_article=alone and not postmodifiers(noun))


def to_oblique(plan: Plan, start: Token) -> None:
    for noun in _joined_nouns(start, oblique=False):
        if not noun.is_definite and not premodifiers(noun, False):
            raise Refusal(f"'{noun.text}' has no article to show its case")
        _recase(plan, noun, "nom", "gen", drop_article=False)


def drop_article_if_alone(plan: Plan, start: Token, preposition: str) -> None:
    """A noun that a new preposition governs may have to lose its article."""
    if (
        preposition not in KEEPS_ARTICLE
        and start.pos == "NOUN"
        and start.is_definite
        and start.key != "următoarele"
    ):
        alone = is_unmodified(start)
        if alone is None or (alone and start.next.bare in COORDINATORS):
            raise Refusal("it is unclear whether the next noun keeps its article")
        if alone:
            _recase(plan, start, "nom", "nom", drop_article=True)


def _joined_nouns(start: Token, oblique: bool) -> list[Token]:
    """The noun that opens at `start` and those listed straight after it. Refuses if a later one may be joined too."""
    noun = noun_opened_by(start)
    if noun is None or noun.pos != "NOUN" or (noun.locked and not noun.change):
        raise Refusal("cannot change the case of what follows")
    nouns = [noun]
    while True:
        link = phrase_end(nouns[-1]).next
        joined = link.next.next if oblique and is_genitive_article(link.next) else link.next
        if (
            not (link.bare in COORDINATORS or link.key == ",")
            or joined.pos != "NOUN"
            or not joined.is_definite
        ):
            break
        if opens_genitive(joined) != oblique or (link.key == "," and not oblique):
            break
        nouns.append(joined)
    for token in islice(nouns[-1].following(), 80):
        if token.is_main_verb:
            break
        if (token.bare in COORDINATORS or token.key in (",", "/")) and _may_be_joined(token, oblique):
            raise Refusal("a later word may share its case")
        if oblique and token.key == ";" and _GENITIVE_ITEM.match(token.sentence.sequel):
            raise Refusal("the next item of the list may share its case")
    return nouns


def _may_be_joined(link: Token, oblique: bool) -> bool:
    following = link.next.next if link.next.key in ("respectiv", "inclusiv", "mai") else link.next
    if oblique:
        return opens_genitive(following) or is_genitive_article(following)
    if link.key == "," and not any(token.bare in COORDINATORS for token in islice(link.following(), 6)):
        return False
    # A noun with no article is joined to another such: "de sănătate și securitate".
    return following.key in ("cu", "cel", "cea", "cei", "cele") or (
        opens_noun_phrase(following) and following.is_definite
    )


def _recase(plan: Plan, noun: Token, old: str, new: str, drop_article: bool) -> None:
    gender, number = noun.gender, noun.number
    before = premodifiers(noun, noun.is_definite)
    if any(token.key in ("unei", "acestei", "acelei", "oricărei", "fiecărei") for token in before):
        gender, number = "f", "sg"
    if not gender or not number:
        raise Refusal(f"cannot change the case of '{noun.text}'")
    agreement = f"{gender}.{number}"
    for token in before:
        if token.key == "unor":
            plan.remove(token, "case")
        elif declension(token):
            decline(plan, token, f"{agreement}.{old}", f"{agreement}.{new}", "case")
        elif token.is_modifier or (token.pos == "NUM" and token is before[-1]):
            raise Refusal(f"cannot change the case of '{token.text}'")
    _recase_noun(plan, noun, agreement, new, drop_article)
    if old != new:
        _recase_modifiers(plan, noun, agreement, old, new)


def _recase_noun(plan: Plan, noun: Token, agreement: str, case: str, drop_article: bool) -> None:
    gender, number = agreement.split(".")
    is_definite = noun.is_definite and not drop_article
    features = FEATURES[case] | FEATURES[number] | {"Definite": "Def" if is_definite else "Ind"}
    if noun.reinflect:
        plan.reinflect(noun, f"{number}.{case}" + ".def" * is_definite, "case", **features)
        return
    if not noun.is_definite and agreement != "f.sg":
        plan.change(noun, noun.key, "case", **features)
        return
    form: str | None = full_spelling(noun)
    assert form
    if not noun.is_definite:
        # A feminine changes even with no article, so go by way of the form that has one.
        form = _indefinite_feminine(form, case)
    elif case == "gen":
        form = genitive_of(form, gender, number)
    elif opens_genitive(noun):
        form = nominative_of(form, gender, number)
    form = form and (without_article(form) if drop_article and noun.is_definite else form)
    if not form:
        raise Refusal(f"cannot change the case of '{noun.text}'")
    plan.change(noun, form, "case", **features)


def _indefinite_feminine(form: str, case: str) -> str | None:
    if case == "nom":
        definite = nominative_of(form[:-1] + "ei" if form.endswith("ii") else form + "i", "f", "sg")
        return definite and without_article(definite)
    genitive = genitive_of(form[:-1] + "a" if form.endswith(("ă", "ie")) else form + "a", "f", "sg")
    return genitive and (genitive[:-2] + "i" if genitive.endswith("iei") else genitive[:-1])


def _recase_modifiers(plan: Plan, noun: Token, agreement: str, old: str, new: str) -> None:
    after = postmodifiers(noun)
    for token in after:
        if token.is_modifier and agreement != "f.sg":
            continue
        if declension(token) and (agreement == "f.sg" or may_agree(token, f"{agreement}.{old}")):
            decline(plan, token, f"{agreement}.{old}", f"{agreement}.{new}", "case")
        elif token.is_modifier and token.gender:
            raise Refusal(f"cannot change the case of '{token.text}'")
    if agreement != "f.sg":
        return
    end = [noun, *after][-1]
    if looks_like_adjective(end.next, f"f.sg.{old}"):
        raise Refusal(f"'{end.next.text}' may share its case")
    for token in islice(end.following(), 25):
        if not token.is_modifier or token.is_definite or not may_agree(token, f"f.sg.{old}"):
            continue
        nouns = [other for other in earlier_nouns(token) if other is noun or _may_own(other, old)]
        if noun in nouns and (
            nouns[0] is noun or (token.is_participle and is_in_prepositional_phrase(nouns[0]))
        ):
            raise Refusal(f"'{token.text}' may share its case")


def _may_own(noun: Token, case: str) -> bool:
    if case == "nom":
        return noun.gender == "f" and noun.number == "sg" and not noun.is_oblique
    return noun.gender == "f" and (noun.number == "pl" or noun.is_oblique)
