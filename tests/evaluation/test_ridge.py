import numpy as np
import pytest
import spacy

from rals_cli.complexity.target import Item, sentence_digest
from rals_cli.errors import RalsError
from rals_cli.evaluation import ridge
from rals_cli.settings import Settings

ITEMS = [Item("Vechea casă era un edificiu", *span) for span in [(0, 6), (7, 11), (19, 27)]]


def test_the_papers_features_are_described_and_fitted():
    pipeline = spacy.blank("ro")
    pipeline.add_pipe("sentencizer")
    pipeline.vocab.set_vector("casă", np.array([3.0, 4.0]))
    first, house, last = rows = ridge.describe(pipeline, ITEMS)
    assert (first["title"], first["first"], house["first"], last["last"]) == (1, 1, 0, 1)
    assert (house["length"], house["vowels"], house["vector 1"]) == (4, 2, pytest.approx(0.8))
    assert house["zipf"] > last["zipf"]
    weights = ridge.train_weights({"ridge": pipeline}, ITEMS * 200, [0.2, 0.0, 0.6] * 200)
    assert ridge.predict(weights.parts["ridge"], rows) == pytest.approx([0.2, 0.0, 0.6], abs=0.02)
    assert weights.trained_on == {sentence_digest(ITEMS[0].context)}


def test_another_pipeline_needs_its_own_weights_and_must_be_installed():
    with pytest.raises(RalsError, match="-O train="):
        ridge.build(Settings(spacy_model="ro_absent"))
    with pytest.raises(RalsError, match="spacy download ro_absent"):
        ridge.build(Settings(spacy_model="ro_absent"), train="ratings.tsv")


def test_without_the_papers_pipeline_it_runs_on_the_built_in_one_and_says_so(monkeypatch, caplog):
    monkeypatch.setattr(spacy.util, "is_package", lambda name: False)
    system = ridge.build(Settings())
    _, house, edifice = system.predict(ITEMS)
    assert house < edifice
    assert system.details["pipeline"] == "built-in"
    assert "spacy download ro_core_news_md" in caplog.text


@pytest.mark.extras
def test_the_shipped_weights_find_the_harder_word():
    pytest.importorskip(ridge.PIPELINE)
    _, house, edifice = ridge.build(Settings()).predict(ITEMS)
    assert house < edifice
