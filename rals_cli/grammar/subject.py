"""Find a verb's subject in the tree, and trust it only where the words around bear it out."""

from itertools import takewhile

from rals_cli.analysis.sentence import Token
from rals_cli.grammar.closed_class import PRONOUNS
from rals_cli.grammar.noun_phrase import (
    earlier_nouns,
    is_in_prepositional_phrase,
    shows_oblique,
)

# With these the verb may follow the sense and not the form: "majoritatea oamenilor cer".
_COLLECTIVES = (
    "majoritat",
    "parte",
    "jumatat",
    "serie",
    "numar",
    "multime",
    "restul",
    "treime",
    "sfert",
    "%",
)
_SINGULAR_PRONOUNS = frozenset(
    {"cine", "nimeni", "nimic", "oricine", "cineva", "ceva", "totul", "fiecare", "orice"}
)


def subject_of(predicate: Token) -> Token | None:
    """Its own subject, or that of the verb that it is joined to or depends on as an infinitive."""
    for _ in range(6):
        if subjects := predicate.children("nsubj"):
            # Of two, the one after the verb is an object or a time: "a fost construit acum o sută de ani".
            before = [subject for subject in subjects if subject.start < predicate.start] or subjects
            return before[0] if len(before) == 1 else None
        controlled = predicate.dep in ("xcomp", "ccomp") and predicate.head.bare.startswith(
            ("put", "poa", "pot", "trebui", "urm")
        )
        if predicate.children("csubj") or not (predicate.dep == "conj" or controlled):
            return None
        predicate = predicate.head
    return None


def is_relative(token: Token) -> bool:
    return token.key in ("care", "ce") and token.prev.key != "ceea"


def antecedents(relative: Token) -> list[Token]:
    """What a relative pronoun may stand for: the nearest noun, those that it may hang on, and the parser's choice."""
    before = relative.prev.prev if relative.prev.key in ("pe", ",") else relative.prev
    if before.pos in ("PRON", "DET") and before.bare.startswith(("ce", "ace", "to")):
        return [before]
    found = []
    for noun in earlier_nouns(relative):
        found.append(noun)
        if not (shows_oblique(noun) or is_in_prepositional_phrase(noun) or noun.pos == "PROPN"):
            break
        if len(found) > 4:
            break
    clause = relative.head
    while clause.dep in ("conj", "ccomp", "xcomp"):
        clause = clause.head
    if clause.dep.startswith("acl") and clause.head not in found:
        found.append(clause.head)
    return found


def is_bare_nominative(noun: Token) -> bool:
    return not shows_oblique(noun) and not is_in_prepositional_phrase(noun)


def subject_number(verb: Token, may_follow: bool) -> str | None:
    """`sg`, `pl`, or None if unsure. A noun after the verb may be its object, unless `may_follow`."""
    subject = subject_of(verb)
    if subject is None:
        return _number_of_joined_verb(verb)
    if subject.head is not verb and (joined := _number_of_joined_verb(verb)):
        return joined
    if subject.key == "ce" and subject.prev.key == "ceea":
        return "sg"
    if is_relative(subject):
        numbers = {_number(noun) for noun in antecedents(subject)}
        return numbers.pop() if len(numbers) == 1 else None
    if subject.start > verb.start and not may_follow:
        return None
    # The parser loses its way in lists and brackets.
    if any(token.key in (":", ")") and subject.start < token.start for token in verb.preceding()):
        return None
    if subject.is_nominal and not is_bare_nominative(subject):
        return None
    number = _number(subject)
    if subject.start > verb.start or subject.children("conj"):
        return number
    # Another noun that could be the subject, or a relative pronoun with no verb of its own, puts the tree in doubt.
    between = list(takewhile(lambda token: token is not subject and not token.is_finite, verb.preceding()))
    rivals = [
        token for token in between if token.pos == "NOUN" and token.is_definite and is_bare_nominative(token)
    ]
    if any(is_relative(token) and token.prev.pos != "ADP" for token in between) or any(
        rival.number != number for rival in rivals
    ):
        return None
    return number


def _number_of_joined_verb(verb: Token) -> str | None:
    # After a comma alone the other verb may be an aside: "Copiii, spune mama, solicită".
    if verb.dep != "conj" or not verb.children("cc"):
        return None
    finite = [token for token in (*verb.head.children("aux", "cop"), verb.head) if token.is_finite]
    # Most forms in -ă are singular and plural alike, whatever their tag says.
    shows_number = finite and finite[0].feats.get("Person") == "3" and not finite[0].key.endswith("ă")
    return finite[0].number or None if shows_number else None


def _number(subject: Token) -> str | None:
    if "-" in subject.key or (subject.bare.startswith(_COLLECTIVES) and subject.bare != "numarul"):
        return None
    if joined := [token for token in subject.children("conj") if _may_be_subject(token)]:
        links = {link.bare for token in joined for link in token.children("cc")}
        if all(token.number == "pl" for token in (subject, *joined)):
            return "pl"
        is_sure = (
            links == {"si"}
            and all(map(is_bare_nominative, joined))
            and not any(map(_has_dependent_noun, (subject, *joined[:-1])))
        )
        return "pl" if is_sure else None
    if subject.dep == "conj":
        return "pl" if subject.number == "pl" else None
    if subject.bare in _SINGULAR_PRONOUNS:
        return "sg"
    if subject.pos == "PROPN":
        if subject.key.endswith(("ele", "ile", "ii")):
            return "pl"
        # At the start of a sentence it may be a plural that the tagger does not know.
        return None if subject.key[-1] in "ie" and not subject.prev.is_word else "sg"
    if subject.pos != "NOUN" and (found := PRONOUNS.find(subject)):
        numbers = {slot[2:4] for slot in found[1] if slot.endswith("nom")}
        return numbers.pop() if len(numbers) == 1 else None
    return subject.number or None


def _may_be_subject(token: Token) -> bool:
    return token.is_nominal or token.pos == "PRON" or token.is_definite


def _has_dependent_noun(noun: Token) -> bool:
    return any(not shows_oblique(child) for child in noun.children("nmod") if child.pos == "NOUN")
