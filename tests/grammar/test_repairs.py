from pathlib import Path

import pytest

from rals_cli import Simplifier, simplify_file

HERE = Path(__file__).parent
LINES = (HERE / "repairs.tsv").read_text(encoding="utf-8").splitlines()


@pytest.fixture(scope="module")
def with_glossary():
    return Simplifier(lexicon="core", glossary=HERE / "repairs-glossary.tsv")


@pytest.mark.parametrize(("kind", "text", "expected"), [line.split("\t") for line in LINES[1:]])
def test_sentence_is_repaired_or_left(with_glossary, kind, text, expected):
    assert with_glossary.simplify(text).simplified == (text if expected == "=" else expected)


def test_repairs_share_their_substitutions_group(with_glossary):
    edits = with_glossary.simplify("Acest edificiu nou are erori.").edits
    assert [(edit.replacement, edit.kind, edit.group) for edit in edits] == [
        ("Această", "agreement", 0),
        ("clădire", "substitution", 0),
        ("nouă", "agreement", 0),
        ("greșeli", "substitution", 1),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("El se **deplasează** la spital.\n", "El **merge** la spital.\n"),
        ("El [nu se](http://a.ro/x) deplasează acasă.\n", "El [nu](http://a.ro/x) merge acasă.\n"),
        ("El se [deplasează](http://a.ro/x) acasă.\n", "El [merge](http://a.ro/x) acasă.\n"),
        ("El <b>se</b> deplasează acasă.\n", "El <b>se</b> deplasează acasă.\n"),
        (
            "Omul cel bolnav din sat\nse\ndeplasează acasă.\n",
            "Omul cel bolnav din sat\nse\ndeplasează acasă.\n",
        ),
        ("Vin **în\nvederea** semnării actelor.\n", "Vin **în\nvederea** semnării actelor.\n"),
    ],
)
def test_removing_a_word_keeps_markup_and_lines(with_glossary, tmp_path, text, expected):
    (source := tmp_path / "in.md").write_text(text, encoding="utf-8")
    simplify_file(with_glossary, source, tmp_path / "out.md")
    assert (tmp_path / "out.md").read_text(encoding="utf-8") == expected
