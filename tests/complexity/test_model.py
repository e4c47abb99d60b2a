import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rals_cli.complexity.model import ComplexityModel
from rals_cli.complexity.table import DATA
from rals_cli.complexity.target import Item
from rals_cli.errors import RalsError

MODEL = ComplexityModel.load()


@pytest.mark.parametrize(
    ("easy", "hard"),
    [("clădire", "edificiu"), ("cumpăra", "achiziționa"), ("boală", "maladie"), ("trecător", "efemer")],
)
def test_the_plain_word_is_the_easier(easy, hard):
    assert MODEL.word(easy) < MODEL.word(hard)


@pytest.mark.parametrize(
    "form",
    [
        "și",
        "de",
        "a",
        "într-o",
        "s-a",
        "dându-i",
        "caselor",
        "merelor",
        "pisicilor",
        "mâncaserăți",
        "dormeam",
        "copilului",
    ],
)
def test_function_words_and_forms_of_easy_words_are_easy(form):
    assert MODEL.word(form) < 0.3


@pytest.mark.parametrize("form", ["terfeloagele", "hipercolesterolemiilor", "xzqwrt", "anacolut"])
def test_rare_and_unknown_words_are_hard(form):
    assert MODEL.word(form) > 0.45


def test_missing_diacritics_change_nothing():
    assert MODEL.word("învățător") == MODEL.word("invatator") == MODEL.word("invațator")


def test_a_phrase_is_as_hard_as_its_hardest_word():
    assert MODEL.word("un edificiu nou") == MODEL.word("edificiu")
    assert MODEL.word("12,5%") == MODEL.word("") == 0


def test_context_shifts_a_score_and_encoding_does_not():
    plain = MODEL.rate(Item("Știu un edificiu.", 8, 16))
    assert plain == MODEL.rate(Item("S\u0327tiu un edificiu.", 9, 17)) != MODEL.word("edificiu")
    assert MODEL.rate(Item("Edificiu", 0, 8)) == MODEL.word("edificiu")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(max_size=20), st.text(min_size=1, max_size=60), st.text(max_size=20))
def test_any_text_gets_a_score_on_the_scale(before, target, after):
    assert 0 <= MODEL.rate(Item(before + target + after, len(before), len(before + target))) <= 1


@pytest.mark.parametrize(
    "content",
    [
        "",
        "[]",
        "[" * 100_000,
        '{"format": "rals-readers/2"}',
        '{"format": "rals-readers/1", "word": {}, "trained_on": []}',
        '{"format": "rals-readers/1", "word": {"=bias": NaN}, "context": {}, "trained_on": []}',
        '{"format": "rals-readers/1", "word": {"=bias": "1"}, "context": {}, "trained_on": []}',
        '{"format": "rals-readers/1", "word": [], "context": {}, "trained_on": []}',
    ],
    ids=range(8),
)
def test_a_bad_model_file_is_refused_with_the_remedy(tmp_path, content):
    (tmp_path / "model.json").write_text(content)
    with pytest.raises(RalsError, match=r"model\.json: .*rals train"):
        ComplexityModel.load(tmp_path / "model.json")


def test_scoring_a_word_imports_nothing_heavy():
    script = (
        "import sys; from rals_cli.complexity.model import ComplexityModel as M; M.load().word('zzzq');"
        "print(*{'numpy', 'sklearn', 'spacy', 'wordfreq'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_the_weights_stay_within_their_budget():
    files = [*DATA.glob("complexity*"), DATA / "frequency.bin"]
    assert sum(file.stat().st_size for file in files) < 6_000_000
