"""Conjugate verbs."""

import re
import sys
from collections.abc import Sequence

from rals_cli.inflection.irregular import (
    IMPERATIVE_AS_SECOND_PERSON,
    IMPERATIVE_ENDINGS,
    IRREGULAR_VERBS,
    tense,
)
from rals_cli.inflection.nominal import VOWELS, decline_participle, soften

_LAST_VOWEL = re.compile(f"[{VOWELS}](?=[^{VOWELS}]+$)")


def conjugate(infinitive: str, parts: Sequence[str]) -> dict[str, str]:
    """`parts` is the "eu" form of a verb in -ez, -esc or -ăsc; or the "eu", "el" and "el să" forms and the participle.

    >>> conjugate("scoate", ["scot", "scoate", "scoată", "scos"])["ger"]
    'scoțând'
    """
    parts, overrides = IRREGULAR_VERBS.get(infinitive, (parts, {}))
    if len(parts) == 1:
        parts = _suffixed_parts(infinitive, parts[0])
    if len(parts) != 4 or not infinitive.endswith(("a", "e", "i", "î")):
        raise ValueError(
            f"the verb '{infinitive}' needs its parts, as in 'lucra, v, lucrez' or 'cere, v, cer, cere, ceară, cerut'"
        )
    first, third, subjunctive, participle = parts
    second = _second_person(infinitive, first, third, subjunctive)
    we, you = _plural_persons(infinitive, participle)
    is_a_verb = infinitive.endswith("a") and participle.endswith("at")
    they = third if is_a_verb or (infinitive[-1] in "iî" and third.endswith(("ă", "ie"))) else first
    forms = {"inf": infinitive, "ger": _gerund(infinitive, first, is_a_verb), "part": participle}
    forms |= tense("pres", [first, second, third, we, you, they])
    forms |= tense("subj", [first, second, subjunctive, we, you, subjunctive])
    imperfect = _imperfect(infinitive)
    forms |= tense("impf", [imperfect + ending for ending in ("m", "i", "", "m", "ți", "u")])
    forms |= _perfects(infinitive, participle, is_a_verb)
    forms |= {"imp.2sg": _imperative(infinitive, second, third), "imp.2pl": you}
    forms |= {f"part.{slot}": form for slot, form in decline_participle(participle).items()}
    # Interned, so that all paradigms share the names of their slots.
    return {sys.intern(slot): form for slot, form in (forms | overrides).items()}


def _suffixed_parts(infinitive: str, first: str) -> Sequence[str]:
    participle = re.sub("î$", "â", infinitive) + "t"
    if first.endswith("ez"):
        return first, first[:-2] + ("ază" if first.endswith("iez") else "ează"), first + "e", participle
    if first.endswith("esc"):
        return (
            first,
            first[:-2] + "ște",
            first[:-3] + ("ască" if first.endswith("iesc") else "ească"),
            participle,
        )
    if first.endswith("ăsc"):
        return first, first[:-2] + "ște", first[:-3] + "ască", participle
    return ()


def _second_person(infinitive: str, first: str, third: str, subjunctive: str) -> str:
    if first.endswith("i"):
        return first
    if first.endswith("u"):
        return first[:-1] + "i"
    if infinitive.endswith(("pune", "ține", "mâne", "veni")):
        return first[:-1] + "i"
    # văd → vezi, cumpăr → cumperi, vând → vinzi: the vowel is the one that stands before an -e.
    fronted = subjunctive if infinitive.endswith("a") and subjunctive.endswith("e") else third
    vowel = _LAST_VOWEL.search(first)
    if vowel and vowel.group() in "ăâ" and fronted[vowel.start() : vowel.end()] in ("e", "i"):
        first = first[: vowel.start()] + fronted[vowel.start()] + first[vowel.end() :]
    return soften(first)


def _plural_persons(infinitive: str, participle: str) -> tuple[str, str]:
    if not infinitive.endswith("a"):
        stem = infinitive[:-1] + infinitive[-1].replace("î", "â")
        return stem + "m", stem + "ți"
    stem = infinitive[:-1]
    if not participle.endswith("at"):
        return stem + "m", stem + "ți"
    return stem + ("m" if stem.endswith("he") else "em" if stem.endswith("i") else "ăm"), infinitive + "ți"


def _gerund(infinitive: str, first: str, is_a_verb: bool) -> str:
    if infinitive.endswith("i"):
        return infinitive + ("ind" if infinitive in ("fi", "ști") else "nd")
    if infinitive.endswith("ie"):
        return infinitive[:-1] + "ind"
    if infinitive.endswith("ia"):
        # studiind, but tăind and încheind
        keeps_i = infinitive[-3] not in VOWELS and not infinitive.endswith(("chia", "ghia"))
        return infinitive[:-1] + "i" * keeps_i + "nd"
    if infinitive.endswith("vedea"):
        return infinitive[:-4] + "ăzând"
    if infinitive.endswith("hea"):
        return infinitive[:-2] + "ind"
    if is_a_verb or infinitive.endswith("î"):
        return infinitive[:-1] + "ând"
    stem = infinitive[:-2] if infinitive.endswith("ea") else _unstressed(first.removesuffix("u"))
    return re.sub(r"(?<=[io])t$", "ț", re.sub(r"d$", "z", stem)) + "ând"


def _imperfect(infinitive: str) -> str:
    if infinitive.endswith("a"):
        return infinitive
    stem = infinitive[:-1]
    if infinitive.endswith("î") or stem.endswith("i"):
        return stem + "a"
    if infinitive.endswith("i"):
        return stem + ("ia" if stem[-1] in VOWELS else "ea")
    return _unstressed(stem) + "ea"


def _perfects(infinitive: str, participle: str, is_a_verb: bool) -> dict[str, str]:
    if is_a_verb:
        stem = infinitive
        third = infinitive[:-1] + (
            "e" if infinitive.endswith("ia") else "" if infinitive.endswith("hea") else "ă"
        )
    elif participle[-2] in VOWELS and participle.endswith("t"):
        stem = participle[:-1]
        third = re.sub("â$", "î", stem)
    else:  # The s-perfect: trăsei, trase; rupsei, rupse.
        stem = _unstressed(participle[:-1]) + "se"
        third = decline_participle(participle)["f.pl.nom"][:-2] + "se"
    shared = [stem + "și", third, stem + "răm", stem + "răți", stem + "ră"]
    pluperfect = [stem + ending for ending in ("sem", "seși", "se", "serăm", "serăți", "seră")]
    return tense("perf", [stem + "i", *shared]) | tense("plup", pluperfect)


def _imperative(infinitive: str, second: str, third: str) -> str:
    for ending, form in IMPERATIVE_ENDINGS.items():
        if infinitive.endswith(ending) and (ending != "veni" or not third.endswith("ește")):
            return infinitive.removesuffix(ending) + form
    return second if infinitive in IMPERATIVE_AS_SECOND_PERSON or infinitive.endswith("vedea") else third


def _unstressed(stem: str) -> str:
    """The stem once the stress has moved to the ending: fac → făc, scoat → scot. A first letter stays: ard."""
    return re.sub(f"(?<=.)a(?=[^{VOWELS}]*$)", "ă", re.sub(f"oa(?=[^{VOWELS}]*$)", "o", stem))
