import numpy as np
import pytest

from rals_cli.lexicon.vectors import WordVectors, load_word_vectors, normalise, save_word_vectors, split_words


def test_the_file_keeps_directions_and_weights(tmp_path):
    weights = np.array([[0.01], [0.5], [1]], np.float32)
    directions = normalise(np.random.default_rng(0).normal(size=(3, 128)).astype(np.float32))
    save_word_vectors(WordVectors("toy", ["și", "țară", "zapciu"], directions * weights), tmp_path / "v.npz")
    loaded = load_word_vectors(tmp_path / "v.npz")
    assert loaded[:2] == ("toy", ["și", "țară", "zapciu"])
    assert (loaded.matrix * directions).sum(axis=1) == pytest.approx(weights.ravel(), rel=0.005)


def test_words_are_split_and_keyed():
    assert split_words("Cînd s-a dus, 3 ani.") == ["când", "s", "a", "dus", "ani"]
