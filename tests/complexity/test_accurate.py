import numpy as np
import pytest

from rals_cli.complexity.accurate import MINI_LM, PART, AccurateModel, embed
from rals_cli.complexity.encoder import Encoder, View
from rals_cli.complexity.target import Item

ITEMS = [Item("Vechea casă era un edificiu efemer.", *span) for span in [(7, 11), (19, 27), (28, 34)]]


def test_the_embedding_shifts_the_score_by_its_weights():
    model = AccurateModel.load()
    weights = model.base.weights.parts[PART]
    embedded = np.zeros((2, len(weights) - 1), dtype=np.float32)
    embedded[:, 5] = (
        (0.4 - weights["bias"] - model.base.unclipped(ITEMS[1])) / weights["5"] * np.array([1, 1])
    )
    embedded[1, 7] = 0.1 / weights["7"]
    assert model.rate([ITEMS[1]] * 2, [embedded]) == pytest.approx([0.4, 0.5], abs=1e-4)


@pytest.mark.extras
def test_the_real_transformers_rank_the_plain_word_lowest():
    pytest.importorskip("transformers")
    house, *harder = AccurateModel.load().rate(ITEMS, embed(ITEMS))
    assert house < 0.25 < min(harder)


@pytest.mark.extras
def test_a_target_far_into_a_long_context_is_read_from_its_window():
    pytest.importorskip("transformers")
    filler = "Plouă afară. "
    near, far = (
        Item(f"{filler * count}casă", len(filler) * count, len(filler) * count + 4) for count in (50, 900)
    )
    vectors = Encoder(MINI_LM, [View((2,))]).embed([near, far])
    assert vectors.any() and np.allclose(vectors[0], vectors[1])
