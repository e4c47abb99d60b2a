import pytest

from rals_cli.complexity.weights import Weights
from rals_cli.dictionary.confidence import ConfidenceModel
from rals_cli.settings import DEFAULT_MIN_CONFIDENCE
from training.confidence import read_labels


@pytest.fixture
def model():
    parts = {
        "prior": {"cosine": 20.0},
        "settings": {"strength": 1.0, "ceiling": 0.8},
        "verdicts": {},
        "frames": {"a verb b tr": 1},
        "judged": {"good noun x": 3, "bad noun x": 3},
        "usable": {"good noun x": 3},
    }
    return ConfidenceModel(Weights(parts, frozenset()))


def test_an_unjudged_pair_gets_the_prior_up_to_the_ceiling(model):
    assert model.probability("new noun x", {}) == 0.5
    assert model.probability("new noun x", {"cosine": 1}) == pytest.approx(0.8)


def test_judgements_move_a_pair_from_its_prior(model):
    assert model.probability("good noun x", {}) == pytest.approx(3.5 / 4)
    assert model.probability("bad noun x", {}) == pytest.approx(0.5 / 4)


def test_only_words_that_can_reach_a_confidence_are_named(model):
    assert model.judged_words(0.95) == {("good", "noun")}
    assert model.judged_words(0.96) == set()


def test_frames_are_those_judged_safe(model):
    assert model.frames("a verb b") == ["tr"]


def test_no_unjudged_pair_passes_by_default():
    assert ConfidenceModel.load().best_case("new noun x") < DEFAULT_MIN_CONFIDENCE


def test_the_labels_are_well_formed():
    contexts, pairs = read_labels("contexts.tsv"), read_labels("pairs.tsv")
    assert {(len(row), row[4].isdecimal(), row[5]) for row in contexts} == {(6, True, "0"), (6, True, "1")}
    assert {row[3] for row in pairs} == {"0", "1"}
