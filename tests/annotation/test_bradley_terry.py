import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import brentq, root

from rals_cli.annotation.bradley_terry import estimate_scores
from rals_cli.annotation.pairs import Judgement

WORDS = "abcdefg"


def solve_independently(wins):
    """Where the log posterior is flat, by MINPACK's root finder."""

    def slope(scores):
        slopes = -2 * scores
        for (winner, loser), count in wins.items():
            surprise = count / (1 + math.exp(scores[winner] - scores[loser]))
            slopes[winner] += surprise
            slopes[loser] -= surprise
        return slopes

    solution = root(slope, np.zeros(len(WORDS)), tol=1e-13).x
    assert np.abs(slope(solution)).max() < 1e-8
    return solution


pairs = st.permutations(range(len(WORDS))).map(lambda order: tuple(order[:2]))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.dictionaries(pairs, st.integers(1, 200), min_size=1, max_size=25))
def test_agrees_with_an_independent_solver(wins):
    judgements = [Judgement("1", WORDS[i], WORDS[j]) for (i, j), count in wins.items() for _ in range(count)]
    expected = solve_independently(wins)
    for word, score in estimate_scores(judgements)["1"].items():
        assert score == pytest.approx(expected[WORDS.index(word)], abs=1e-7)


def test_an_unbeaten_candidate_gets_a_finite_score():
    expected = brentq(lambda score: 1000 / (1 + math.exp(2 * score)) - 2 * score, 0, 10)
    scores = estimate_scores([Judgement("1", "a", "b")] * 1000)["1"]
    assert scores == pytest.approx({"a": expected, "b": -expected}, abs=1e-7)


def test_candidates_that_never_met_and_other_items_do_not_affect_each_other():
    alone = estimate_scores([Judgement("1", "a", "b")])["1"]
    ranked = estimate_scores([Judgement("1", "a", "b"), Judgement("1", "c", "d"), Judgement("2", "b", "a")])
    assert ranked["1"] == {"a": alone["a"], "c": alone["a"], "b": alone["b"], "d": alone["b"]}
    assert list(ranked["1"]) == ["a", "c", "b", "d"]
    assert list(ranked["2"]) == ["b", "a"]


def test_a_cycle_is_a_tie_at_plain_zero():
    scores = estimate_scores([Judgement("1", *pair) for pair in ("ab", "bc", "ca")])["1"]
    assert [str(score) for score in scores.values()] == ["0.0"] * 3
