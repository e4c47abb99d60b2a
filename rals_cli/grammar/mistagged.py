"""Refuse a change of gender where a word may agree with the noun though its tag does not say so.

The tagger takes rare adjectives for nouns, and masculine ones for the adverbs that are spelled the same.
"""

import re
from itertools import islice

from rals_cli.analysis.sentence import Token
from rals_cli.grammar.closed_class import DETERMINERS, POSSESSIVES, WHOSE, is_genitive_article
from rals_cli.grammar.noun_phrase import COORDINATORS, DEGREE_WORDS, is_determiner, looks_like_adjective
from rals_cli.grammar.refusal import Refusal
from rals_cli.grammar.verb_group import is_linking_verb

_PARTICIPLE = re.compile("[aiu]t[aei]?$")
# Old spellings, and those that lost their hyphen: într'un, vro, întrun.
_ODD_DETERMINER = re.compile(r"(?:['’]|^(?:intr|dintr|printr|vr))(?:un|o)$")
_ORDINAL_IN_FIGURES = re.compile(r"[\divxlc]+-(?:lea|a)")
_OPENING_MARKS = frozenset('„“«"(')
_BEFORE_ADJECTIVE = DEGREE_WORDS | {"atat", "asa", "extrem", "destul", "deosebit", "mult", "putin"}


def _doubt(token: Token) -> Refusal:
    return Refusal(f"'{token.text}' may agree with it")


def check_before(start: Token, old: str, is_definite: bool) -> None:
    """`start` opens the noun's phrase, and `old` is its gender and number."""
    if start.prev.key == "de" and start.prev.prev.bare in ("unu", "una", "doi", "doua"):
        raise Refusal("a numeral agrees with it")
    outside = start.prev.prev if start.prev.key in _OPENING_MARKS else start.prev
    if is_definite and outside.bare.startswith("intre") and outside.pos != "ADP":  # "pe întreg teritoriul"
        raise _doubt(outside)
    if not is_definite and any(
        _ORDINAL_IN_FIGURES.fullmatch(token.key) for token in (outside, start, start.next)
    ):
        raise Refusal("a numeral agrees with it")
    if is_definite or is_genitive_article(outside) or WHOSE.find(outside):
        return
    if _ODD_DETERMINER.search(outside.bare) or _ODD_DETERMINER.search(start.bare):
        raise _doubt(outside)
    if outside.key == ")" and any(DETERMINERS.find(token) for token in islice(outside.preceding(), 3)):
        raise Refusal("a numeral agrees with it")  # "un (1) autoturism"
    if start.pos == "ADV" and DETERMINERS.find(start):  # "puțin noroc"
        raise _doubt(start)
    # "prim-plan", "pierderea, numită rigiditate"
    if start.key.endswith("-") or (
        start.is_modifier and not start.is_definite and _PARTICIPLE.search(start.bare)
    ):
        raise _doubt(start)
    if is_determiner(start) or outside.pos == "ADP" or not outside.is_word:
        return
    if POSSESSIVES.find(outside) or (outside.pos == "DET" and outside.gender) or outside.bare == "atata":
        raise _doubt(outside)
    # "o continuă căutare", "dubla cetățenie", "prim-plan"
    if (is_determiner(outside.prev) and outside.prev.pos == "DET") or (
        outside.pos in ("NOUN", "ADJ") and (outside.is_definite or outside.key.endswith("-"))
    ):
        raise _doubt(outside)


def check_after(start: Token, end: Token, modifiers: list[Token], agreement: str) -> None:
    """`modifiers` follow the noun up to `end`, and `agreement` is its gender, number and case."""
    following = end.next
    is_plain_word = following.text.islower() and following.key.replace("-", "").isalpha()
    if following.pos in ("NOUN", "PROPN", "X") and is_plain_word and not following.is_definite:
        raise _doubt(following)
    if modifiers and following.bare in COORDINATORS:  # "un prejudiciu important și imediat"
        following = following.next
    while _leads_to_adjective(following):
        following = following.next
    for token in (*(word for word in modifiers if word.pos == "ADV"), following):
        if _may_be_adjective(token, agreement):
            raise _doubt(token)
    if end.next.bare in COORDINATORS and not modifiers and POSSESSIVES.find(end.next.next.next):
        raise _doubt(end.next.next.next)  # "riscurile și avantajele sale"
    joined = start.prev.prev
    may_share = ".pl" in agreement or agreement.startswith(f"{joined.gender}.{joined.number}")
    if start.prev.bare in COORDINATORS and joined.pos == "NOUN" and modifiers and may_share:
        raise Refusal("its adjective may belong to the noun before it too")


def check_predicates(subject: Token, old: str) -> None:
    """As in "tratamentul devine mai frecvent"."""
    for verb in filter(is_linking_verb, subject.sentence.edge.following()):
        for token in verb.following():
            if token.key == ":":
                raise Refusal("the items of a list may agree with it")
            is_graded = token.pos == "ADV" or token.prev.bare in DEGREE_WORDS
            if is_graded and token.next.bare not in ("sa", "ca") and _may_be_adjective(token, f"{old}.nom"):
                raise _doubt(token)
            if token.pos != "ADV" and token.bare not in ("din", "ce", "in", "de"):
                break


def _leads_to_adjective(token: Token) -> bool:
    return token.bare in _BEFORE_ADJECTIVE or (token.key == "de" and token.prev.bare in _BEFORE_ADJECTIVE)


def _may_be_adjective(token: Token, agreement: str) -> bool:
    qualifies_next = token.next.is_modifier or token.next.bare == "mai"
    return not qualifies_next and not _leads_to_adjective(token) and looks_like_adjective(token, agreement)
