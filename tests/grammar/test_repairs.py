from pathlib import Path

import pytest

from rals_cli import Simplifier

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
