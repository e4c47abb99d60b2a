"""What a word governs: a preposition, a clause or a case. Check it, and exchange it for the replacement's."""

from collections.abc import Collection
from itertools import islice

from rals_cli.analysis.sentence import Token
from rals_cli.edits import NewWord
from rals_cli.grammar.case import KEEPS_ARTICLE, drop_article_if_alone, to_accusative, to_oblique
from rals_cli.grammar.closed_class import GENITIVE_ARTICLE, is_spelled
from rals_cli.grammar.noun_phrase import COORDINATORS, is_unmodified, opens_genitive, opens_noun_phrase
from rals_cli.grammar.plan import Plan
from rals_cli.grammar.refusal import Refusal
from rals_cli.grammar.slots import PREPOSITIONS

_OBLIQUE = ("gen", "dat")
_LINKS = COORDINATORS | {",", "inclusiv", "respectiv"}
_CLAUSES = ("că", "să")
_ELIDED = {"în": "într-", "din": "dintr-", "prin": "printr-"}
_BEFORE_ELIDED = frozenset({"un", "o", "unul", "una"})


def governs(following: Token, wanted: str) -> bool:
    """Whether what a frame wants opens at `following`."""
    if wanted in _OBLIQUE:
        return opens_genitive(following)
    if wanted == "acc":
        return opens_noun_phrase(following)
    if wanted == "că" and following.pos == "ADP":
        return False
    return not wanted or is_spelled(following, wanted) or following.key == _ELIDED.get(wanted)


def before(preposition: str, following: str) -> str:
    """The form of `preposition` before the word `following`: în + un → într-un."""
    preposition = next((full for full, elided in _ELIDED.items() if elided == preposition), preposition)
    return _ELIDED.get(preposition, preposition) if following in _BEFORE_ELIDED else preposition


def exchange(plan: Plan, following: Token, old: str, new: str) -> None:
    """Make what opens at `following` fit `new` where it fitted `old`. Empty or `acc` stands for a direct object."""
    old, new = ("" if name == "acc" else name for name in (old, new))
    if old == new or (old in _OBLIQUE and new in _OBLIQUE):
        return
    if old in _CLAUSES or new in _CLAUSES:
        raise Refusal("the replacement takes another kind of clause")
    if old in _OBLIQUE:
        to_accusative(plan, following, new or _final_preposition(plan))
    elif old:
        _drop_or_swap(plan, following, old, new)
        return
    elif not opens_noun_phrase(following):
        raise Refusal("its object is not next to it")
    elif new in _OBLIQUE:
        to_oblique(plan, following)
    else:
        drop_article_if_alone(plan, following, new)
    if new and new not in _OBLIQUE:
        word = plan.changes[following].text if following in plan.changes else following.key
        plan.insert(NewWord(before(new, word), new, "ADP", deprel="case"), following, "preposition")


def _final_preposition(plan: Plan) -> str:
    return plan.words[-1].form if plan.words[-1].upos == "ADP" else ""


def _drop_or_swap(plan: Plan, preposition: Token, old: str, new: str) -> None:
    phrase = preposition.next
    if not opens_noun_phrase(phrase) and (not new or phrase.pos != "PRON"):
        raise Refusal("what it governs is not a noun")
    if any(token.key == preposition.key and token.prev.bare in _LINKS for token in phrase.following()):
        raise Refusal(f"a later '{old}' may depend on it too")
    # "la medic" means "the doctor", and would need an article without its preposition.
    is_alone = phrase.pos == "NOUN" and is_unmodified(phrase) is not False
    if is_alone and old != "de" and (old in KEEPS_ARTICLE) != (new in KEEPS_ARTICLE):
        raise Refusal(f"'{phrase.text}' would need another article")
    if new and new not in _OBLIQUE:
        plan.change(preposition, before(new, phrase.key), "preposition")
        return
    if phrase.pos == "PROPN":
        raise Refusal("a name would need 'pe' or another case")
    plan.remove(preposition, "preposition")
    if new:
        to_oblique(plan, phrase)


def check_later_complements(plan: Plan) -> None:
    """In "referitoare la preț și la termen" the second "la" hangs on a word that the edit takes away."""
    last, new = plan.site.last, plan.words[-1].form
    if last.key in PREPOSITIONS and last.key != new:
        repeats: Collection[str] = (last.key,)
    elif (last.prev.key, last.key) == ("de", "a"):
        repeats = ("de",)
    elif last.key in GENITIVE_ARTICLE.values() or (last.pos == "NOUN" and new in PREPOSITIONS):
        repeats = GENITIVE_ARTICLE.values()
    else:
        return
    for token in islice(last.following(), 60):
        if token.is_main_verb:
            return
        if token.key in repeats and token.prev.bare in _LINKS:
            raise Refusal(f"a later '{token.text}' may depend on it too")


def elide_final_preposition(plan: Plan) -> None:
    """Fit a replacement that ends in "în", "din" or "prin" to the word after it."""
    following = plan.site.last.next
    word = plan.changes[following].text if following in plan.changes else following.key
    last = plan.words[-1]
    if word in _BEFORE_ELIDED or last.form in _ELIDED.values():
        plan.words = (*plan.words[:-1], last._replace(form=before(last.form, word)))
