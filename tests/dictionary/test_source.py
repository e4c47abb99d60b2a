"""The gate, through the filter. Its rare words are invented, so that no change to the core table lists them."""

import pytest

from rals_cli.complexity.weights import Weights
from rals_cli.dictionary.confidence import ConfidenceModel
from rals_cli.simplifier import Simplifier
from tests.toy_lexicon import write_toy_lexicon

WORDS = [
    "zvârlogeală, f, zvârlogeli",
    "hrăbuștină, f, hrăbuștine",
    "ghioșmârță, f, ghioșmârțe",
    "zbrâncotină, f, zbrâncotine",
    "greșeală, f, greșeli",
    "problemă, f, probleme",
    "casă, f, case",
    "masă, f, mese",
    "carte, f, cărți",
]
SENSES = {
    "zvârlogeală": ["greșeală !casă masă hrăbuștină"],
    "hrăbuștină": ["problemă"],
    "ghioșmârță": ["problemă"],
    "zbrâncotină": ["greșeală", "carte"],
    "problemă": ["greșeală"],
}
VECTORS = {"greșeală": [1, 0], "căinătit": [1, 0], "carte": [0, 1], "frunzorit": [0, 1]}
USABLE = ["zvârlogeală noun " + other for other in ("greșeală", "casă", "masă", "hrăbuștină")]
USABLE += ["problemă noun greșeală", "zbrâncotină noun greșeală"]
MODEL = {
    "prior": {"bias": 1.0, "other_sense": -9.0},
    "settings": {"strength": 1.0, "ceiling": 0.8},
    "verdicts": {},
    "frames": {},
    "judged": dict.fromkeys([*USABLE, "ghioșmârță noun problemă"], 3),
    "usable": dict.fromkeys(USABLE, 3),
}


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    return write_toy_lexicon(tmp_path_factory.mktemp("toy"), WORDS, SENSES, {"masă": ("învechit",)}, VECTORS)


@pytest.fixture(autouse=True)
def known_judgements(monkeypatch):
    monkeypatch.setattr(ConfidenceModel, "load", lambda: ConfidenceModel(Weights(MODEL, frozenset())))


@pytest.fixture(scope="module")
def default(lexicon):
    return Simplifier(lexicon=lexicon)


def test_a_pair_judged_usable_is_inflected_and_credited(default):
    result = default.simplify("Am văzut zvârlogelile lor.")
    assert result.simplified == "Am văzut greșelile lor."
    assert [(edit.source, edit.confidence, edit.alternatives) for edit in result.edits] == [
        ("dexonline", 0.933, ())
    ]


def test_a_lexicon_built_with_an_older_table_still_gets_the_core_edits(default):
    assert [edit.source for edit in default.simplify("Medicul a efectuat un test.").edits] == ["core"]


@pytest.mark.parametrize("word", ["hrăbuștină", "ghioșmârță", "problemă"])
def test_unjudged_unusable_and_everyday_words_stay(default, word):
    assert not default.simplify(f"Am văzut o {word} mare.").edits


def test_a_lower_minimum_admits_an_unjudged_pair_but_not_a_failed_one(lexicon):
    text = "Am văzut o hrăbuștină. Am văzut o ghioșmârță."
    simplified = Simplifier(lexicon=lexicon, min_confidence=0.7).simplify(text).simplified
    assert simplified == "Am văzut o problemă. Am văzut o ghioșmârță."


def test_a_sentence_that_points_to_another_sense_blocks_the_edit(default):
    assert default.simplify("Am căinătit o zbrâncotină.").simplified == "Am căinătit o greșeală."
    assert not default.simplify("Am frunzorit o zbrâncotină.").edits


def test_explain_gives_each_synonym_its_reason(default):
    [sense] = default.explain("zvârlogeală")["senses"]
    assert {each["lemma"]: each["reason"] for each in sense["candidates"] if not each["taken"]} == {
        "casă": "archaic, regional or slang in this sense",
        "masă": "marked învechit",
        "hrăbuștină": "not an everyday word",
    }
