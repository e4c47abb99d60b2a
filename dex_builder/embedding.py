"""Distil compact word vectors from a sentence-transformers model."""

from collections.abc import Callable, Sequence

import numpy as np

from rals_cli.errors import RalsError
from rals_cli.lexicon.vectors import Vector, WordVectors, normalise

DEFAULT_MODEL = "paraphrase-multilingual-MiniLM-L12-v2"
DIMENSIONS = 128
_WORDS_PER_STEP = 2048
# A word of this frequency counts half as much as a rare one (smooth inverse frequency, Arora et al. 2017).
_HALF_WEIGHT_FREQUENCY = 3e-4

Encoder = Callable[[Sequence[str]], Vector]


def load_encoder(model: str) -> Encoder:
    """The model of this name or in this folder, as a function from words to their embeddings."""
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError:
        raise RalsError(
            "--model needs sentence-transformers; install rals with its `builder` extra, or leave --model out"
        ) from None
    try:
        transformer = SentenceTransformer(model)
    except Exception as error:  # the hub, the tokenizer and torch each raise their own kinds
        cause = str(error).strip().partition("\n")[0]
        raise RalsError(f"{model}: cannot load this model ({cause}); check the name or the folder") from None
    return lambda words: np.asarray(
        transformer.encode(list(words), batch_size=128, show_progress_bar=False), np.float32
    )


def embed_words(
    model: str, encode: Encoder, words: list[str], advance: Callable[[int], None] = lambda count: None
) -> WordVectors:
    """Embed each word on its own, keep the principal components, and weight by rarity."""
    from wordfreq import word_frequency

    blocks = []
    for start in range(0, len(words), _WORDS_PER_STEP):
        blocks.append(encode(words[start : start + _WORDS_PER_STEP]))
        advance(len(blocks[-1]))
    frequencies = np.array([word_frequency(word, "ro") for word in words], np.float32)
    weights = _HALF_WEIGHT_FREQUENCY / (_HALF_WEIGHT_FREQUENCY + frequencies)
    return WordVectors(model, words, _compact(np.concatenate(blocks)) * weights[:, None])


def _compact(embeddings: Vector) -> Vector:
    centred = normalise(embeddings)
    centred -= centred.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    strongest = np.argsort(-variances)[:DIMENSIONS]
    return normalise(centred @ axes[:, strongest])
