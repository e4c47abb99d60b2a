"""Give each sense a vector, pooled from the word vectors of its gloss, examples and synonyms."""

from collections.abc import Iterator

import numpy as np

from rals_cli.lexicon.records import CORE, Contents, Lexeme, Sense
from rals_cli.lexicon.vectors import Vector, WordVectors, pool, split_words


def pool_senses(contents: Contents, words: WordVectors) -> Iterator[tuple[int, Vector]]:
    """Each lexeme that has senses, with a row for each. The three parts of a sense count equally."""
    vectors: dict[str, Vector] = dict(zip(words.words, words.matrix, strict=True))
    nothing = np.zeros(words.matrix.shape[1], np.float32)

    def pool_text(text: str) -> Vector | None:
        return pool(map(vectors.get, split_words(text)))

    def pool_lexeme(lexeme: Lexeme) -> Vector | None:
        if lexeme.lemma in vectors:
            return vectors[lexeme.lemma]
        known_forms = (vector for form in lexeme.forms.values() if (vector := vectors.get(form)) is not None)
        return pool_text(lexeme.lemma) if " " in lexeme.lemma else next(known_forms, None)

    def pool_sense(sense: Sense, examples: str) -> Vector:
        # The core table's notes are in English, and the vectors are Romanian.
        gloss = None if CORE in sense.labels else pool_text(sense.gloss)
        synonyms = pool(pool_lexeme(contents.lexemes[word]) for word in sense.synonyms + sense.barred)
        vector = pool((gloss, pool_text(examples), synonyms))
        return nothing if vector is None else vector

    for lexeme_id, senses in contents.senses.items():
        rows = [
            pool_sense(sense, contents.examples.get((lexeme_id, i), "")) for i, sense in enumerate(senses)
        ]
        if rows:
            yield lexeme_id, np.array(rows)
