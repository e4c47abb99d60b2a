"""Which word a tagged and parsed target is, and in which slot, as weighted alternatives."""

import math
from typing import NamedTuple

from rals_cli.analysis.sentence import Token
from rals_cli.dictionary.graph import registers
from rals_cli.grammar.open_class import full_spelling
from rals_cli.grammar.subject import subject_number, subject_of
from rals_cli.grammar.verb_group import VerbGroup
from rals_cli.grammar.verb_slot import plausible_slots
from rals_cli.lexicon.records import Lexeme, PartOfSpeech
from rals_cli.spelling import strip_diacritics
from rals_cli.substitutes.words import LEAST_USAGE, Word, Words, usage, word_of

_TAGGED: dict[str, PartOfSpeech] = {
    "NOUN": "noun", "PROPN": "noun", "ADJ": "adj", "VERB": "verb", "AUX": "verb", "ADV": "adv",
    "ADP": "prep", "SCONJ": "conj", "CCONJ": "conj",
}  # fmt: skip
# Penalties are in nats. These are for reading a word of the first class as the second; the rest cost more.
_OTHER_CLASS = {("adv", "adj"): 0.7, ("adj", "adv"): 1.5, ("noun", "adj"): 1.8, ("adj", "noun"): 1.8}
_UNLIKE_CLASS = 2.6
_RARE_SLOTS = {"perf": 2.0, "imp.": 0.8, "pres.1sg": 0.7, "pres.2sg": 0.7, "subj.1sg": 0.7, "subj.2sg": 0.7}
_LEAST_WEIGHT = 0.15
# No word is longer, and what is must not cost time.
_LONGEST_WORD = 40


class Reading(NamedTuple):
    word: Word
    slot: str
    # The odds against the best reading, which has 1.
    weight: float


def read_target(token: Token, words: Words) -> list[Reading]:
    """The likely readings, best first. An action noun is also read as its verb, in an `action.` slot."""
    is_word = len(token.key) <= _LONGEST_WORD and token.key.replace("-", "").isalpha()
    analyses = _analyses(token, words) if is_word else []
    commonest = max((usage(lexeme) for lexeme, _ in analyses), default=0.0)
    penalties: dict[tuple[Word, str], float] = {}
    for lexeme, slot in analyses:
        slots = tuple(its_slot for other, its_slot in analyses if other[:3] == lexeme[:3])
        penalty = _class_penalty(token, lexeme, slot) + _slot_penalty(token, lexeme, slot, slots)
        penalty += 0.4 * (commonest - usage(lexeme)) + bool(registers(lexeme.labels))
        # A clipped form is spelled like another slot's: "teritoriu" for "teritoriul".
        penalty += 2.0 * (strip_diacritics(lexeme.forms.get(slot, token.key)) != token.bare)
        name = word_of(lexeme), slot
        penalties[name] = min(penalty, penalties.get(name, math.inf))
    least = min(penalties.values(), default=0.0)
    readings = [Reading(word, slot, math.exp(least - penalty)) for (word, slot), penalty in penalties.items()]
    readings += [
        Reading(verb, "action." + slot, 0.9 * weight)
        for word, slot, weight in readings
        if (verb := words.verb_of(word))
    ]
    return sorted((each for each in readings if each.weight >= _LEAST_WEIGHT), key=lambda each: -each.weight)


def _analyses(token: Token, words: Words) -> list[tuple[Lexeme, str]]:
    key = full_spelling(token)
    found = words.analyses(key) or words.restored(token.key)
    if not found and key.endswith("ndu"):  # a gerund that carries a pronoun
        gerunds = words.analyses(key[:-1]) or words.guesses(key[:-1], "verb")
        return [(lexeme, slot + ".u") for lexeme, slot in gerunds if slot == "ger"]
    known = {lexeme.pos for lexeme, _ in found}
    guesses = [each for pos in _classes(token) if pos not in known for each in words.guesses(key, pos)]
    found = found + [(lexeme, slot) for lexeme, slot in guesses if usage(lexeme) >= LEAST_USAGE]
    return found or guesses or words.guesses(key, "noun") or words.guesses(key, "adv")


def _classes(token: Token) -> list[PartOfSpeech]:
    """The parts of speech to guess at. An adverb or a participle may be an adjective, and the reverse."""
    pos = _TAGGED.get(token.pos, "adv")
    return [pos, "adj"] if pos == "adv" or token.is_participle else [pos, "verb"] if pos == "adj" else [pos]


def _class_penalty(token: Token, lexeme: Lexeme, slot: str) -> float:
    tagged = _TAGGED.get(token.pos, "")
    is_perfect = VerbGroup(token).is_perfect
    if tagged == "adj" and slot.startswith("part"):
        return 0.0 if is_perfect else 0.3
    if token.is_participle and lexeme.pos == "adj":
        return 1.5 if is_perfect else 0.2
    return 0.0 if tagged == lexeme.pos else _OTHER_CLASS.get((tagged, lexeme.pos), _UNLIKE_CLASS)


def _slot_penalty(token: Token, lexeme: Lexeme, slot: str, slots: tuple[str, ...]) -> float:
    parts = slot.split(".")
    if lexeme.pos == "verb" and parts[0] != "part":
        return _verb_penalty(token, slot, slots)
    if len(parts) == 1:
        return 0.0
    gender, number, is_oblique = token.gender, token.number, token.is_oblique
    if lexeme.pos != "noun" and (noun := _described(token)):
        gender, number = gender or noun.gender, number or noun.number
        # Only the feminine singular of an adjective shows the case.
        is_oblique = is_oblique or (noun.is_oblique and noun is token.head and noun.number == "sg")
    wrong_gender = lexeme.pos != "noun" and bool(gender) and gender not in parts
    wrong = wrong_gender, bool(number) and number not in parts, ("def" in parts) != token.is_definite
    penalty = 1.5 * sum(wrong)
    # The tagger has a say in the case only where the form leaves it open.
    if any(("gen" in other) != ("gen" in parts) for other in slots):
        if lexeme.pos == "noun" and "def" not in parts:
            # A noun with no article is in the genitive only after a determiner that is: "unei legi".
            is_oblique = any(each.is_oblique for each in token.children("det", "amod", "nummod"))
        penalty += (2.5 if "gen" in parts else 1.0) * (("gen" in parts) != is_oblique)
    return penalty


def _described(modifier: Token) -> Token | None:
    """The noun that an adjective or a participle agrees with."""
    if modifier.dep == "conj":
        modifier = modifier.head
    if modifier.head.is_nominal and not modifier.children("cop", "aux"):
        return modifier.head
    return subject_of(modifier)


def _verb_penalty(token: Token, slot: str, slots: tuple[str, ...]) -> float:
    group = VerbGroup(token)
    plausible = plausible_slots(group, slots)
    penalty = sum(cost for start, cost in _RARE_SLOTS.items() if slot.startswith(start))
    if plausible:
        penalty += 2.5 * (slot not in plausible)
    elif slot.startswith("subj"):
        penalty += 1.0
    if slot[-3:] in ("3sg", "3pl"):
        number = subject_number(token, may_follow=bool(group.clitics))
        penalty += (1.5 if number else 0.5) * (slot[-2:] != (number or token.number or "sg"))
    return penalty
