"""Write an expression in a slot, with its Universal Dependencies features."""

from collections.abc import Mapping

from rals_cli.analysis.sentence import Token
from rals_cli.edits import NewWord
from rals_cli.grammar.refusal import Refusal
from rals_cli.table.entries import Expression

UPOS = {"noun": "NOUN", "adj": "ADJ", "verb": "VERB", "adv": "ADV", "prep": "ADP", "conj": "SCONJ"}
FEATURES = {
    "m": {"Gender": "Masc"},
    "f": {"Gender": "Fem"},
    "sg": {"Number": "Sing"},
    "pl": {"Number": "Plur"},
    "nom": {"Case": "Acc,Nom"},
    "gen": {"Case": "Dat,Gen"},
    "def": {"Definite": "Def"},
    "inf": {"Tense": "Pres", "VerbForm": "Inf"},
    "ger": {"VerbForm": "Ger"},
    "part": {"Gender": "Masc", "Number": "Sing", "VerbForm": "Part"},
    "imp": {"Mood": "Imp", "VerbForm": "Fin"},
    "subj": {"Mood": "Sub", "Tense": "Pres", "VerbForm": "Fin"},
    **{
        name: {"Mood": "Ind", "Tense": tense, "VerbForm": "Fin"}
        for name, tense in {"pres": "Pres", "impf": "Imp", "perf": "Past", "plup": "Pqp"}.items()
    },
    **{
        f"{n}{name}": {"Person": n, "Number": full}
        for n in "123"
        for name, full in (("sg", "Sing"), ("pl", "Plur"))
    },
    "ne": {"Polarity": "Neg"},
    "nemai": {"Polarity": "Neg"},
}
PREPOSITIONS = frozenset(
    "cu de despre din dintre dintr- după fără în între într- la lângă pe pentru peste prin printr- "
    "până spre sub către".split()
)
_ADVERBS = frozenset("mai foarte prea bine rău nu".split())


def agreeing_gender(gender: str, number: str) -> str:
    """The gender that adjectives show beside a noun. A neuter is masculine in the singular alone."""
    return gender if gender != "n" else "m" if number == "sg" else "f"


def form_in(expression: Expression, slot: str) -> str | None:
    """The head's form, also in the slots that `rals_cli.table.lookup.head_forms` adds."""
    word = expression.head
    if word is None:
        return expression.lemma
    prefix, _, rest = slot.partition(".")
    if prefix not in ("ne", "nemai"):
        prefix, rest = "", slot
    form = word.forms.get(rest.removesuffix(".u"))
    return form and prefix + form + "u" * rest.endswith(".u")


def slot_features(expression: Expression, slot: str, replaced: Token) -> dict[str, str]:
    word = expression.head
    if word is None or slot == "base":
        return {} if expression.pos == "adj" or len(expression.pieces) > 1 else dict(replaced.feats)
    features = {"noun": {"Definite": "Ind"}, "adj": {"Definite": "Ind", "Degree": "Pos"}}.get(word.pos, {})
    for part in slot.split("."):
        features = features | FEATURES.get(part, {})
    return features | FEATURES[agreeing_gender(word.gender, slot[:2])] if word.gender else features


def feature_text(features: Mapping[str, str]) -> str:
    return "|".join(f"{name}={features[name]}" for name in sorted(features, key=str.lower))


def realise(expression: Expression, slot: str, replaced: Token) -> tuple[NewWord, ...]:
    words = []
    for index, piece in enumerate(expression.pieces):
        is_head = index == expression.head_index
        features = feature_text(slot_features(expression, slot, replaced)) if is_head else ""
        if isinstance(piece, str):
            words.append(_fixed_word(piece, expression, is_head, features))
        elif is_head:
            form = form_in(expression, slot)
            if form is None:
                raise Refusal(f"'{expression.lemma}' lacks the form needed")
            words.append(NewWord(form, piece.lemma, UPOS[piece.pos], features))
        else:
            noun = expression.head
            if noun is None or noun.pos != "noun":
                raise Refusal(f"'{piece.lemma}' has no noun to agree with")
            agreeing = f"{agreeing_gender(noun.gender, slot[:2])}.{slot.removesuffix('.def')}"
            words.append(NewWord(piece.forms[agreeing], piece.lemma, "ADJ", deprel="amod"))
    return tuple(words)


def _fixed_word(form: str, expression: Expression, is_head: bool, features: str) -> NewWord:
    if len(expression.pieces) == 1:
        return NewWord(form, form, UPOS[expression.pos], features)
    if form in PREPOSITIONS:
        return NewWord(form, form, "ADP", deprel="" if is_head else "fixed")
    if form in _ADVERBS:
        return NewWord(form, form, "ADV", deprel="" if is_head else "advmod")
    return NewWord(form, form, "ADV" if expression.pos == "adv" else "X", deprel="" if is_head else "fixed")
