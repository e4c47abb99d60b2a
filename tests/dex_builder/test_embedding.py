import sys

import numpy as np
import pytest

from dex_builder.embedding import DEFAULT_MODEL, DIMENSIONS, embed_words, load_encoder
from rals_cli.default_lexicon import SHIPPED_VECTORS
from rals_cli.errors import RalsError
from rals_cli.lexicon.vectors import load_word_vectors, normalise


def test_vectors_are_compact_and_weighted_by_rarity():
    words = ["de", "casă", "locuință", "zapciu"]
    embeddings = np.random.default_rng(0).normal(size=(4, 300)).astype(np.float32)
    embeddings[2] = embeddings[1] + 0.1 * embeddings[2]
    matrix = embed_words("toy", lambda batch: embeddings, words).matrix
    assert matrix.shape == (4, DIMENSIONS)
    lengths = np.linalg.norm(matrix, axis=1)
    assert lengths[0] < 0.02 < lengths[1] < lengths[3] <= 1.001
    assert normalise(matrix[1]) @ normalise(matrix[2]) > 0.9


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(RalsError, match="`builder` extra"):
        load_encoder("any")


@pytest.mark.extras
def test_a_folder_with_no_model_is_named(tmp_path):
    pytest.importorskip("sentence_transformers")
    with pytest.raises(RalsError, match="cannot load this model"):
        load_encoder(str(tmp_path))


@pytest.mark.extras
def test_the_shipped_vectors_follow_the_default_model():
    pytest.importorskip("sentence_transformers")
    shipped = load_word_vectors(SHIPPED_VECTORS)
    fresh = embed_words(DEFAULT_MODEL, load_encoder(DEFAULT_MODEL), shipped.words[::200])
    old, new = normalise(shipped.matrix[::200]), normalise(fresh.matrix)
    assert shipped.model == DEFAULT_MODEL
    assert np.corrcoef((old @ old.T).ravel(), (new @ new.T).ravel())[0, 1] > 0.95
