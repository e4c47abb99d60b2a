from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rals_cli import RalsError, Simplifier

TEXT = "Acest formular este nou, iar ei s-au prezentat în virtutea legii noi."
SIMPLE = "Această hârtie este nouă, iar ei au venit prin legea nouă."
PAIRS = [("formular", "hârtie"), ("a se prezenta", "a veni"), ("în virtutea", "prin")]


def with_file(tmp_path, option, content):
    path = tmp_path / "list.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Simplifier(lexicon="core", **{option: path})


def table(separator, end="\n"):
    return "".join(separator.join(pair) + end for pair in PAIRS)


@pytest.mark.parametrize(
    "saved",
    [
        table("\t"),
        table(",", "\r\n").encode("utf-8-sig"),
        table("\t", "\r\n").encode("utf-16"),
        ("Cuvânt;Înlocuire\r\n" + table(";", "\r\n")).encode("cp1250"),
        "# rals glossary format 1\n\n" + table("\t", "\tnota mea\n").upper(),
        "Glosar;;\n;;\nTermen simplu;;Termen dificil\n" + "".join(f"{new};;{old}\n" for old, new in PAIRS),
    ],
    ids=[
        "tabs",
        "csv with BOM",
        "UTF-16",
        "Windows-1250 with header",
        "capitals and notes",
        "title and other order",
    ],
)
def test_two_columns_from_a_spreadsheet_are_enough(tmp_path, saved):
    result = with_file(tmp_path, "glossary", saved).simplify(TEXT)
    assert result.simplified == SIMPLE
    assert {edit.source for edit in result.edits if edit.kind == "substitution"} == {"glossary"}


def test_glossary_wins_over_the_table(tmp_path):
    simplifier = with_file(tmp_path, "glossary", "edificiu\tbloc\na cere\ta solicita\n")
    assert simplifier.simplify("Ea a solicitat un edificiu.").simplified == "Ea a solicitat un bloc."


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("formular\thârtie\nsingur\n", r"list.txt:2: a line needs a word and its replacement"),
        ("# rals glossary format 99\n", r"list.txt:1: this file has format 99"),
        ("achita, v, achit\tplăti\n", r"list.txt:1: the verb 'achita' needs its parts"),
        ("a\tb\n" * 50_001, "more than 50,000 lines"),
    ],
    ids=["one column", "newer format", "missing parts", "too long"],
)
def test_bad_glossary_is_refused_with_its_line(tmp_path, content, message):
    with pytest.raises(RalsError, match=message):
        with_file(tmp_path, "glossary", content)


def test_keep_list_covers_every_form_and_phrase(tmp_path):
    simplifier = with_file(tmp_path, "keep", "Edificiu\r\na solicita\r\nîn vederea\r\n")
    result = simplifier.simplify("Ulterior solicitau edificiile în vederea vânzării.")
    assert result.simplified == "Mai târziu solicitau edificiile în vederea vânzării."
    assert [kept.word for kept in result.kept if kept.reason == "on your list to keep"] == [
        "solicitau",
        "edificiile",
        "în vederea",
    ]


PIECES = 'formular hârtie a se în v f adj , ; \t \t \n { } ( ) - + @ _ * 1 tr =verb " ă'.split(" ")


@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["glossary", "keep"]), st.lists(st.sampled_from([*PIECES, " "]), max_size=14))
def test_any_file_is_read_or_refused(tmp_path, option, pieces):
    with suppress(RalsError):
        result = with_file(tmp_path, option, "".join(pieces)).simplify("Un formular a venit în sat.")
        assert result.simplified.endswith(".")
