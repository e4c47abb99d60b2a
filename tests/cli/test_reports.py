"""The commands that report on a text or a word."""

import json

import pytest

from tests.cli.running import HARD, SIMPLE, rals, refusal, save

pytestmark = pytest.mark.usefixtures("workplace")


def test_check_names_each_place_and_fails():
    lines = rals("check", "--fixable", save("a.txt", "Titlu\n\n" + HARD), status=1).decode().splitlines()
    assert [line.split(" (")[0] for line in lines] == [
        "a.txt:3:1: Ulterior",
        "a.txt:3:22: solicitat",
        "a.txt:3:35: edificiu",
    ]
    assert "-> clădire" in lines[2]


def test_check_lists_a_word_with_no_replacement_unless_told_not_to():
    text = "Am citit niște prolegomene."
    assert rals("check", stdin=text, status=1).startswith(b"<stdin>:1:16: prolegomene (")
    assert rals("check", "--fixable", stdin=text) == b""


def test_check_passes_a_simple_text():
    assert rals("check", stdin="Mama are o casă mare.\n") == b""


def test_tag_rates_every_word():
    rows = [line.split("\t") for line in rals("tag", stdin="Un om,\nun edificiu.\n").decode().splitlines()]
    assert [word for word, _, _ in rows] == ["Un", "om", "un", "edificiu"]
    assert max(rows, key=lambda row: float(row[1]))[::2] == ["edificiu", "<stdin>:2:4"]


def test_explain_says_why_a_candidate_is_taken_or_refused():
    assert "taken   clădire" in rals("explain", "edificiul").decode()
    assert "refused clădire: the word is not above" in rals("explain", "edificiul", "-t", 1).decode()
    assert json.loads(rals("explain", "în", "vederea", "--json"))["senses"][0]["lemma"] == "în vederea"
    assert b"--glossary" in rals("explain", "xyzzy")
    assert "1 to 200 characters" in refusal("explain", " ")


def test_info_names_the_lexicon_and_the_settings():
    facts = json.loads(rals("info", "--json", "-t", "0,5"))
    assert (facts["lexicon"], facts["threshold"]) == ("core", "0.5")
    assert rals("info").split()[:2] == [b"lexicon:", b"core"]


def test_apply_leaves_out_a_whole_group():
    record = json.loads(rals("--to", "jsonl", stdin=HARD))
    record["edits"] = [edit for edit in record["edits"] if edit["kind"] != "agreement"]
    assert rals("apply", stdin=json.dumps(record)).decode() == SIMPLE.replace("o clădire", "un edificiu")
