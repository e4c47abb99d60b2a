"""The two pieces that our spaCy pipeline adds to the stock ones: its tokenizer and its word embedding."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from spacy.attrs import ORTH
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Maxout, Model
from thinc.types import Floats2d

from rals_cli.analysis.segment import token_starts, tokenize
from rals_cli.analysis.word_features import AFFIX_ROWS, WHOLE_WORD_FEATURES, WORD_ROWS, feature_rows

# An unknown word is hashed to other words' rows. Giving some known ones such rows in training
# teaches the network to tell, and to read the word by its ending.
_WORD_DROPOUT = 0.15


class Tokenizer:
    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        words = tokenize(text)
        ends = (start + len(word) for start, word in zip(token_starts(text, words), words, strict=True))
        return Doc(self.vocab, words=words, spaces=[text[end : end + 1].isspace() for end in ends])


def build_tokenizer() -> Callable[[Language], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab)


def build_word_embed(width: int, table_width: int) -> Model[list[Doc], list[Floats2d]]:
    """Embed each distinct word of a batch once. spaCy's own layer works per token and sees a single suffix."""
    return Model(
        "word_embed",
        _embed,
        init=_initialize,
        dims={"nO": width},
        params={"E": None},
        layers=[Maxout(width, table_width, nP=3, normalize=True)],
    )


def _initialize(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    mix = model.layers[0]
    mix.initialize()
    shape = (WORD_ROWS + AFFIX_ROWS, mix.layers[0].get_dim("nI"))
    model.set_param("E", cast(Any, np.random.uniform(-0.02, 0.02, shape).astype(np.float32)))


def _embed(model: Model[Any, Any], docs: list[Doc], is_train: bool) -> tuple[Any, Callable[[Any], Any]]:
    ops: Any = model.ops
    table: Any = model.get_param("E")
    words, word_of_token = np.unique(
        np.concatenate([doc.to_array(ORTH) for doc in docs]), return_inverse=True
    )
    strings = docs[0].vocab.strings
    rows = feature_rows(strings[word] for word in words.tolist())
    if is_train:
        seen_once = np.bincount(word_of_token) == 1
        hidden = seen_once & (np.random.random(len(words)) < _WORD_DROPOUT)
        rows[hidden, :WHOLE_WORD_FEATURES] = np.random.randint(
            WORD_ROWS, size=(hidden.sum(), WHOLE_WORD_FEATURES)
        )
    vectors, backprop_mix = model.layers[0](ops.gather_add(table, rows), is_train)

    def backprop(gradients: list[Any]) -> list[Doc]:
        by_word = np.zeros_like(vectors)
        ops.scatter_add(by_word, word_of_token.astype(np.int32), ops.flatten(gradients))
        by_sum = np.ascontiguousarray(backprop_mix(by_word))
        by_row = np.zeros_like(table)
        for column in rows.T:
            ops.scatter_add(by_row, column.astype(np.int32), by_sum)
        model.inc_grad("E", by_row)
        return []

    return ops.unflatten(
        vectors[word_of_token], np.array([len(doc) for doc in docs], dtype=np.int32)
    ), backprop


registry.tokenizers.register("rals.Tokenizer.v1", func=build_tokenizer)
registry.architectures.register("rals.WordEmbed.v1", func=build_word_embed)
