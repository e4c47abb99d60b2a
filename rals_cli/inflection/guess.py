"""Guess a word's principal parts from its ending, choosing the guess whose forms are most in use."""

import re
from collections.abc import Iterable
from statistics import fmean

from rals_cli.complexity.frequency import zipf
from rals_cli.grammar.open_class import adjective_paradigm
from rals_cli.inflection import inflect
from rals_cli.inflection.irregular import IRREGULAR_VERBS
from rals_cli.inflection.nominal import soften
from rals_cli.lexicon.records import Lexeme, PartOfSpeech

_TELLING_SLOTS = {
    # Other persons are too often nouns: semn, semne.
    "verb": ("pres.3sg", "part"),
    "noun": ("pl.nom", "pl.nom.def", "pl.gen.def", "sg.gen.def"),
}
# What a stem's vowel may become in the "eu", "el" and "el să" forms.
_STRESSED_VOWELS = {
    "e": ("e", "ea a", "e"),
    "o": ("o", "oa", "oa"),
    "u": ("o", "oa", "oa"),
    "ă": ("ă a", "a", "a e"),
}


def guess_word(lemma: str, pos: PartOfSpeech) -> tuple[Lexeme, float] | None:
    """The likeliest paradigm, and the mean frequency of the forms that tell it from the others."""
    if pos == "adj":
        forms = adjective_paradigm(lemma)
        if forms is None or forms["m.sg.nom"] != lemma:
            return None
        return Lexeme(lemma, pos, "", forms), (
            zipf(forms["f.sg.nom"]) + zipf(forms["m.pl.nom"]) + zipf(forms["f.pl.nom"])
        ) / 3
    if pos not in _TELLING_SLOTS:
        return inflect(lemma, pos), 0.0
    guesses = (
        [inflect(lemma, "v", parts) for parts in _verb_parts(lemma)]
        if pos == "verb"
        else [inflect(lemma, gender, [plural]) for gender, plural in _noun_parts(lemma)]
    )
    scored = ((word, fmean(zipf(word.forms[slot]) for slot in _TELLING_SLOTS[pos])) for word in guesses)
    return max(scored, key=lambda pair: pair[1], default=None)


def _verb_parts(lemma: str) -> Iterable[list[str]]:
    """Likeliest first."""
    stem = lemma[:-1]
    if lemma in IRREGULAR_VERBS:
        yield []
    elif lemma.endswith("a") and not lemma.endswith("ea"):
        soft = stem + "h" * stem.endswith(("c", "g"))
        yield [soft + "ez"]
        if not stem.endswith("i"):
            yield [stem + "u" * bool(re.search("[^aeiour][lr]$", stem)), stem + "ă", stem + "e", lemma + "t"]
            yield from ([*parts, lemma + "t"] for parts in _stressed_parts(stem))
    elif lemma.endswith("i"):
        yield [(lemma if stem[-1:] in "aăeiou" else stem) + "esc"]
        if lemma.endswith("ui"):
            yield [lemma, lemma + "e", lemma + "e", lemma + "t"]
        if lemma.endswith("veni"):
            yield [lemma[:-3] + "in", lemma[:-3] + "ine", lemma[:-3] + "ină", lemma + "t"]
    elif lemma.endswith("î"):
        yield [stem + "ăsc"]
    elif lemma.endswith("e"):
        for participle in (stem + "ut", re.sub("(?:nd|[cgdtn])$", "s", stem), re.sub("d$", "s", stem)):
            yield [stem, lemma, stem + "ă", participle]


def _stressed_parts(stem: str) -> Iterable[list[str]]:
    """The "eu", "el" and "el să" forms of a verb in -a whose last vowel changes under stress: pleca, pleacă."""
    if match := re.fullmatch("(.*)([eouă])([^aăâeiîou]+)", stem):
        start, vowel, end = match.groups()
        first, third, subjunctive = (
            max((start + sound + end + ending for sound in sounds.split()), key=zipf)
            for sounds, ending in zip(_STRESSED_VOWELS[vowel], ("", "ă", "e"), strict=True)
        )
        if zipf(first) and zipf(subjunctive):
            yield [first, third, subjunctive]


def _noun_parts(lemma: str) -> Iterable[tuple[str, str]]:
    stem = lemma[:-1]
    if lemma.endswith("ie"):
        yield "f", stem + "i" * (lemma[-3:-2] not in "aăeiou")
    elif lemma.endswith("toare"):
        yield from (("f", lemma), ("f", lemma[:-4] + "ori"))
    elif lemma.endswith(("are", "ate")):
        yield "f", soften(lemma[:-3] + "ă" + lemma[-2])
    elif lemma.endswith("e"):
        yield from (("f", soften(stem)), ("m", soften(stem)))
    elif lemma.endswith("ă"):
        yield from (
            ("f", stem + "e"),
            ("f", soften(stem)),
            ("f", soften(re.sub("a(?=[^aeiou]+$)", "ă", stem))),
        )
    elif lemma.endswith("ea"):
        yield "f", stem + "le"
    elif lemma.endswith("iu"):
        yield from (("n", stem + "i"), ("m", stem + "i"))
    elif lemma.endswith("ist"):
        yield "m", soften(lemma)
    elif lemma.endswith("u"):
        yield from (("n", stem + "e"), ("n", lemma + "ri"), ("m", stem + "i"))
    else:
        yield from (
            ("n", lemma + "e"),
            ("n", lemma + "uri"),
            ("m", soften(lemma)),
        )
        if lemma.endswith(("or", "on")):
            yield "n", f"{lemma[:-1]}a{lemma[-1]}e"
