"""Make whole paradigms from principal parts. `rals_cli.lexicon.records` names the slots."""

from collections.abc import Sequence

from rals_cli.inflection.nominal import decline_adjective, decline_noun
from rals_cli.inflection.verbs import conjugate
from rals_cli.lexicon.records import Lexeme, PartOfSpeech

PART_OF_SPEECH: dict[str, PartOfSpeech] = {
    "m": "noun",
    "f": "noun",
    "n": "noun",
    "adj": "adj",
    "v": "verb",
    "adv": "adv",
    "prep": "prep",
    "conj": "conj",
}


def inflect(lemma: str, kind: str, parts: Sequence[str] = (), flags: Sequence[str] = ()) -> Lexeme:
    """The word with all its forms. Raises ValueError, saying what is wanted, if the parts do not fit the kind.

    >>> inflect("eroare", "f", ["erori"]).forms["sg.gen.def"]
    'erorii'
    """
    pos = PART_OF_SPEECH[kind]
    if pos == "noun":
        if len(parts) != 1:
            raise ValueError(f"the noun '{lemma}' needs its plural, as in 'eroare, f, erori'")
        missing = "pl" if "sg" in flags else "sg" if "pl" in flags else "none"
        forms = {
            slot: form for slot, form in decline_noun(lemma, kind, parts[0]).items() if slot[:2] != missing
        }
    elif pos == "adj":
        if len(parts) != 3:
            raise ValueError(
                f"the adjective '{lemma}' needs three more forms, as in 'bun, adj, bună, buni, bune'"
            )
        forms = decline_adjective(lemma, *parts)
    elif pos == "verb":
        forms = conjugate(lemma, parts)
    else:
        forms = {"base": lemma}
    return Lexeme(lemma, pos, kind if pos == "noun" else "", forms, tuple(flags))
