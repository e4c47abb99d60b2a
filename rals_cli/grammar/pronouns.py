"""Repair the pronouns that surely stand for a noun whose gender changes, and refuse where one only may."""

from itertools import islice

from rals_cli.analysis.segment import tokenize
from rals_cli.analysis.sentence import Token
from rals_cli.edits import NewWord
from rals_cli.grammar.closed_class import DETERMINERS, PRONOUNS, WHOSE, is_genitive_article
from rals_cli.grammar.noun_phrase import earlier_nouns, marks_oblique, noun_opened_by, postmodifiers
from rals_cli.grammar.plan import Plan
from rals_cli.grammar.refusal import Refusal
from rals_cli.grammar.subject import is_bare_nominative
from rals_cli.grammar.verb_group import HAVE
from rals_cli.spelling import spelled_bare

_OBJECT_CLITICS = {
    "m.sg": ("il", "l-", "-l"),
    "f.sg": ("o", "-o"),
    "m.pl": ("ii", "i-", "-i"),
    "f.pl": ("le", "le-", "-le"),
}
# What may point back from the next sentence, which is not tagged.
_POINTING_BACK = {
    "m.sg": {"el", "acesta", "acestuia", "il", "l-", "-l"},
    "f.sg": {"ea", "aceasta", "acesteia", "-o"},
    "m.pl": {"ei", "acestia", "ii", "i-"},
    "f.pl": {"ele", "acestea", "le", "le-", "-le"},
}


def repair_pronouns(plan: Plan, noun: Token, start: Token, end: Token, old: str, new: str) -> None:
    """`start` and `end` bound the noun's phrase; `old` and `new` are a gender and a number."""
    relative = end.next.next if end.next.key == "," else end.next
    is_only_antecedent = is_bare_nominative(noun) or not any(
        f"{other.gender}.{other.number}" == old for other in islice(earlier_nouns(start), 2)
    )
    if is_only_antecedent:
        _repair_relative(plan, relative, old, new)
    check_pronouns(plan, noun, start, end, old)
    if _POINTING_BACK[old].intersection(map(spelled_bare, tokenize(noun.sentence.sequel))):
        raise Refusal("a pronoun in the next sentence may stand for it")


def check_pronouns(plan: Plan, noun: Token, start: Token, end: Token, old: str) -> None:
    """Refuse if a pronoun in this sentence that the plan does not repair shows `old` and may stand for the noun."""
    if start.prev.key == "pe" or start.prev.is_finite:
        # "l-a văzut pe infractor", "acesta este un edificiu"
        for token in islice(start.preceding(), 4):
            if _may_stand_for(token, old) and (start.prev.key == "pe") == (
                token.bare in _OBJECT_CLITICS[old]
            ):
                raise Refusal(f"'{token.text}' may stand for it")
    # A genitive straight after the noun names its owner, which is something else.
    owner = end.next if end.next.key in ("lui", "ei") or marks_oblique(end.next) else None
    for token in end.following():
        if (
            token not in plan.changes
            and (token is not owner or not noun.is_definite)
            and _may_stand_for(token, old)
            and not _has_nearer_noun(token, noun, old)
        ):
            raise Refusal(f"'{token.text}' may stand for it")


def _repair_relative(plan: Plan, first: Token, old: str, new: str) -> None:
    if first.key == "pe" and first.next.key == "care":
        for token in islice(first.next.following(), 8):
            if token.bare in _OBJECT_CLITICS[old] and token.pos != "DET":
                _repair_object_clitic(plan, token, new)
                return
        raise Refusal("cannot find the pronoun that doubles 'pe care'")
    # "căruia", "în fața căruia", "al cărui"
    for token in (first, first.next, first.next.next):
        found = WHOSE.find(token) or (PRONOUNS.find(token) if token.bare.startswith("car") else None)
        if found and f"{old}.gen" in found[1]:
            plan.change(token, found[0][f"{new}.gen"], "agreement")
            return


def _repair_object_clitic(plan: Plan, clitic: Token, new: str) -> None:
    leans_forward, leans_back = clitic.key.endswith("-"), clitic.key.startswith("-")
    verb = clitic.next
    if clitic.prev.pos == "PRON" and clitic.prev.key != "care":
        raise Refusal("cannot repair two joined pronouns")
    if new.endswith("pl") and not leans_back:
        forms = ("i-", "îi") if new == "m.pl" else ("le-", "le")
        plan.change(clitic, forms[not leans_forward], "agreement")
    elif new == "f.sg" and leans_forward and verb.key in HAVE and verb.next.is_participle:
        plan.remove(clitic, "agreement")
        plan.insert(NewWord("-o", "el", "PRON", deprel="expl"), verb.next.next, "agreement")
    elif new == "f.sg" and not leans_forward and (not leans_back or clitic.prev.bare in ("sa", "nu")):
        plan.change(clitic, "o", "agreement")
    elif new == "m.sg" and clitic.key == "o":
        plan.change(clitic, "îl", "agreement")
    elif new == "m.sg" and clitic.prev.prev.key in HAVE and not clitic.prev.prev.prev.key.endswith("-"):
        plan.remove(clitic, "agreement")
        plan.insert(NewWord("l-", "el", "PRON", deprel="expl"), clitic.prev.prev, "agreement")
    else:
        raise Refusal(f"cannot repair '{clitic.text}'")


def _may_stand_for(token: Token, agreement: str) -> bool:
    if token.bare in _OBJECT_CLITICS[agreement]:
        return token.pos == "PRON" or token.key != "o"
    if token.pos in ("NOUN", "VERB", "AUX", "ADV", "PART") or (
        token.key == "lui" and token.next.text[:1].isupper()
    ):
        return False
    if token.key == "ei":
        is_owner = (
            token.prev.is_definite or is_genitive_article(token.prev) or token.prev.feats.get("Case") == "Gen"
        )
        return agreement == ("f.sg" if is_owner else "m.pl")
    if found := WHOSE.find(token) or PRONOUNS.find(token):
        is_determiner = (token.prev.is_nominal and token in postmodifiers(token.prev)) or noun_opened_by(
            token
        )
        return (bool(WHOSE.find(token)) or not is_determiner) and _shows(found, agreement)
    # A determiner with no noun of its own: "cel vechi", "toate sunt".
    found = DETERMINERS.find(token)
    if not found or token.key in ("un", "o") or token.next.pos == "NOUN":
        return False
    is_adverbial = token.next.bare in ("putin", "mult", "tarziu") or token.next.next.bare in (
        "mult",
        "putin",
        "tarziu",
    )
    has_noun = noun_opened_by(token) or any(
        token in postmodifiers(noun) for noun in islice(earlier_nouns(token), 1)
    )
    return not is_adverbial and not has_noun and _shows(found, agreement)


def _shows(found: tuple[dict[str, str], list[str]], agreement: str) -> bool:
    paradigm, slots = found
    other = "f" if agreement[0] == "m" else "m"
    return any(
        slot.startswith(agreement) and paradigm.get(other + slot[1:]) != paradigm[slot] for slot in slots
    )


def _has_nearer_noun(pronoun: Token, noun: Token, agreement: str) -> bool:
    """Whether a relative pronoun, or the pronoun that doubles one, has its own antecedent."""
    for token in islice((pronoun, *pronoun.preceding()), 5):
        if token.bare.startswith("car") and token.pos != "NOUN":
            nearest = next(
                (other for other in earlier_nouns(token) if f"{other.gender}.{other.number}" == agreement),
                noun,
            )
            return nearest is not noun and noun not in earlier_nouns(token)
    return False
