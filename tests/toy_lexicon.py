"""Write a small dexonline lexicon from principal parts, with no core table and no dump."""

import numpy as np

from rals_cli.lexicon.records import Contents, Sense
from rals_cli.lexicon.vectors import WordVectors
from rals_cli.lexicon.writer import write_lexicon
from rals_cli.table.parse import parse_word


def write_toy_lexicon(folder, words, senses, labels=None, vectors=None):
    """`senses` maps a lemma to the synonyms of each of its senses. A synonym that starts with `!` is barred."""
    lexemes = [parse_word(cell) for cell in words]
    lexemes = [lexeme._replace(labels=(labels or {}).get(lexeme.lemma, ())) for lexeme in lexemes]
    ids = {lexeme.lemma: number for number, lexeme in enumerate(lexemes)}

    def sense(names):
        offered = tuple(ids[name] for name in names.split() if name[0] != "!")
        return Sense("", offered, (), tuple(ids[name[1:]] for name in names.split() if name[0] == "!"))

    contents = Contents(lexemes, {ids[lemma]: list(map(sense, each)) for lemma, each in senses.items()})
    vectors = vectors or {"a": [1, 0]}
    words = WordVectors("toy", list(vectors), np.array(list(vectors.values()), np.float32))
    write_lexicon(folder, contents, words, core_hash="an older table", dump_hash="0" * 64)
    return folder
