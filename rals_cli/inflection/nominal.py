"""Decline nouns, adjectives and participles."""

import re
from functools import cache

VOWELS = "aăâeiîou"
# A feminine's genitive is its plural, unless that ends in -uri.
_GENITIVES = {
    "blană": "blăni",
    "carne": "cărni",
    "ceartă": "certe",
    "dulceață": "dulceți",
    "favoare": "favori",
    "gheață": "gheți",
    "iarbă": "ierbi",
    "leafă": "lefi",
    "lipsă": "lipse",
    "marfă": "mărfi",
    "mâncare": "mâncări",
    "soră": "surori",
    "treabă": "trebi",
    "vreme": "vremi",
}
_STRESSED_U = frozenset({"tabu", "atu", "ragu"})


def decline_noun(lemma: str, gender: str, plural: str) -> dict[str, str]:
    singular = _feminine(lemma, _GENITIVES.get(lemma, plural)) if gender == "f" else _masculine(lemma)
    return _slots("sg", singular) | _slots("pl", _plural(plural, masculine=gender == "m"))


def decline_adjective(masculine: str, feminine: str, masculines: str, feminines: str) -> dict[str, str]:
    if masculine == "acest":  # It stands for "prezenta" in "prezenta lege", and takes no article.
        forms = {
            "m.sg": "acest acestui",
            "f.sg": "această acestei",
            "m.pl": "acești acestor",
            "f.pl": "aceste acestor",
        }
        return {
            slot: form
            for prefix, pair in forms.items()
            for slot, form in zip(_slot_names(prefix), pair.split() * 2, strict=True)
        }
    return (
        _slots("m.sg", _masculine(masculine))
        | _slots("f.sg", _feminine(feminine, feminines))
        | _slots("m.pl", _plural(masculines, masculine=True))
        | _slots("f.pl", _plural(feminines, masculine=False))
    )


def decline_participle(participle: str) -> dict[str, str]:
    """
    >>> decline_participle("scos")["f.pl.nom"], decline_participle("ales")["f.sg.nom"]
    ('scoase', 'aleasă')
    """
    open_stem = re.sub(r"o(?=(?:r?s|pt)$)", "oa", participle)
    feminine = re.sub(r"(?<=i)e(?=rt$)", "a", open_stem)
    feminine = re.sub(r"e(?=r?s$)", "ea", feminine)
    return decline_adjective(participle, feminine + "ă", soften(participle), open_stem + "e")


def soften(stem: str) -> str:
    """Add the ending -i, which changes the consonant before it: brad → brazi, trist → triști."""
    for hard, soft in (("st", "șt"), ("sc", "șt"), ("șc", "șt"), ("t", "ț"), ("d", "z"), ("s", "ș")):
        if stem.endswith(hard):
            return stem.removesuffix(hard) + soft + "i"
    return stem + "i"


def _slots(prefix: str, forms: tuple[str, str, str, str]) -> dict[str, str]:
    return dict(zip(_slot_names(prefix), forms, strict=True))


@cache
def _slot_names(prefix: str) -> tuple[str, ...]:
    """Cached, so that all paradigms share these strings."""
    return tuple(f"{prefix}.{name}" for name in ("nom", "gen", "nom.def", "gen.def"))


def _masculine(word: str) -> tuple[str, str, str, str]:
    if word.endswith("e"):
        return word, word, word + "le", word + "lui"
    definite = word + ("l" if word.endswith(("u", "ă")) and word not in _STRESSED_U else "ul")
    return word, word, definite, definite + "ui"


def _feminine(word: str, genitive: str) -> tuple[str, str, str, str]:
    if word.endswith(("ă", "ie")):
        definite = word[:-1] + "a"
    else:
        definite = word + ("ua" if word.endswith("a") or word == "zi" else "a")
    # familie → familiei, but cheie → cheii
    keeps_ending = word.endswith("ie") and word[-3:-2] not in VOWELS
    return word, genitive, definite, (word if keeps_ending else genitive) + "i"


def _plural(word: str, masculine: bool) -> tuple[str, str, str, str]:
    return word, word, word + ("i" if masculine else "le"), word + "lor"
