import doctest
import json
import pkgutil
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rals_cli
from bench.grammar import OWN_CASES
from rals_cli import Passage, RalsError, Simplifier
from rals_cli.table.lint import faults

ROOT = Path(__file__).parents[2]
TEXTS = [json.loads(line)["text"] for file in OWN_CASES for line in file.read_text("utf-8").splitlines()]
WORDS = sorted({word for text in TEXTS[::4] for word in text.split()})


def substitutions(simplifier):
    results = simplifier.simplify_passages([Passage(text) for text in TEXTS], kept=False)
    return {
        (result.text, edit.start, edit.words[0].lemma)
        for result in results
        for edit in result.edits
        if edit.kind == "substitution"
    }


def test_core_table_has_no_faults():
    assert faults() == []


def test_lower_threshold_only_adds_substitutions():
    found = [substitutions(Simplifier(threshold, "core")) for threshold in (1, 0.6, 0.5, 0.4)]
    assert found[0] == set()
    assert found[0] < found[1] < found[2] < found[3] <= substitutions(Simplifier(0, "core"))


def test_second_pass_changes_nothing(simplifier):
    once = [simplifier.simplify(text).simplified for text in TEXTS]
    assert [simplifier.simplify(text).simplified for text in once] == once


def test_each_replacement_is_simpler(simplifier):
    for result in simplifier.simplify_passages([Passage(text) for text in TEXTS]):
        (rated,) = simplifier.tag_passages([Passage(result.simplified)])
        scores = {word.word.lower(): word.complexity for word in rated}
        for edit in (edit for edit in result.edits if edit.kind == "substitution"):
            assert max(scores.get(word.form.lower(), 0) for word in edit.words) < edit.complexity, edit


def test_edits_do_not_depend_on_the_batch_or_on_listing_kept_words(simplifier):
    together = simplifier.simplify_passages([Passage(text) for text in TEXTS], kept=False)
    assert [result.edits for result in together] == [simplifier.simplify(text).edits for text in TEXTS]


def test_officialese_counts_as_hard_and_function_words_do_not(simplifier):
    (rated,) = simplifier.tag_passages([Passage("Ulterior, după prânz, el a efectuat și a solicitat ceva.")])
    hard = [word.word for word in rated if word.complexity > simplifier.settings.threshold]
    assert hard == ["Ulterior", "efectuat", "solicitat"]


def test_kept_gives_the_place_and_the_reason(simplifier):
    (kept,) = simplifier.simplify("El nu știe ce e dolul.").kept
    assert (kept.start, kept.end, kept.word) == (16, 21, "dolul")
    assert "simpler word" in kept.reason


def test_settings_out_of_range_are_refused():
    with pytest.raises(RalsError, match="between 0 and 1"):
        Simplifier(threshold=float("nan"))


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS) | st.sampled_from([*"-,\n„”()\u00ad\u0326", "s-", "-l"]), max_size=20))
def test_edits_of_any_word_salad_are_ordered_and_match_the_text(simplifier, words):
    text = " ".join(words)
    result = simplifier.simplify(text)
    end = 0
    for edit in result.edits:
        assert end <= edit.start <= edit.end
        assert text[edit.start : edit.end] == edit.original
        end = edit.end
    assert result.simplified.count("\n") == text.count("\n")


def test_examples_in_docstrings():
    names = [module.name for module in pkgutil.walk_packages(rals_cli.__path__, "rals_cli.")]
    with_examples = [name for name in names if ">>>" in source_of(name)]
    results = [doctest.testmod(import_module(name)) for name in with_examples]
    assert sum(result.attempted for result in results) > 15
    assert sum(result.failed for result in results) == 0


def source_of(module):
    path = ROOT / module.replace(".", "/")
    return (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_text("utf-8")


def test_examples_in_the_api_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed
