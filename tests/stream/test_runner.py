import gzip

import pytest

from rals_cli.edits import Style
from rals_cli.formats.decoding import Encoding
from rals_cli.formats.text import PlainText
from rals_cli.formats.units import Document, Unit
from rals_cli.protect.definitions import defined_terms
from rals_cli.stream import context
from rals_cli.stream.context import Context
from rals_cli.stream.runner import Conversion, simplify_file
from tests.stream.fake import FakeSimplifier, convert

DEFINITION = "Prin edificiu public se înțelege o casă."


def with_context(lines, size):
    units = [Unit(line, number) for number, line in enumerate(lines)]
    state = Context(Document("pipe", Encoding(), PlainText()))
    for start in range(0, len(units), size):
        state.add(units[start : start + size])
    return units


def test_a_file_is_summed_up(tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"Acest edificiu survine.\nNu.\n"))
    summary = simplify_file(
        FakeSimplifier(), tmp_path / "a.txt.gz", tmp_path / "b", Conversion(measure_difficulty=True)
    )
    assert (tmp_path / "b").read_text(encoding="utf-8") == "Această clădire se întâmplă.\nNu.\n"
    assert (summary.substitutions, summary.edits, summary.before.words, summary.after.words) == (2, 4, 4, 5)
    assert (summary.before.mean, summary.after.mean) == pytest.approx((22 / 20 / 4, 26 / 20 / 5))


def test_difficulty_counts_prose_alone(tmp_path):
    (tmp_path / "a.md").write_text("„Un” `incomprehensibil` [om](adresa), 12.\n", encoding="utf-8")
    conversion = Conversion(measure_difficulty=True)
    summary = simplify_file(FakeSimplifier(), tmp_path / "a.md", tmp_path / "b", conversion)
    assert summary.before == summary.after == (2, 0.2)


@pytest.mark.parametrize("to", [None, "text", "jsonl", "diff", "conllu"])
def test_empty_input_gives_empty_output(to):
    assert convert(b"", to=to) == b""


def test_the_first_line_of_a_file_gets_the_style_of_later_ones():
    assert convert("Un edificiu.\nSi alta casa in sat.\n").startswith(b"Un cladire.")


def test_windows_1250_gets_cedillas_even_if_it_shows_none():
    assert convert("Am achizitionat o casă.".encode("cp1250")) == "Am obţinut o casă.".encode("cp1250")


def test_an_encoding_with_no_romanian_letters_gets_none():
    assert convert(b"Un edificiu, caf\xe9.", encoding="latin-1") == b"Un cladire, caf\xe9."


def test_style_follows_the_stream_however_it_arrives():
    lines = ["Şi ţara.\n"] * 1000 + ["Și țara.\n"] * 3000
    units = with_context(lines, 1)
    assert units == with_context(lines, 777)
    assert [units[index].style for index in (0, 1, -1)] == [Style(), Style(cedilla=True), Style()]


def test_a_defined_term_holds_for_the_rest_of_the_document():
    before, _, after = with_context(["Unu.\n", DEFINITION, "Doi.\n"], 1)
    assert (before.defined, after.defined) == (set(), defined_terms(DEFINITION))
    assert after.defined


def test_the_oldest_terms_are_forgotten(monkeypatch):
    monkeypatch.setattr(context, "MAX_DEFINED_TERMS", 1)
    newer = DEFINITION.replace("public", "privat")
    assert with_context([DEFINITION, newer], 1)[-1].defined == defined_terms(newer)


def test_the_records_of_a_corpus_are_separate_documents():
    simplifier = FakeSimplifier()
    convert(f'{{"text": "{DEFINITION}\\nUnu."}}\n{{"text": "Doi."}}\n', "in.jsonl", simplifier)
    assert [bool(passage.defined) for passage in simplifier.passages] == [True, True, False]
