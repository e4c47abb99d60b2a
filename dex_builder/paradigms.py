"""Make lexemes with paradigms from dexonline's lexemes and inflected forms."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from dex_builder import dump as rows
from dex_builder.slots import LONG_INFINITIVE, map_inflections
from dex_builder.tags import Tagged, Tags
from rals_cli.inflection.nominal import decline_participle
from rals_cli.lexicon.records import Lexeme, PartOfSpeech
from rals_cli.spelling import fold


class _Shape(NamedTuple):
    pos: PartOfSpeech
    gender: str = ""
    # For a model that inflects as another part of speech: what a slot's start becomes. Others are dropped.
    renamed: tuple[tuple[str, str], ...] = ()


_SHAPES = {
    "M": [_Shape("noun", "m")],
    "F": [_Shape("noun", "f")],
    "IL": [_Shape("noun", "f")],
    "N": [_Shape("noun", "n")],
    "MF": [_Shape("noun", "m", (("m.", ""),)), _Shape("noun", "f", (("f.", ""),))],
    "A": [_Shape("adj")],
    "PT": [_Shape("adj")],
    "AM": [_Shape("adj", "", (("sg", "m.sg"), ("pl", "m.pl")))],
    "AF": [_Shape("adj", "", (("sg", "f.sg"), ("pl", "f.pl")))],
    "AN": [_Shape("adj", "", (("sg", "m.sg"), ("pl", "f.pl")))],
    "V": [_Shape("verb")],
    "VT": [_Shape("verb")],
}
_EVERY_AGREEMENT = tuple(("base", f"{g}.{n}.{c}") for g in "mf" for n in ("sg", "pl") for c in ("nom", "gen"))
# An invariable word's shape, by a stem in its tag or in its model's description.
_INVARIABLE = {
    "adverb": _Shape("adv"),
    "prepozi": _Shape("prep"),
    "conjunc": _Shape("conj"),
    "adjectiv": _Shape("adj", "", _EVERY_AGREEMENT),
    "substantiv masculin": _Shape("noun", "m", (("base", "sg.nom"),)),
    "substantiv feminin": _Shape("noun", "f", (("base", "sg.nom"),)),
    "substantiv neutru": _Shape("noun", "n", (("base", "sg.nom"),)),
}


class Word(NamedTuple):
    """A lexeme of ours, with what is still needed to link it."""

    lexeme: Lexeme
    # The id of dexonline's lexeme. Some give two words: *profesor, profesoară*.
    source: int
    # `m` or `f` for one of such a pair of nouns, and empty otherwise.
    half: str
    long_infinitive: str
    # Slots and forms that are recognised but never written.
    other_forms: list[tuple[str, str]]


def make_words(dump: rows.Dump, tags: Tags) -> list[Word]:
    """Leaves out names, pronouns, and lexemes of an unknown kind or with no forms."""
    slots = map_inflections(dump.inflections)
    forms_of = defaultdict(list)
    for form in dump.forms:
        if form.inflectionId in slots and form.formNoAccent:
            forms_of[form.lexemeId].append(form)
    canonical = dict(dump.model_types)
    descriptions = {(model.modelType, model.number): model.description for model in dump.models}

    words: list[Word] = []
    for row in dump.lexemes:
        if row.id in forms_of and not row.formNoAccent[:1].isupper():
            shapes = _SHAPES.get(row.modelType, [])
            if row.modelType == "I":
                model = descriptions.get((canonical.get("I", "I"), row.modelNumber), "")
                shapes = _invariable_shapes(tags.texts(Tagged.LEXEME, row.id), model)
            words += _shape_words(row, shapes, sorted(forms_of[row.id], key=lambda form: form.variant), slots)
    return words


def _invariable_shapes(tag_texts: list[str], model_description: str) -> list[_Shape]:
    def named_in(text: str) -> list[_Shape]:
        return [shape for stem, shape in _INVARIABLE.items() if stem in text and "pronom" not in text]

    if tagged := [shape for text in tag_texts for shape in named_in(text)]:
        return list(dict.fromkeys(tagged))
    # A model that serves several parts of speech does not say which one this word is.
    described = named_in(model_description.lower())
    return described if len(described) == 1 else []


def _shape_words(
    row: rows.Lexeme, shapes: list[_Shape], forms: list[rows.InflectedForm], slots: dict[int, str]
) -> Iterator[Word]:
    for shape in shapes:
        written: dict[str, str] = {}
        others = []
        for form in forms:
            text = fold(form.formNoAccent).text
            for slot in _rename(slots[form.inflectionId], shape):
                if form.recommended == 0 or form.apheresis > 0 or form.apocope > 0 or slot in written:
                    others.append((slot, text))
                elif text.isprintable():
                    written[slot] = text
        long_infinitive = written.pop(LONG_INFINITIVE, "")
        others = [other for other in others if other[0] != LONG_INFINITIVE]
        if "part" in written:
            written |= _participle_forms(written["part"])
        half = shape.gender if row.modelType == "MF" else ""
        lemma = written.get("sg.nom", "") if half == "f" else fold(row.formNoAccent).text
        if lemma and lemma.isprintable() and (written or others):
            lexeme = Lexeme(lemma, shape.pos, shape.gender, written, ("tr",) * (row.modelType == "VT"))
            yield Word(lexeme, row.id, half, long_infinitive, others)


def _rename(slot: str, shape: _Shape) -> list[str]:
    if not shape.renamed:
        return [slot]
    return [sys.intern(new + slot.removeprefix(old)) for old, new in shape.renamed if slot.startswith(old)]


def _participle_forms(participle: str) -> dict[str, str]:
    return {sys.intern(f"part.{slot}"): form for slot, form in decline_participle(participle).items()}
