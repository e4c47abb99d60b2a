"""Read a noun's phrase from the tags alone. Word order inside it is fixed enough to need no tree."""

from collections.abc import Iterator
from itertools import islice

from rals_cli.analysis.sentence import Token
from rals_cli.grammar.closed_class import (
    DETERMINERS,
    ORDINALS,
    POSSESSIVES,
    PRONOUNS,
    is_genitive_article,
    is_spelled,
)
from rals_cli.grammar.open_class import adjective_paradigm, full_spelling

DEGREE_WORDS = frozenset({"mai", "foarte", "prea", "cam", "tare"})
COORDINATORS = frozenset({"si", "sau", "ori", "nici", "dar", "ci"})
_INVARIABLE_DETERMINERS = frozenset(
    {"niste", "orice", "oricare", "fiecare", "asemenea", "asa", "ce", "oarecare"}
)
_BEFORE_DEFINITE_NOUN = ("tot", "toa", "tuturor", "ins", "amandoi", "amandoua")
# Adjectives in form, that serve as adverbs before a participle: "un edificiu recent construit".
_ADVERBS_OF_PARTICIPLES = frozenset(
    "nou recent direct strict special anterior ulterior legal proaspăt complet parțial total puțin "
    "greu ușor".split()
)
_OPEN_MODIFIERS = frozenset('care ce că unde de dintre nr. lor ei „ “ " «'.split())
_NEVER_ADJECTIVES = frozenset(
    "chiar iar decat cat atat peste doar conform potrivit inclusiv respectiv exclusiv contrar drept".split()
)


def is_determiner(token: Token) -> bool:
    if token.pos in ("PART", "AUX", "NOUN", "VERB"):
        return False
    return token.bare in _INVARIABLE_DETERMINERS or DETERMINERS.find(token) is not None


def premodifiers(first: Token, is_definite: bool) -> list[Token]:
    """The words of a phrase before its noun, nearest first."""
    if is_definite:
        # A noun with its own article has little before it: "toate actele".
        return (
            [first.prev]
            if first.prev.bare.startswith(_BEFORE_DEFINITE_NOUN)
            and is_determiner(first.prev)
            and not (first.prev.bare.startswith("ins") and first.prev.prev.pos in ("PRON", "NOUN", "PROPN"))
            else []
        )
    found: list[Token] = []
    for token in first.preceding():
        after = token.next
        if is_determiner(token) or token.pos == "NUM" or ORDINALS.find(token):
            found.append(token)
        elif token.is_modifier and not (token.is_participle and token.prev.pos == "AUX"):
            opens = token.is_definite or is_determiner(token.prev) or token.prev.bare in DEGREE_WORDS
            if not opens and (token.prev.is_nominal or token.is_participle):
                break
            found.append(token)
        elif (
            (token.bare in DEGREE_WORDS and found)
            or (token.key == "de" and token.prev.bare in ("astfel", "atat", "asa", "altfel"))
            or (token.bare in ("astfel", "altfel") and after.key == "de")
            or (token.key in ("al", "a", "de-") and (ORDINALS.find(after) or ORDINALS.find(after.next)))
            or (token.bare == "si" and after.is_modifier and token.prev.is_modifier)
            or (
                ((POSSESSIVES.find(token) and token.pos == "DET") or token.key in ("ei", "lui", "lor"))
                and token.prev.is_definite
                and token.prev.is_modifier
            )
        ):
            found.append(token)
        else:
            break
        if token.key in ("un", "o", "unui", "unei", "unor"):
            break
    return found


def phrase_start(noun: Token) -> Token:
    return [noun, *premodifiers(noun, noun.is_definite)][-1]


def postmodifiers(last: Token) -> list[Token]:
    """The adjectives, participles and determiners that follow a noun unbroken, with their adverbs and links."""
    found: list[Token] = []
    waiting: list[Token] = []
    for token in last.following():
        is_adverb = is_adverb_of_participle(token)
        if not is_adverb and _follows_noun(token, is_first=token is last.next):
            found += (*waiting, token)
            waiting = []
        elif (
            is_adverb
            or token.bare in DEGREE_WORDS
            or token.pos == "ADV"
            or (token.key == "de" and token.prev.pos == "ADV" and token.next.is_modifier)
            or (found and (token.bare in COORDINATORS or (token.key == "," and token.next.pos == "ADJ")))
        ):
            waiting.append(token)
        else:
            break
    return found


def is_adverb_of_participle(token: Token) -> bool:
    return token.key in _ADVERBS_OF_PARTICIPLES and token.next.is_participle


def _follows_noun(token: Token, is_first: bool) -> bool:
    if token.is_modifier:
        # One with an article, or between "și" and a noun, opens the next phrase.
        return not token.is_definite and not (
            token.prev.bare in COORDINATORS and token.next.pos == "NOUN" and not token.next.is_definite
        )
    if token.bare in ("cel", "cea", "cei", "cele", "celui", "celei", "celor"):
        adjective = token.next.next if token.next.bare == "mai" else token.next
        # In "luării celei mai bune decizii" it opens the next phrase.
        opens_phrase = adjective.next.pos == "NOUN" and not adjective.next.is_definite
        return (token.next.bare == "mai" or token.next.is_modifier) and not opens_phrase
    if POSSESSIVES.find(token):
        return token.pos == "DET"
    if token.bare in ("insusi", "insasi", "insisi", "insesi"):
        return True
    is_demonstrative = token.bare.startswith(("ace", "ast", "ala", "aia", "alea")) and PRONOUNS.find(token)
    # In "investițiile acestora" and "investițiilor acestora" alike it names the owner, and does not agree.
    return bool(is_first and is_demonstrative and not marks_oblique(token))


def phrase_end(last: Token) -> Token:
    return [last, *postmodifiers(last)][-1]


def is_in_prepositional_phrase(noun: Token) -> bool:
    before = phrase_start(noun).prev
    return before.pos == "ADP" or (before.key == "de" and before.prev.pos == "NUM")


def shows_oblique(noun: Token) -> bool:
    """Whether the noun or a word before it is marked as a genitive or a dative."""
    words = premodifiers(noun, noun.is_definite)
    return (noun.is_oblique and noun.is_definite) or any(map(marks_oblique, words))


def marks_oblique(token: Token) -> bool:
    if found := DETERMINERS.find(token) or PRONOUNS.find(token):
        return all(slot.endswith("gen") for slot in found[1]) or token.key == "lui"
    return token.is_oblique and token.is_definite


def opens_genitive(token: Token) -> bool:
    """Whether a phrase in the genitive or dative starts here."""
    return marks_oblique(token) or (token.pos == "NOUN" and token.key.endswith(("ului", "lor")))


def opens_noun_phrase(token: Token) -> bool:
    if opens_genitive(token):
        return False
    if token.is_nominal or token.pos == "NUM" or (is_determiner(token) and token.pos != "ADV"):
        return True
    return token.pos == "ADJ" and token.next.pos == "NOUN"


def noun_opened_by(token: Token) -> Token | None:
    """The noun whose phrase starts at `token`."""
    for candidate, _ in zip((token, *token.following()), range(6), strict=False):
        if candidate.is_nominal:
            return candidate if phrase_start(candidate) is token else None
    return None


def earlier_nouns(token: Token) -> Iterator[Token]:
    """The nouns before `token` in one unbroken run of phrases, nearest first. Any of them may govern it."""
    for before in token.preceding():
        if before.is_finite or before.pos in ("SCONJ", "PART") or before.key in (";", ":", "care"):
            return
        if before.pos == "VERB" and (not before.is_participle or before.prev.pos == "AUX"):
            return
        if before.is_nominal:
            yield before


def follows_masculine_singular(token: Token) -> bool:
    """Whether a noun just before could own `token` as its adjective, if that is not the adverb spelled alike."""
    return any(noun.gender != "f" and noun.number != "pl" for noun in islice(earlier_nouns(token), 3))


def is_unmodified(last: Token) -> bool | None:
    """Whether nothing after a noun belongs to it. None where a preposition follows, which may go either way."""
    following = last.next
    if postmodifiers(last) or opens_genitive(following) or is_genitive_article(following):
        return False
    if following.pos == "NOUN" and following.is_definite:
        return None
    if following.pos in ("PROPN", "NUM", "NOUN", "X") or following.key in _OPEN_MODIFIERS:
        return False
    return None if following.pos == "ADP" or (following.pos == "VERB" and not following.is_finite) else True


def looks_like_adjective(token: Token, agreement: str) -> bool:
    """Whether a word that the tagger took for something else has the form of an agreeing adjective."""
    if token.pos not in ("NOUN", "ADV", "VERB", "X") or token.is_definite or not token.key.isalpha():
        return False
    # A verb is doubted only where another follows at once.
    if token.bare in _NEVER_ADJECTIVES or (token.is_finite and not token.next.is_finite):
        return False
    if token.text.isupper() and not token.sentence.is_title:
        return False
    paradigm = adjective_paradigm(full_spelling(token))
    return paradigm is not None and is_spelled(token, paradigm[agreement])
