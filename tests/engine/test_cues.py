import pytest

from rals_cli.analysis.segment import tokenize
from rals_cli.analysis.sentence import Sentence
from rals_cli.table.cues import CueParser

SETS = {"money": "bani, factur*"}
FAR = "Plata " + "e " * 9


@pytest.mark.parametrize(
    ("cues", "text", "is_found"),
    [
        ("factur*", "X ieri facturile", True),
        ("_ @money, _ ? casa", "X bani", True),
        ("_ @money, _ ? casa", "X toată casa", True),
        ("_ @money, _ ? casa", "X toți bani", False),
        ("plata _, tara _", "Țara X", True),
        ("_ art", "X art. 5", True),
        ("_ că", "X ca el și tu", False),
        ("plata", FAR + "X", False),
        ("casa, ~plata", FAR + "X", True),
        ("@punct _", "X vine", True),
        ("vine @punct _", "X vine", False),
    ],
)
def test_cue(cues, text, is_found):
    words = tokenize(text)
    token = Sentence(words, [(index, index + 1) for index in range(len(words))]).tokens[words.index("X")]
    assert any(cue.found(token, token) for cue in CueParser(SETS.get).parse(cues)) == is_found


def test_unknown_set_is_named():
    with pytest.raises(ValueError, match="no set of cues named '@absent'"):
        CueParser(SETS.get).parse("_ @absent")


def test_doubtful_row_needs_a_lower_confidence(tmp_path):
    from rals_cli import Simplifier

    (glossary := tmp_path / "g.tsv").write_text("formular, n, formulare\t?act\t1\n", encoding="utf-8")
    for confidence, expected in ((0.9, "Ia un formular."), (0.7, "Ia un act.")):
        simplifier = Simplifier(lexicon="core", glossary=glossary, min_confidence=confidence)
        assert simplifier.simplify("Ia un formular.").simplified == expected
