import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from rals_cli.evaluation import bootstrap
from rals_cli.evaluation.folds import grouped_folds
from rals_cli.evaluation.protocols import score_item
from rals_cli.evaluation.scoring import COMPLEXITY_METRICS

REFERENCES = {
    "pearson": lambda gold, predicted: stats.pearsonr(gold, predicted)[0],
    "spearman": lambda gold, predicted: stats.spearmanr(gold, predicted)[0],
    "mae": metrics.mean_absolute_error,
    "mse": metrics.mean_squared_error,
    "r2": metrics.r2_score,
}


@pytest.mark.parametrize("name", COMPLEXITY_METRICS)
def test_a_weighted_metric_equals_the_reference_on_repeated_rows(name):
    random = np.random.default_rng(0)
    gold, predicted = random.integers(5, size=(2, 40)) / 4
    weights = random.integers(3, size=(4, 40))
    expected = [REFERENCES[name](gold.repeat(counts), predicted.repeat(counts)) for counts in weights]
    assert COMPLEXITY_METRICS[name](gold, predicted, weights.astype(float)) == pytest.approx(expected)


def test_the_official_protocol_counts_votes_and_divides_by_k():
    figures = score_item(
        "t", ["t", "t", "t", "a", "b", "b", "c", "c"], ["t", " a", "a", "B", "c"], "official"
    )
    assert figures["MAP@1"] == 1
    assert figures["MAP@5"] == pytest.approx((1 + 2 / 3) / 5)
    assert [figures[f"ACC@{k}@top_gold_1"] for k in (1, 2, 3)] == [0, 0, 1]


def test_the_rals_protocol_takes_the_first_word_and_can_reach_one():
    assert set(score_item("t", ["t", "a", "b"], ["a", "b"], "rals").values()) == {1}
    assert score_item("t", ["t", "a", "b", "b"], ["b", "a"], "rals")["ACC@1@top_gold_1"] == 0


@pytest.mark.parametrize("protocol", ["official", "rals"])
def test_gold_that_holds_only_the_target_cannot_be_hit(protocol):
    assert set(score_item("t", ["t"], ["t", "a"], protocol).values()) == {0}


def test_cedillas_are_no_miss():
    assert score_item("t", ["ţară"], ["țară"], "official")["MAP@1"] == 1


def test_the_interval_of_a_mean_is_the_textbook_one_and_copies_do_not_narrow_it():
    def interval(copies):
        values = np.tile([0.0, 1.0], 200).repeat(copies)
        groups = np.arange(400).repeat(copies)
        drawn = bootstrap.resample(
            lambda weights: {"mean": weights @ values / weights.sum(axis=1)}, groups, 2000
        )
        return bootstrap.interval(drawn["mean"])

    assert interval(1) == pytest.approx((0.451, 0.549), abs=0.006)
    assert interval(5) == pytest.approx(interval(1), abs=0.006)


def test_folds_test_each_row_once_and_keep_a_sentence_together():
    contexts = [f"Fraza {number} și atât." for number in range(20)] + ["fraza 3 şi atat"]
    folds = list(grouped_folds(contexts, 5))
    assert sorted(row for _, test in folds for row in test) == list(range(21))
    for train, test in folds:
        assert sorted(train + test) == list(range(21))
        assert (3 in test) == (20 in test)
