from pathlib import Path

import conllu
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rals_cli.edits import Edit, NewWord, Word, apply_edits
from rals_cli.errors import RalsError
from rals_cli.formats.conllu import Conllu
from rals_cli.formats.units import Unit
from rals_cli.formats.views.findings import Findings
from tests.stream.fake import convert

SHARED_UD = Path(__file__).parents[3] / "shared" / "ud"


def block(text):
    """CoNLL-U from lines with spaces for tabs."""
    lines = [line.strip() for line in text.strip().splitlines()]
    return "\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in lines) + "\n\n"


SENTENCE = block("""
    # sent_id = 1
    # text = Ion  apelează la un avocat, efectuându-l.
    1 Ion Ion PROPN Np _ 2 nsubj 2:nsubj|7.1:nsubj _
    2 apelează apela VERB Vmip3 Person=3 0 root 0:root _
    3 la la ADP Sp _ 5 case 5:case _
    4 un un DET Ti Gender=Masc 5 det 5:det _
    5 avocat avocat NOUN Nc _ 2 obl 2:obl Note=x|SpaceAfter=No
    6 , , PUNCT COMMA _ 7 punct 7:punct _
    7-8 efectuându-l _ _ _ _ _ _ _ SpaceAfter=No
    7 efectuându efectua VERB Vmg _ 2 advcl 2:advcl _
    7.1 e fi AUX _ _ _ _ 7:aux _
    8 -l el PRON Pp _ 7 obj 7:obj _
    9 . . PUNCT PERIOD _ 2 punct 2:punct _
""")
TEXT = "Ion  apelează la un avocat, efectuându-l."


def edit(original, replacement, *words, kind="substitution", group=0, at=None):
    start = TEXT.index(original) if at is None else TEXT.index(at)
    return Edit(start, start + len(original), original, replacement, kind, group, words=words)


def written(*edits, raw=SENTENCE):
    return Conllu().write(Unit(raw, 1), edits)


def relations(raw):
    words = [token for token in conllu.parse(raw)[0] if isinstance(token["id"], int)]
    return {
        (word["form"], word["deprel"], words[word["head"] - 1]["form"] if word["head"] else "")
        for word in words
    }


def assert_valid(raw):
    (sentence,) = conllu.parse(raw)
    words = [token for token in sentence if isinstance(token["id"], int)]
    assert [word["id"] for word in words] == list(range(1, len(words) + 1))
    assert [word["head"] for word in words].count(0) == 1

    def size(tree):
        return 1 + sum(map(size, tree.children))

    assert size(sentence.to_tree()) == len(words)
    ids = {0, *(token["id"] for token in sentence)}
    assert all(head in ids and head != token["id"] for token in sentence for _, head in token["deps"] or ())
    without_text = "".join(line for line in raw.splitlines(keepends=True) if not line.startswith("# text"))
    assert Conllu().read(Unit(without_text, 1)).text.split() == sentence.metadata["text"].split()


def test_the_annotation_goes_to_the_simplifier():
    reading = Conllu().read(Unit(SENTENCE, 1))
    words = reading.passages[0][1].words
    assert reading.text == TEXT
    assert words[1] == Word(5, 13, "apela", "VERB", "Vmip3", "Person=3", 1, "root")
    assert [TEXT[word.start : word.end] for word in words[6:]] == ["efectuându", "-l", "."]


def test_one_word_changes_one_row_and_the_text():
    raw = written(edit("avocat", "jurist", NewWord("jurist", "jurist"))).raw
    assert raw == SENTENCE.replace("avocat", "jurist")


def test_new_features_clear_the_treebanks_own_tag():
    raw = written(edit("un", "o", NewWord("o", feats="Gender=Fem"), kind="agreement")).raw
    assert "4\to\tun\tDET\t_\tGender=Fem\t5\tdet\t5:det\t_\n" in raw


def test_a_deleted_word_renumbers_heads_deps_ranges_and_empty_nodes():
    edits = edit("apelează", "cheamă", NewWord("cheamă", "chema")), edit("la ", "", kind="preposition")
    assert written(*edits).raw == block("""
        # sent_id = 1
        # text = Ion  cheamă un avocat, efectuându-l.
        1 Ion Ion PROPN Np _ 2 nsubj 2:nsubj|6.1:nsubj _
        2 cheamă chema VERB Vmip3 Person=3 0 root 0:root _
        3 un un DET Ti Gender=Masc 4 det 4:det _
        4 avocat avocat NOUN Nc _ 2 obl 2:obl Note=x|SpaceAfter=No
        5 , , PUNCT COMMA _ 6 punct 6:punct _
        6-7 efectuându-l _ _ _ _ _ _ _ SpaceAfter=No
        6 efectuându efectua VERB Vmg _ 2 advcl 2:advcl _
        6.1 e fi AUX _ _ _ _ 6:aux _
        7 -l el PRON Pp _ 6 obj 6:obj _
        8 . . PUNCT PERIOD _ 2 punct 2:punct _
    """)


@pytest.mark.parametrize(
    ("edits", "added"),
    [
        (
            [
                edit("", "se ", NewWord("se", deprel="expl:pv"), kind="clitic", at="apel"),
                edit("apelează", "duce"),
            ],
            {("se", "expl:pv", "duce"), ("Ion", "nsubj", "duce"), ("duce", "root", "")},
        ),
        (
            [
                edit("apelează", "merge"),
                edit("", "de ", NewWord("de", deprel="case"), kind="preposition", at="un a"),
            ],
            {("de", "case", "avocat")},
        ),
        (
            [
                edit(
                    "avocat",
                    "om de lege",
                    NewWord("om"),
                    NewWord("de", deprel="case"),
                    NewWord("lege", deprel="nmod"),
                )
            ],
            {("om", "obl", "apelează"), ("un", "det", "om"), ("lege", "nmod", "om")},
        ),
        ([edit("la un avocat", "acolo")], {("acolo", "obl", "apelează")}),
        (
            [edit("efectuându-l", "făcându-l", NewWord("făcându"), NewWord("-l"))],
            {("făcându", "advcl", "apelează"), ("-l", "obj", "făcându")},
        ),
        (
            [edit("efectuându-l", "făcând-o", NewWord("făcând"), NewWord("-o", deprel="obj"))],
            {("făcând", "advcl", "apelează"), ("-o", "obj", "făcând")},
        ),
        ([edit("efectuându", "tot făcându")], {("-l", "obj", "făcându"), ("tot", "dep", "făcându")}),
    ],
)
def test_new_words_take_their_place_in_the_tree(edits, added):
    result = written(*edits)
    assert list(result.edits) == edits
    assert_valid(result.raw)
    assert added <= relations(result.raw)


def test_a_group_that_cannot_be_written_is_dropped_alone():
    good = edit("avocat", "jurist", group=1)
    result = written(edit("apelează ", ""), edit("la", "de"), good)
    assert list(result.edits) == [good]
    assert result.raw == written(good).raw


def test_a_fused_token_is_protected_and_survives():
    raw = block("""
        1-2 del _ _ _ _ _ _ _ _
        1 de de ADP _ _ 3 case _ _
        2 el el DET _ _ 3 det _ _
        3 edificiu edificiu NOUN _ _ 0 root _ _
    """)
    assert Conllu().read(Unit(raw, 1)).passages[0][1].protected == ((0, 3),)
    assert convert(raw, "in.conllu").decode() == raw.replace("edificiu\tedificiu", "clădire\t_")


def test_missing_annotation_extra_columns_and_crlf_survive():
    raw = "# a note\r\n1\tsurvine\t_\t_\t_\t_\t_\t_\t_\t_\tNE"
    assert convert(raw, "in").decode() == (
        "# a note\r\n1\tse\t_\t_\t_\t_\t_\t_\t_\t_\t_\r\n2\tîntâmplă\t_\t_\t_\t_\t_\t_\t_\t_\tNE"
    )


def test_text_and_places():
    raw = SENTENCE.replace("avocat", "edificiu") * 2
    assert convert(raw, "in.conllu", to="text").decode() == (TEXT.replace("avocat", "clădire") + "\n") * 2
    assert [line.split()[0] for line in convert(raw, "a.conllu", to=Findings).splitlines()] == [
        b"a.conllu:7:3:",
        b"a.conllu:21:3:",
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3\tla\t", "3 la ", ":5: CoNLL-U needs 10 columns"),
        ("3\tla\t", "1\tla\t", ":5: the ID is '1' where word 3"),
        ("3\tla\t", "3\t\t", ":5: the FORM"),
        ("5\tcase", "50\tcase", ":5: the HEAD '50'"),
        ("2\tobl", "3\tobl", "cycle"),
        ("7-8", "7-80", "past its last word"),
        ("# sent_id = 1", "# global.columns = ID LEMMA FORM", ":1: the first ten columns"),
    ],
)
def test_a_broken_sentence_is_refused_with_its_line(old, new, message):
    with pytest.raises(RalsError, match=message):
        convert(SENTENCE.replace(old, new), "in.conllu")


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.lists(st.integers(0, len(TEXT)), min_size=2, max_size=6).map(sorted),
    st.lists(st.sampled_from(["", "x", "x ", " x", "x y", "-l", " ", "x\ty"]), min_size=3, max_size=3),
)
def test_any_edits_leave_a_valid_tree(offsets, replacements):
    spans = zip(offsets[::2], offsets[1::2], replacements, strict=False)
    result = written(*(Edit(a, b, TEXT[a:b], new, "substitution", n) for n, (a, b, new) in enumerate(spans)))
    assert_valid(result.raw)
    assert Conllu().read(Unit(result.raw, 1)).text == apply_edits(TEXT, result.edits).strip()


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.integers(0, len(SENTENCE)), st.integers(0, 12), st.text("\t\n#_-.0127 x", max_size=3))
def test_a_damaged_file_is_refused_or_edited(start, length, noise):
    raw = SENTENCE[:start] + noise + SENTENCE[start + length :]
    try:
        result = convert(raw.replace("apelează", "survine"), "in.conllu")
    except RalsError as error:
        assert "in.conllu:" in str(error)
    else:
        assert convert(result, "in.conllu") == result


@pytest.mark.shared
@pytest.mark.skipif(not SHARED_UD.is_dir(), reason="needs ../shared/ud")
def test_every_treebank_sentence_takes_an_edit():
    for path in SHARED_UD.glob("*.conllu"):
        for raw in path.read_text(encoding="utf-8").split("\n\n")[:-1]:
            unit = Unit(raw + "\n\n", 1)
            text, ((_, passage),) = Conllu().read(unit)
            start, end, *_ = max(passage.words, key=lambda word: word.end - word.start)
            result = Conllu().write(unit, [Edit(start, end, text[start:end], "mai mult", "substitution", 0)])
            assert result.edits
            assert_valid(result.raw)
