import numpy as np
import pytest

from rals_cli.lexicon.records import Contents, Lexeme, Sense
from rals_cli.lexicon.vectors import WordVectors
from rals_cli.lexicon.writer import write_lexicon


@pytest.fixture
def contents():
    return Contents(
        lexemes=[
            Lexeme("achita", "verb", "", {"inf": "achita", "pres.3sg": "achită"}, ("tr",)),
            Lexeme("plăti", "verb", "", {"inf": "plăti"}),
            Lexeme("ierta", "verb", "", {"inf": "ierta"}),
            Lexeme("achitare", "noun", "f", {"sg.nom": "achitare"}),
        ],
        senses={0: [Sense("A da bani.", (1,)), Sense("", (2,), ("rar",)), Sense("Necunoscut.", ())]},
        examples={(0, 1): "Inculpatul"},
        other_forms=[("achit", 0, "pres.3sg")],
        verbs={3: 0},
        core={"achită": {"level": 1}},
    )


@pytest.fixture
def words():
    rows = {"bani": [1, 0, 0], "plăti": [0.8, 0.6, 0], "ierta": [0, 0, 1], "inculpatul": [0, 0, 0.5]}
    return WordVectors("toy", list(rows), np.array(list(rows.values()), np.float32))


@pytest.fixture
def folder(tmp_path, contents, words):
    write_lexicon(tmp_path / "lexicon", contents, words, core_hash="abc")
    return tmp_path / "lexicon"
