"""Find names, titles of works and laws, and words quoted as words."""

import re
from itertools import islice, takewhile

from rals_cli.analysis.sentence import Sentence, Token

_OPENING_QUOTES = {"„": '”“"', "“": '”"', "«": "»", '"': '"”', "‘": "’", "'": "'"}
_QUOTES = frozenset("„“«\"”»‘’'")
_ANNOUNCERS = ("intitulat", "denumit", "numit", "titlul", "tema", "mentiunea", "sloganul", "genericul")
_LONGEST_QUOTED_TERM = 5
_LONGEST_TITLE = 14
_MENTIONS = frozenset(
    "cuvantul cuvintele cuvantului termenul termenii expresia expresiei sintagma sintagmei verbul "
    "substantivul adjectivul adverbul mentiunea denumirea notiunea".split()
)
# Words that open an official name, which often goes on in lower case: Codul de procedură fiscală.
_NAME_HEADS = re.compile(
    r"(?:minister|cod|leg[ei]|agenti|autoritat|regist|consili|comisi|comitet|directi|institut|inspectorat|oficiu|"
    r"servici|fond|program|conventi|tratat|regulament|statut|curt|uniun|asociati|administrati|departament|"
    r"centr|strategi|plan|norm|cart|declarati|acord|protocol|organizati|federati|monitor|sistem)\w{1,6}"
)
_ACT_NUMBER = re.compile(r"\d+/\d+")
_ACTS = (
    "lege",
    "legi",
    "ordonant",
    "ordin",
    "hotarar",
    "directiv",
    "regulament",
    "conventi",
    "decret",
    "decizi",
)
_TITLE_OPENERS = frozenset({"privind", "pentru", "cu", "referitoare", "referitor", "asupra", "a", "al", "-"})
_TITLE_ENDS = frozenset({"republicata", "republicat", "cu", "publicata", "publicat", "aprobata", "aprobat"})


def is_in_title_case(sentence: Sentence) -> bool:
    """Whether nearly every long word has a capital, as in a heading."""
    long_words = [token.text for token in sentence.tokens if len(token.text) > 4 and token.text.isalpha()]
    return len(long_words) > 1 and sum(word[0].islower() for word in long_words) * 8 <= len(long_words) - 2


def name_reason(first: Token, last: Token) -> str | None:
    """Why these tokens are part of a name or a title, if they are."""
    if _is_broken(last, last.next) or _is_broken(first.prev.prev, first.prev):
        return "may be part of a hyphenated word"
    if (first.prev.key == "/" and _is_variant(first, first.prev.prev)) or (
        last.next.key == "/" and _is_variant(last, last.next.next)
    ):
        return "one of two forms of a word"
    if _is_capitalised_name(first, last):
        return "part of a name"
    if (
        _is_quoted(first, last)
        or _in_announced_title(first)
        or (first.prev.bare in _MENTIONS and _names_a_word(first))
    ):
        return "quoted as a word or a title"
    if _in_title_of_act(first):
        return "part of the title of a law"
    return "part of a name" if _continues_a_name(first) else None


def _is_variant(word: Token, other: Token) -> bool:
    """As in "transmite/transmit"."""
    return word.original_bare[:4] == other.original_bare[:4]


def _is_broken(word: Token, hyphen: Token) -> bool:
    """As at the end of a printed line: "efectu- are"."""
    return (
        hyphen.key == "-"
        and word.key.isalpha()
        and word.end == hyphen.start
        and hyphen.next.text[:1].islower()
    )


def _names_a_word(token: Token) -> bool:
    if token.is_finite and token.next.pos != "AUX":  # "cuvântul provine din greacă"
        return False
    # "termenul stabilit" is a deadline.
    return not (token.is_oblique or token.is_modifier) or token.prev.bare.startswith(
        ("cuv", "adj", "adv", "verb")
    )


def starts_sentence(token: Token) -> bool:
    """Whether only numbering and punctuation come before, as in `Art. 3. - (1) Acest`."""
    for before in token.preceding():
        if before.key in (":", ".", "!", "?", "„", "«", "“", '"', "—", "–") or (
            before.key == "-" and token.prev is before
        ):
            return True
        is_label = len(before.key) <= 2 and before.next.key in (")", ".")
        if before.key[:1].isalpha() and not is_label and before.bare not in ("art.", "articolul", "art"):
            return False
    return True


def _is_capitalised_name(first: Token, last: Token) -> bool:
    text = first.text
    if first.sentence.is_title:
        # In a heading only a clause, with its verb, is sure not to be a name.
        return not text.isupper() and not any(token.is_finite for token in first.sentence.tokens)
    if last is not first and last.text[0].isupper():
        return True
    if not text[0].isupper():
        return False
    if not starts_sentence(first):
        return True
    if first.pos == "PROPN":
        return True
    # "Autoritatea Națională", "Agenția pentru Plăți"; but "Edificiul Parlamentului" may be either.
    following = last.next.next if last.next.key in ("de", "pentru") else last.next
    return first.pos in ("NOUN", "ADJ") and following.text[:1].isupper()


def _is_quoted(first: Token, last: Token) -> bool:
    before = list(islice(first.preceding(), _LONGEST_TITLE))
    opening = next((token for token in before if token.key in _QUOTES), None)
    if opening is None or opening.key not in _OPENING_QUOTES or opening.next.start != opening.end:
        return False
    inside = []
    for token in islice(opening.following(), _LONGEST_TITLE + 1):
        if token.key in _OPENING_QUOTES[opening.key]:
            break
        inside.append(token)
    else:
        return False
    is_short = sum(token.is_word for token in inside) <= _LONGEST_QUOTED_TERM
    if len(inside) == 1 or (is_short and not any(token.is_finite for token in inside)):
        return True
    # Speech stands alone or follows a colon; a title follows the word that says what it is.
    return last in inside and inside[0].text[0].isupper() and opening.prev.is_word


def _in_announced_title(token: Token) -> bool:
    """A title of any length follows a word such as "intitulat"."""
    opening = next((word for word in islice(token.preceding(), 60) if word.key in _QUOTES), None)
    return opening is not None and opening.prev.bare.startswith(_ANNOUNCERS)


def _in_title_of_act(token: Token) -> bool:
    """From "nr. 544/2001 privind" to the next comma or verb."""
    if _opens_title(token):
        return True
    for before in islice(token.preceding(), 45):
        if _opens_title(before):
            return True
        if _ACT_NUMBER.fullmatch(before.key):
            return before.next.key in _TITLE_OPENERS
        if before.key in (";", ":", "(") or (before.is_finite and not _in_relative_clause(before)):
            return False
        if before.key == "," and (before.next.bare in _TITLE_ENDS or not before.next.is_oblique):
            return False
    return False


def _opens_title(token: Token) -> bool:
    """As in "Ordonanța Guvernului nr. 60 din 29 iulie 2004 privind"."""
    follows_year = token.prev.key.isdigit() and len(token.prev.key) == 4
    if token.original_bare not in (_TITLE_OPENERS if follows_year else ("privind",)) or len(token.key) < 3:
        return False
    name = takewhile(lambda word: not word.is_finite and word.key not in ",;", islice(token.preceding(), 22))
    return any(word.text[:1].isupper() and word.bare.startswith(_ACTS) for word in name)


def _in_relative_clause(verb: Token) -> bool:
    return any(token.key in ("care", "ce") for token in islice(verb.preceding(), 3))


def _continues_a_name(token: Token) -> bool:
    if token.pos not in ("NOUN", "ADJ"):
        return False
    for before in islice(token.preceding(), 5):
        if before.text[:1].isupper():
            if not _NAME_HEADS.fullmatch(before.bare) or before.sentence.is_title:
                return False
            return not starts_sentence(before) or before.bare.startswith(("cod", "minister"))
        if before.pos not in ("NOUN", "ADJ") and before.key not in ("de", "pentru", "privind", "a", "al"):
            return False
    return False
