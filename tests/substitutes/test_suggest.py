import subprocess
import sys

import pytest

from rals_cli.evaluation.systems import load_systems
from rals_cli.settings import Settings
from rals_cli.substitutes import suggest
from rals_cli.substitutes.ranker import Suggester
from rals_cli.substitutes.thesaurus import read_substitutes


@pytest.fixture(scope="module")
def core(item):
    suggester = Suggester(Settings(lexicon="core"))
    return lambda text: suggester.suggest([item(text)])[0]


@pytest.fixture(scope="module")
def toy(item, toy_settings):
    suggester = Suggester(toy_settings)
    return lambda text: suggester.suggest([item(text)])[0]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Elevii [solicită] mai mult timp.", "cer"),
        ("Elevul [solicită] mai mult timp.", "cere"),
        ("Ei vor să [elucideze] misterul.", "lămurească"),
        ("Cetățile au fost [devastate] de război.", "distruse"),
        ("[Diminuarea] veniturilor îi supără.", "scăderea"),
        ("A plecat, [abandonându]-și familia.", "părăsindu"),
        ("A semnat [în vederea] obținerii creditului.", "pentru"),
        ("A fost o [eroare gravă].", "greșeală gravă"),
        ("Am notat [opţiunile] lor.", "variantele"),
    ],
)
def test_the_substitute_comes_in_the_target_slot(core, text, wanted):
    assert wanted in core(text)[:3]


def test_the_case_comes_from_the_sentence(core):
    assert "ziar" not in core("Am citit aceste [publicații].")
    assert "ziar" in core("Am citit titlul unei [publicații].")


def test_there_are_ten_at_most_with_no_repeat_and_no_form_of_the_target(core):
    found = core("[Metodele] lor sunt noi.")
    assert len(found) == len(set(found)) == 10
    assert not [form for form in found if form.lower().startswith("metodel")]


@pytest.mark.parametrize("text", ["Sunt [25] de case.", "Ce zici[?]", "Un [" + "ab" * 5000 + "] mare."])
def test_what_is_no_word_gets_no_answer(core, text):
    assert core(text) == []


@pytest.mark.parametrize(
    "wanted",
    ["lingurile", "umbrelele", "ciocanele", "paharele"],
    ids=["direct", "reverse", "sibling", "two hops"],
)
def test_each_kind_of_link_gives_a_candidate(toy, wanted):
    assert wanted in toy("Am spălat [zvârlogurile] vechi.")


def test_barred_and_marked_words_are_never_offered(toy):
    assert not {"covoarele", "geamurile"} & set(toy("Am spălat [zvârlogurile] vechi."))


def test_an_action_noun_takes_the_synonyms_of_its_verb(toy):
    assert "vopsirea" in toy("A început [zbrâncotirea] gardului.")


def test_a_target_without_diacritics_is_found(toy):
    assert "ciocanul" in toy("Am luat [hrabustina] din casa.")


def test_the_list_of_substitutes_is_well_formed():
    for word, others in read_substitutes().items():
        assert word.pos in ("noun", "verb", "adj", "adv")
        assert others and word not in others and len(set(others)) == len(others), word


def test_the_system_names_its_lexicon_and_the_sentences_it_saw(toy_settings):
    system = load_systems("ls", ["default"], toy_settings, {})["default"]
    assert system.details["lexicon"] == "dexonline-00000000"
    assert len(system.trained_on) > 100


def test_the_library_call_answers_each_item(item):
    assert suggest([item("Ce zici[?]"), item("Ce zici[?]")], Settings(lexicon="core")) == [[], []]


def test_the_command_runs_without_torch(tmp_path):
    (tmp_path / "in.tsv").write_text("Elevii solicită timp.\tsolicită\n", encoding="utf-8")
    command = [sys.executable, "-X", "importtime", "-m", "rals_cli", "predict", "--task", "ls", "in.tsv"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    assert "cer" in done.stdout.split("\t")
    assert "torch._C" not in done.stderr
