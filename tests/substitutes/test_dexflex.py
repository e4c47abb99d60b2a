import pytest

from rals_cli.evaluation.systems import load_systems


@pytest.fixture(scope="module")
def dexflex(item, toy_settings):
    system = load_systems("ls", ["dexflex"], toy_settings, {})["dexflex"]
    return lambda text: system.predict([item(text)])[0]


def test_the_sentence_chooses_the_sense(dexflex):
    assert dexflex("Am răsfoit [ghioșmârțul] vechi.") == ["cartea"]
    assert set(dexflex("Am spălat [ghioșmârțul] vechi.")) == {"paharul", "lingura"}


def test_a_sentence_with_no_known_word_gets_the_first_sense(dexflex):
    assert set(dexflex("Iată [ghioșmârțurile].")) == {"paharele", "lingurile"}


def test_simpler_words_come_first(dexflex):
    assert dexflex("Iată [hrăbuștina].") == ["ciocanul", "zvârlogul"]


@pytest.mark.parametrize("text", ["Iată [ciocanul].", "Iată [ghioșmârțul vechi].", "Ce zici[?]"])
def test_no_synonym_gives_no_answer(dexflex, text):
    assert dexflex(text) == []
