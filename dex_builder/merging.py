"""Put dexonline's words after the core table's, making one lexeme of each word that both have."""

from collections import defaultdict

from rals_cli.lexicon.records import GRAMMAR_FLAGS, Contents, Lexeme, Sense


def merge(core: Contents, dexonline: Contents) -> Contents:
    """Add `dexonline` to `core` and return it. Core lexemes keep their ids and their paradigms."""
    same = _same_words(core.lexemes, dexonline.lexemes)
    replacements = {word for senses in core.senses.values() for sense in senses for word in sense.synonyms}
    ids = []
    for old_id, lexeme in enumerate(dexonline.lexemes):
        new_id = same.get(old_id, len(core.lexemes))
        ids.append(new_id)
        if old_id not in same:
            core.lexemes.append(lexeme)
            continue
        kept = core.lexemes[new_id]
        # What the core table offers is a plain word, whatever the dump says.
        added = GRAMMAR_FLAGS.intersection(lexeme.labels) if new_id in replacements else lexeme.labels
        core.lexemes[new_id] = kept._replace(labels=tuple(sorted({*kept.labels, *added})))
        core.other_forms += ((form, new_id, slot) for slot, form in lexeme.forms.items())

    def renumber(words: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(ids[word] for word in words))

    for old_id, senses in dexonline.senses.items():
        merged = core.senses.setdefault(ids[old_id], [])
        earlier = set(merged)
        for index, (gloss, synonyms, labels, barred) in enumerate(senses):
            sense = Sense(gloss, renumber(synonyms), labels, renumber(barred))
            if sense not in earlier:
                if examples := dexonline.examples.get((old_id, index)):
                    core.examples[ids[old_id], len(merged)] = examples
                merged.append(sense)
    core.other_forms += ((form, ids[word], slot) for form, word, slot in dexonline.other_forms)
    core.verbs |= {ids[word]: ids[verb] for word, verb in dexonline.verbs.items()}
    return core


def _same_words(core: list[Lexeme], dexonline: list[Lexeme]) -> dict[int, int]:
    """Dexonline id to core id. Among homographs (*masă, mese* and *masă, mase*) the paradigm decides."""
    homographs = defaultdict(list)
    for lexeme_id, lexeme in enumerate(dexonline):
        homographs[lexeme[:3]].append(lexeme_id)
    same: dict[int, int] = {}
    for core_id, lexeme in enumerate(core):
        shared = {
            i: len(dexonline[i].forms.items() & lexeme.forms.items()) for i in homographs.get(lexeme[:3], ())
        }
        same |= {i: core_id for i, count in shared.items() if count == max(shared.values())}
    return same
