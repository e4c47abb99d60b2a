"""Map dexonline's inflections to slots by the keywords in their descriptions, since their ids change."""

import re

from dex_builder.dump import Inflection
from dex_builder.sql import DumpError

LONG_INFINITIVE = "long infinitive"

_DECLINED = [
    f"{n}.{case}{article}" for n in ("sg", "pl") for case in ("nom", "gen") for article in ("", ".def")
]
_PERSONS = [f"{person}{number}" for number in ("sg", "pl") for person in "123"]
_TENSES = ("pres", "subj", "impf", "perf", "plup")
# By the kind of inflection: the slots that a dump must have.
NEEDED = {
    "substantiv masculin": _DECLINED,
    "substantiv feminin": _DECLINED,
    "substantiv neutru": _DECLINED,
    "adjectiv": [f"{gender}.{slot}" for gender in "mf" for slot in _DECLINED],
    "verb": ["inf", "ger", "part", "imp.2sg", "imp.2pl", *(f"{t}.{p}" for t in _TENSES for p in _PERSONS)],
}
_PERSON = {"i": "1", "ii": "2", "iii": "3", "1": "1", "2": "2", "3": "3"}


def map_inflections(inflections: list[Inflection]) -> dict[int, str]:
    """The slot of each inflection that has one. Raises if a needed slot has no inflection."""
    found = {row.id: _kind_and_slot(row.description) for row in inflections}
    mapped = set(found.values())
    for kind, slots in NEEDED.items():
        if missing := [slot for slot in slots if (kind, slot) not in mapped]:
            raise DumpError(f"table Inflection has no known description of: {kind}, {missing[0]}")
    usable = {*(slot for slots in NEEDED.values() for slot in slots), LONG_INFINITIVE, "base"}
    return {inflection: slot for inflection, (_, slot) in found.items() if slot in usable}


def _kind_and_slot(description: str) -> tuple[str, str]:
    words = set(re.findall(r"\w+", description.lower()))
    number = _pick(words, singular="sg", plural="pl")
    if "verb" in words:
        return "verb", _verb_slot(words, number)
    declined = f"{number}.{_pick(words, nominativ='nom', genitiv='gen')}" + ".def" * ("articulat" in words)
    if "adjectiv" in words:
        return "adjectiv", f"{_pick(words, masculin='m', feminin='f')}.{declined}"
    if "substantiv" in words:
        return "substantiv " + _pick(words, masculin="masculin", feminin="feminin", neutru="neutru"), declined
    return "", _pick(words, invariabil="base")


def _verb_slot(words: set[str], number: str) -> str:
    if "lung" in words:  # *făcându* and *făcutu* stand only before a pronoun
        return _pick(words, infinitiv=LONG_INFINITIVE)
    if non_finite := _pick(words, infinitiv="inf", gerunziu="ger", participiu="part"):
        return non_finite
    if "imperativ" in words:
        return f"imp.2{number}"
    tense = _pick(words, conjunctiv="subj", imperfect="impf", simplu="perf", mult="plup", prezent="pres")
    return f"{tense}.{_pick(words, **_PERSON)}{number}"


def _pick(words: set[str], **value_by_keyword: str) -> str:
    """The value of the first keyword that is among `words`."""
    return next((value for keyword, value in value_by_keyword.items() if keyword in words), "")
