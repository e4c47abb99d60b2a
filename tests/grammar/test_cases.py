from collections import Counter

import pytest

from bench.grammar import OWN_CASES, SHARED_CASES, outcomes
from rals_cli import Simplifier


def check(simplifier, files, share_simplified):
    found = list(outcomes(simplifier, files))
    assert [output for _, output, outcome in found if outcome == "wrong"] == []
    counts = Counter(outcome for *_, outcome in found)
    # An output that is in neither list must be judged, and added to one.
    assert [output for _, output, outcome in found if outcome == "unlisted"] == []
    assert counts["accepted"] >= share_simplified * (counts["accepted"] + counts["missed"])


def test_own_cases(simplifier):
    check(simplifier, OWN_CASES, 0.6)


@pytest.mark.shared
def test_shared_cases_with_each_lexicon(simplifier, stand_in_lexicon):
    for each in (simplifier, Simplifier(lexicon=stand_in_lexicon)):
        check(each, SHARED_CASES, 0.75)
        check(each, OWN_CASES, 0.6)


@pytest.mark.shared
def test_round_trip_on_gold_trees(stand_in_lexicon):
    from bench.round_trip import run
    from rals_cli.lexicon.reader import Lexicon

    counts = run(Lexicon(stand_in_lexicon), analyser=None)
    assert counts["edited"] > counts["nouns"] / 2
    assert counts["restored"] >= 0.98 * counts["edited"]
    assert counts["with a new error"] == 0
