"""What `rals explain` and `rals info` show."""

from typing import Any

from rals_cli.settings import Settings
from rals_cli.spelling import fold, spelled_bare, word_key
from rals_cli.table.completion import Bare
from rals_cli.table.entries import Entry, Option
from rals_cli.vocabulary import Vocabulary


def explain_word(word: str, vocabulary: Vocabulary, settings: Settings) -> dict[str, Any]:
    typed = [word_key(part) for part in fold(word).text.split()]
    bare = Bare.of(" ".join(typed))
    # "a priori" is no verb, and the table may hold a verb's preposition as its frame.
    for keys in (typed, bare.words, bare.split_preposition()[0].words):
        if entries := _entries(keys, vocabulary):
            break
    else:
        keys = bare.words
    if keys != typed:
        entries = [entry for entry in entries if entry.expression.pos == "verb"]
    key = " ".join(keys)
    complexity = max([*map(vocabulary.complexity, keys), *(entry.floor for entry in entries)], default=0.0)
    senses = [
        {
            "lemma": entry.expression.lemma,
            "pos": entry.expression.pos,
            "source": entry.source,
            "note": row.note or ("" if row.options else "no safe simpler word"),
            "conditions": row.conditions,
            "candidates": [
                _verdict(option, rank, complexity, settings) for rank, option in enumerate(row.options)
            ],
        }
        for entry in entries
        for row in entry.rows
    ]
    return {
        "word": word,
        "complexity": round(complexity, 3),
        "senses": senses + _dictionary_senses(key, entries, vocabulary),
    }


def _entries(keys: list[str], vocabulary: Vocabulary) -> list[Entry]:
    readings = [
        reading
        for part in keys
        for reading in vocabulary.readings(part)
        if reading.entry.source != "dexonline"
    ]
    if len(keys) > 1:
        phrase = spelled_bare(" ".join(keys))
        readings = [reading for reading in readings if spelled_bare(reading.entry.expression.lemma) == phrase]
    else:
        readings = [reading for reading in readings if len(reading.entry.expression.pieces) == 1]
        readings = [reading for reading in readings if reading.slots] or readings
    return list(dict.fromkeys(reading.entry for reading in readings))


def _verdict(option: Option, rank: int, complexity: float, settings: Settings) -> dict[str, Any]:
    if complexity <= settings.threshold:
        taken, reason = False, f"the word is not above the threshold of {settings.threshold}"
    elif option.confidence < settings.min_confidence:
        taken, reason = False, f"its confidence of {option.confidence} is below the minimum"
    else:
        taken, reason = True, "used where an earlier one does not fit" if rank else "first choice"
    return {
        "lemma": option.expression.lemma if option.expression else "the verb of the next noun",
        "taken": taken,
        "reason": reason,
    }


def _dictionary_senses(key: str, listed: list[Entry], vocabulary: Vocabulary) -> list[dict[str, Any]]:
    senses = vocabulary.dictionary.explain(key)
    for candidate in (candidate for sense in senses if listed for candidate in sense["candidates"]):
        candidate.update(taken=False, reason=f"the {listed[0].source} table decides this word")
    return senses


def describe(vocabulary: Vocabulary, settings: Settings) -> dict[str, str]:
    manifest = vocabulary.lexicon.manifest
    facts = {
        "lexicon": manifest.kind,
        "lexicon folder": vocabulary.lexicon.path,
        "lexicon format": manifest.format_version,
        "dump hash": manifest.dump_hash,
        "embedding model": manifest.embedding_model,
        **manifest.counts,
        "spaCy model": settings.spacy_model or "shipped",
        "complexity model": settings.complexity_model or "shipped",
        "threshold": settings.threshold,
        "minimum confidence": settings.min_confidence,
        "glossary": settings.glossary,
        "keep list": settings.keep,
    }
    return {name: str(value) for name, value in facts.items() if value is not None and value != ""}
