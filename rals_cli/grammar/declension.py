"""Put a word that agrees with a noun into another gender or case."""

from rals_cli.analysis.sentence import Token
from rals_cli.edits import EditKind
from rals_cli.grammar.closed_class import (
    DETERMINERS,
    GENITIVE_ARTICLES,
    ORDINALS,
    POSSESSIVES,
    PRONOUNS,
    Paradigm,
    is_genitive_article,
    is_spelled,
)
from rals_cli.grammar.open_class import adjective_paradigm, full_spelling
from rals_cli.grammar.plan import Plan, spell
from rals_cli.grammar.refusal import Refusal
from rals_cli.grammar.slots import FEATURES
from rals_cli.inflection.nominal import decline_adjective

_ADJECTIVE_SLOTS = tuple(decline_adjective("bun", "bună", "buni", "bune"))


def declension(token: Token) -> tuple[Paradigm, list[str]] | None:
    """The paradigm of a word that agrees, and the slots that its form fills. None for any other word."""
    paradigm: Paradigm | None = None
    if token.change and token.change.kind == "substitution":
        if token.reinflect and token.is_modifier:
            paradigm = {slot: spell(token.reinflect(slot)) for slot in _ADJECTIVE_SLOTS}
    elif token.key in ("al", "a", "ai", "ale"):
        is_article = is_genitive_article(token) or ORDINALS.find(token.next)
        return GENITIVE_ARTICLES.find(token) if is_article else None
    elif found := _closed_class(token):
        return found
    elif token.is_modifier or (token.pos == "NUM" and token.key.startswith(("prim", "ultim"))):
        paradigm = adjective_paradigm(full_spelling(token))
    slots = [slot for slot, form in (paradigm or {}).items() if is_spelled(token, form)]
    return (paradigm, slots) if paradigm and slots else None


def _closed_class(token: Token) -> tuple[Paradigm, list[str]] | None:
    if token.pos in ("NOUN", "PROPN", "PART", "AUX", "ADV", "SCONJ") or (
        token.key == "o" and token.pos == "PRON"
    ):
        return None
    if ORDINALS.find(token) and token.prev.key in ("al", "a", "de-"):
        return ORDINALS.find(token)
    # Without diacritics "aceasta" is both: it is a determiner before a noun.
    order = (
        (DETERMINERS, PRONOUNS)
        if token.next.pos in ("NOUN", "ADJ", "NUM") and not token.prev.is_definite
        else (PRONOUNS, DETERMINERS)
    )
    return order[0].find(token) or order[1].find(token) or POSSESSIVES.find(token)


def may_agree(token: Token, agreement: str) -> bool:
    """Whether the token's form can show `agreement`, such as `f.sg` or `f.sg.gen`."""
    found = declension(token)
    return found is not None and any(slot.startswith(agreement) for slot in found[1])


def decline(plan: Plan, token: Token, old: str, new: str, kind: EditKind) -> None:
    """Move `token` from the gender, number and case `old` to `new`, such as `m.sg.nom` to `f.sg.nom`."""
    found = declension(token)
    slots = [slot for slot in found[1] if slot.startswith(old)] if found else []
    if not found or not slots:
        raise Refusal(f"cannot make '{token.text}' agree")
    # Without diacritics "noua" is both: only an adjective before its noun carries the article.
    has_article = all(slot.endswith(".def") for slot in slots) or (
        len(slots) > 1 and token.next.pos == "NOUN" and token.is_definite
    )
    slot = new + ".def" * has_article
    if slot not in found[0]:
        raise Refusal(f"cannot make '{token.text}' agree")
    features = FEATURES[new[0]] | (FEATURES[new[-3:]] if "Case" in token.feats or new == "f.sg.gen" else {})
    if token.reinflect:
        plan.reinflect(token, slot, kind, **features)
    else:
        plan.change(token, found[0][slot], kind, **features)
