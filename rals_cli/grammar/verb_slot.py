"""Choose among the slots that one verb form fills: "solicită" is singular or plural, "indică" present or past."""

from itertools import islice, takewhile

from rals_cli.analysis.sentence import Token
from rals_cli.complexity.frequency import zipf
from rals_cli.grammar.noun_phrase import COORDINATORS
from rals_cli.grammar.refusal import Refusal
from rals_cli.grammar.subject import subject_number, subject_of
from rals_cli.grammar.verb_group import VerbGroup

_TENSES = {"Pres": "pres", "Imp": "impf", "Past": "perf", "Pqp": "plup"}


def _of(slots: tuple[str, ...], *kinds: str) -> tuple[str, ...]:
    return tuple(slot for slot in slots if slot.removeprefix("nemai.").removeprefix("ne.").startswith(kinds))


def plausible_slots(group: VerbGroup, slots: tuple[str, ...]) -> tuple[str, ...]:
    """The slots that the words of the verb's group, and then its tag, leave open. They share one tense."""
    verb = group.verb
    if gerunds := _of(slots, "ger"):
        return gerunds
    participles = _of(slots, "part")
    if group.is_perfect and "part" in slots:
        return ("part",)
    if participles and (group.has_copula or (verb.is_modifier and not group.clitics and not group.enclitics)):
        if "imp.2pl" in slots and not group.has_copula and not _follows_masculine_plural(verb):
            return ("imp.2pl",) if _is_command(group) and not verb.prev.is_word else ()
        return tuple(slot for slot in participles if slot != "part" and not slot.endswith(".def"))
    if group.has_copula:
        return ()
    if group.is_infinitive:
        return _of(slots, "inf")
    if verb.pos not in ("VERB", "AUX") and not group.clitics and not group.is_subjunctive:
        return ()
    if group.is_subjunctive:
        return _of(slots, "subj")
    is_joined = group.marker.bare in COORDINATORS or group.marker.key == ","
    forbids = group.is_negated and _is_command(group)
    if "inf" in slots and (
        forbids or (is_joined and verb.feats.get("VerbForm") == "Inf" and _follows_infinitive(verb))
    ):
        return ("inf",)
    tenses = {slot[:4] for slot in _of(slots, "pres", "impf", "perf", "plup")}
    tagged = _TENSES.get(verb.feats.get("Tense", "")) if verb.feats.get("VerbForm") == "Fin" else None
    if "inf" in slots and (tagged not in tenses or (is_joined and _follows_infinitive(verb))):
        return ()
    if len(tenses) > 1:
        # Where the present is open, a past tense is never written: a wrong guess would change the time.
        if "pres" in tenses and tagged in ("perf", "impf") and _is_narration(verb):
            return ()
        if {"perf.3sg", "pres.2sg"} <= set(slots) and group.marker.key != "tu":  # "azvârli"
            return ()
        tenses &= {"pres" if "pres" in tenses else tagged or ""}
    if (not tenses and not _of(slots, "imp.")) or _is_doubtful_past(group, slots, tenses):
        return ()
    return _of(slots, *tenses) + _of(slots, "imp.") * (tenses <= {"pres"} and not group.clitics)


def _is_doubtful_past(group: VerbGroup, slots: tuple[str, ...], tenses: set[str]) -> bool:
    verb, marker = group.verb, group.marker
    if tenses == {"perf"}:
        # "sustrase" is far more often a participle, and "prelevă" a present.
        return bool(_of(slots, "part") or verb.key[-1] == "ă") and not _is_narration(verb)
    if tenses != {"impf"} or "inf" not in slots:
        return False
    # "suporta" may be an infinitive, a noun, or a present typed without its diacritic.
    if marker.pos in ("VERB", "ADP", "DET"):
        return True
    has_subject = marker.is_nominal or marker.pos == "PRON"
    may_be_present = zipf(verb.key[:-1] + "ă") > zipf(verb.key) - 0.7
    return (may_be_present or not has_subject) and not _is_narration(verb)


def _is_narration(verb: Token) -> bool:
    """Whether another verb of the sentence is in a tense of story-telling."""
    return any(
        token.feats.get("Tense") in ("Past", "Imp", "Pqp")
        for token in verb.sentence.tokens
        if token is not verb
    )


def _follows_masculine_plural(verb: Token) -> bool:
    return any(token.gender == "m" and token.number == "pl" for token in verb.preceding())


def _follows_infinitive(verb: Token) -> bool:
    earlier = next(
        (token for token in verb.preceding() if token.pos == "VERB" and not token.is_participle), None
    )
    return earlier is not None and earlier.feats.get("VerbForm") == "Inf"


def _is_command(group: VerbGroup) -> bool:
    exclaims = any(token.key == "!" for token in islice(group.verb.sentence.edge.preceding(), 3))
    return exclaims and (
        not group.marker.is_word or group.marker.bare in COORDINATORS or group.marker.key == "rog"
    )


def choose_slot(group: VerbGroup, forms: dict[str, str | None], takes_object: bool) -> str:
    """One of the slots of `forms`, which gives the replacement in each. Syntax is consulted only if they differ."""
    verb = group.verb
    if len(set(forms.values())) == 1:
        return min(forms, key=lambda slot: not _fits_tag(slot, verb))
    if "imp.2sg" in forms:
        if group.enclitics or (_is_command(group) and not group.is_negated and not _has_subject_before(verb)):
            return "imp.2sg"
        forms = {slot: form for slot, form in forms.items() if slot != "imp.2sg"}
        if not group.marker.is_word and (_is_command(group) or not _has_subject_before(verb)):
            raise Refusal("it may be a command")
        if len(set(forms.values())) == 1:
            return min(forms, key=lambda slot: not _fits_tag(slot, verb))
    persons = {slot[-3:]: slot for slot in forms}
    is_passive = any(clitic.bare in ("se", "s-") for clitic in group.clitics)
    if "1sg" in persons and "3pl" in persons:
        if is_passive or subject_number(verb, may_follow=False) == "pl":
            return persons["3pl"]
        if group.marker.key == "eu" or (
            verb.feats.get("Person") == "1" and subject_of(verb) is None and not _has_subject_before(verb)
        ):
            return persons["1sg"]
    elif "3sg" in persons and "3pl" in persons:
        if is_passive and group.after.bare in ("ca", "sa"):
            return persons["3sg"]
        number = subject_number(verb, may_follow=is_passive or not takes_object or _reports_speech(group))
        # A passive's subject most often stands straight after it.
        after = group.after
        is_rival = is_passive and after.pos == "NOUN" and after.is_definite and not after.is_oblique
        if number and not (is_rival and after.number != number):
            return persons["3" + number]
    raise Refusal("its person or number is unclear")


def _fits_tag(slot: str, verb: Token) -> bool:
    return verb.feats.get("Person", "3") + verb.number in slot or f"{verb.gender}.{verb.number}.nom" in slot


def _has_subject_before(verb: Token) -> bool:
    in_speech = takewhile(lambda token: token.key not in ("„", "«"), islice(verb.preceding(), 40))
    return any(token.is_nominal or token.pos == "PRON" for token in in_speech)


def _reports_speech(group: VerbGroup) -> bool:
    return group.marker.key in (",", "”", '"') and group.verb.dep == "parataxis"
