import pytest

from rals_cli.default_lexicon import SHIPPED_VECTORS
from rals_cli.lexicon.reader import Lexicon
from rals_cli.lexicon.records import Contents, Lexeme, Sense
from rals_cli.lexicon.vectors import load_word_vectors, split_words
from rals_cli.lexicon.writer import write_lexicon
from rals_cli.senses import SenseRanker


@pytest.fixture(scope="module")
def ranker(tmp_path_factory):
    contents = Contents(
        [
            Lexeme("broască", "noun", "f", {"sg.nom": "broască"}),
            Lexeme("plăti", "verb", "", {"inf": "plăti", "plup.2pl": "plătiserăți"}),
        ],
        {
            0: [
                Sense("Animal care trăiește în apă și sare.", ()),
                Sense("", ()),
                Sense("Mecanism care încuie o ușă.", ()),
            ]
        },
    )
    folder = tmp_path_factory.mktemp("lexicon")
    write_lexicon(folder, contents, load_word_vectors(SHIPPED_VECTORS), core_hash="")
    return SenseRanker(Lexicon(folder))


@pytest.mark.parametrize(
    ("sentence", "sense"), [("Pe malul lacului stătea lângă pești o", 0), ("A băgat cheia în poartă, în", 2)]
)
def test_the_sentence_picks_the_sense(ranker, sentence, sense):
    assert ranker.rank(0, ranker.sentence_vector(split_words(sentence)))[0][0] == sense


def test_unknown_words_keep_the_dictionarys_order(ranker):
    assert ranker.rank(0, ranker.sentence_vector(["xqzw", ""])) == [(0, 0), (1, 0), (2, 0)]
    assert ranker.rank(1, ranker.sentence_vector(["apă"])) == []


@pytest.mark.parametrize("form", ["Plătiserăți", "platiserati"])
def test_a_rare_form_takes_its_lemmas_vector(ranker, form):
    assert ranker.similarity(form, "plăti") == pytest.approx(1)


def test_similarity(ranker):
    assert ranker.similarity("medic", "doctor") > 0.8 > 0.3 > ranker.similarity("medic", "copac")
    assert ranker.similarity("medic", "xqzw") is None
