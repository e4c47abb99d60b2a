import pytest

from bench.substitution import cross_validate, score
from rals_cli.complexity.weights import Weights
from rals_cli.evaluation.items import Row, sentence_digest
from rals_cli.evaluation.readers import read_dataset
from rals_cli.substitutes.proposer import Proposal
from rals_cli.substitutes.ranker import FORMAT, PARTS, WEIGHTS, rank
from training.substitution import ROLS, Example, fit_ranker, read_examples


def example(context, gold):
    candidates = {"x": {"choice": 0, "is_x": 1}, "y": {"choice": 0, "is_x": 0}}
    return Example(Row(1, context, "target", substitutes=("target", gold)), Proposal([], candidates))


@pytest.mark.parametrize("gold", ["x", "y"])
def test_the_ranker_learns_what_marks_a_gold_word(gold):
    examples = [example("a", gold), example("b", gold), example("c", "absent")]
    assert rank(examples[0].proposal, fit_ranker(examples))[0] == gold


def test_no_row_is_answered_by_a_ranker_that_saw_its_sentence():
    answers = cross_validate([example("a", "x"), example("a", "x"), example("a", "x"), example("b", "y")])
    assert [answer[0] for answer in answers] == ["y", "y", "y", "x"]


@pytest.mark.shared
def test_the_shipped_ranker_lists_every_sentence_of_rols():
    seen = Weights.load(WEIGHTS, FORMAT, PARTS).trained_on
    assert seen == {sentence_digest(row.context) for row in read_dataset(ROLS).rows}


@pytest.mark.shared
def test_cross_validation_keeps_its_level(stand_in_lexicon):
    map_at_1, *_, potential_at_10 = score(cross_validate(read_examples(str(stand_in_lexicon))))[:7]
    assert map_at_1 > 0.38 and potential_at_10 > 0.72
