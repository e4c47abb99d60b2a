"""Give the tagger a second look at a rare word that it did not take for what the table says it is.

The tagger has never seen most hard words, and guesses "finalmente" to be a noun. A common word in the same
slot lets it read the sentence. That is tried only where the word is unlikely to have a homograph.
"""

from collections.abc import Iterator
from itertools import takewhile

from rals_cli.analysis.sentence import Token
from rals_cli.complexity.frequency import zipf
from rals_cli.grammar.noun_phrase import COORDINATORS
from rals_cli.grammar.verb_group import VerbGroup
from rals_cli.inflection import inflect
from rals_cli.spelling import match_case
from rals_cli.vocabulary import Match

# The tagger knows a form above this Zipf frequency, and what it says of one stands.
_RARE = 3.7
_VERB = inflect("lucra", "v", ["lucrez"]).forms
_ADJECTIVE = inflect("important", "adj", ["importantă", "importanți", "importante"]).forms
_LEADING_ADJECTIVE = inflect("nou", "adj", ["nouă", "noi", "noi"]).forms
_NOUNS = {
    gender: inflect(lemma, gender, [plural]).forms
    for lemma, gender, plural in (("copil", "m", "copii"), ("casă", "f", "case"), ("oraș", "n", "orașe"))
}


def stand_in(match: Match) -> str | None:
    """A common word for the tagger to read in place of this one, if a second look is worth it."""
    first, token, last, slots = match.site
    if first is not last or not match.entry.replaceable:
        return None
    opens = not token.prev.is_word and token.text[0].isupper()
    if (
        token.text[0].isupper()
        and not token.sentence.is_title
        and (not opens or token.next.text[:1].isupper())
    ):
        return None
    is_rare = zipf(token.key) < _RARE
    expression = match.entry.expression
    word = None
    if expression.pos == "adv":
        is_set_off = opens and token.next.key == ","
        if is_set_off or token.key.endswith("mente") or (token.is_nominal and is_rare):
            word = "deja"
    elif expression.pos == "verb":
        finite = [slot for slot in slots if slot.startswith(("pres", "impf", "plup", "imp."))]
        if finite and is_rare and token.prev.pos not in ("ADP", "DET", "NUM") and _clause_lacks_verb(token):
            word = _VERB[finite[0]]
    elif expression.pos == "adj" and is_rare and slots[0] in _ADJECTIVE:
        if (group := VerbGroup(token)).clitics or (group.helpers and not group.has_copula):
            return None
        if slots[0].endswith(".def") and token.is_nominal:
            word = _LEADING_ADJECTIVE[slots[0]]
        elif not opens and (token.is_nominal or (token.pos == "VERB" and not token.is_participle)):
            word = _ADJECTIVE[slots[0]]
    elif expression.pos == "noun" and expression.head:
        # Many names look like a feminine with its article: Victoria, Gloria.
        has_article = slots[0].endswith(".def") and (is_rare or not token.key.endswith("a"))
        is_bare_head = is_rare and token.prev.pos in ("DET", "NUM", "ADP") and token.next.pos != "NOUN"
        if (opens and has_article and token.pos == "PROPN") or (not opens and is_bare_head):
            word = _NOUNS[expression.head.gender][slots[0]]
    return word and match_case(word, token.text[0])


def _clause_lacks_verb(token: Token) -> bool:
    def clause(side: Iterator[Token]) -> Iterator[Token]:
        return takewhile(lambda word: word.is_word and not _opens_clause(word), side)

    return not any(word.is_finite for word in (*clause(token.preceding()), *clause(token.following())))


def _opens_clause(token: Token) -> bool:
    return token.pos == "SCONJ" or token.bare in COORDINATORS or token.bare in ("sa", "care", "cand")
