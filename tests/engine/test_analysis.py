import pytest
from hypothesis import given
from hypothesis import strategies as st

from rals_cli.analysis.pipeline import SHIPPED_PIPELINE, Analyser, load_shipped_pipeline
from rals_cli.analysis.segment import MAX_SENTENCE_CHARACTERS, split_sentences, tokenize
from rals_cli.analysis.sentence import Sentence
from rals_cli.analysis.tagger import Tagger
from rals_cli.errors import RalsError

TEXTS = ["Copiii s-au jucat în curtea școlii.", "Da!", "Legea nr. 5/2020 se aplica si azi, CONFORM art. 3."]


def sentence(text):
    words = tokenize(text)
    return Sentence(words, [(index, index + 1) for index in range(len(words))])


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("și-ți dau într-o zi", "și -ți dau într- o zi"),
        ("dându-i-o", "dându -i -o"),
        ("vezi https://a.ro/b-c, art. 3,5", "vezi https://a.ro/b-c , art. 3,5"),
    ],
)
def test_tokens_follow_the_treebanks(text, tokens):
    assert tokenize(text) == tokens.split()


def test_abbreviation_does_not_end_a_sentence():
    text = "Vezi art. 5 al dr. Pop. Apoi pleacă."
    assert [text[start:end] for start, end in split_sentences(text)] == [
        "Vezi art. 5 al dr. Pop. ",
        "Apoi pleacă.",
    ]


@given(st.text("aăoiSș-.,;: \n'@/1^", max_size=60), st.sampled_from([1, 1, 200]))
def test_segmenting_loses_no_character(text, repeats):
    text *= repeats
    pieces = [text[start:end] for start, end in split_sentences(text)]
    assert "".join(pieces) == text
    assert all(len(piece) <= MAX_SENTENCE_CHARACTERS for piece in pieces)
    assert "".join(token for piece in pieces for token in tokenize(piece)) == "".join(text.split())


def test_array_tagger_gives_what_spacy_gives():
    nlp = load_shipped_pipeline()
    read = Tagger(SHIPPED_PIPELINE).read([tokenize(text) for text in TEXTS])
    for doc, (tags, vectors) in zip(nlp.pipe(TEXTS), read, strict=True):
        assert vectors == pytest.approx(doc.tensor, abs=1e-3)
        assert [pos for pos, _ in tags] == [nlp.meta["tag_meanings"][token.tag_][0] for token in doc]


def test_main_verbs_and_digits_have_their_own_part_of_speech():
    read = sentence("Copiii merg la școală de 3 ani.")
    Analyser().parse([read])
    assert [token.pos for token in read.tokens] == "NOUN VERB ADP NOUN ADP NUM NOUN PUNCT".split()
    assert (read.tokens[0].head.text, read.tokens[0].dep) == ("merg", "nsubj")


@pytest.mark.extras
def test_another_installed_pipeline_can_be_used():
    from rals_cli import Simplifier

    pytest.importorskip("ro_core_news_md")
    simplifier = Simplifier(lexicon="core", spacy_model="ro_core_news_md")
    assert simplifier.simplify("Acest edificiu este nou.").simplified == "Această clădire este nouă."


def test_missing_pipeline_is_named():
    with pytest.raises(RalsError, match="cannot load the spaCy model 'absent'"):
        Analyser("absent")


@pytest.mark.shared
def test_accuracy_on_rrt_test():
    from bench.pipeline import score

    tags, heads = score(load_shipped_pipeline())
    assert tags >= 0.94
    assert heads >= 0.86
