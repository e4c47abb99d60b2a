"""Remake rals_cli/data/word-vectors.npz:  python -m training.vectors

The words are wordfreq's Romanian list and the commonest others in ../shared/texts, which are only counted.
"""

import re
from collections import Counter

from wordfreq import top_n_list

from dex_builder.embedding import DEFAULT_MODEL, embed_words, load_encoder
from rals_cli.default_lexicon import SHIPPED_VECTORS, core_contents
from rals_cli.lexicon.vectors import save_word_vectors, split_words
from rals_cli.spelling import fold, word_key
from training.corpus import GENRES, paragraphs, read_archive

MIN_COUNT = 3
MAX_LETTERS = 24


def _literary_words() -> set[str]:
    """Hard words abound in fiction and history. Only those in lower case are counted, to leave out names."""
    texts = (fold(content.decode(errors="ignore")).text for _, content in read_archive("balanced"))
    counts = Counter(word for text in texts for word in re.findall(r"[^\W\d_]+", text) if word.islower())
    return {word_key(word) for word, count in counts.items() if count >= MIN_COUNT}


def vocabulary() -> list[str]:
    counts = Counter(
        word
        for genre in GENRES
        for paragraph in paragraphs(genre)
        for word in split_words(fold(paragraph).text)
    )
    words = {word for word, count in counts.items() if count >= MIN_COUNT}
    words.update(_literary_words())
    words.update(split_words(fold(" ".join(top_n_list("ro", 100_000))).text))
    words.update(word for lexeme in core_contents().lexemes for word in split_words(lexeme.lemma))
    return sorted(word for word in words if len(word) <= MAX_LETTERS)


if __name__ == "__main__":
    save_word_vectors(embed_words(DEFAULT_MODEL, load_encoder(DEFAULT_MODEL), vocabulary()), SHIPPED_VECTORS)
