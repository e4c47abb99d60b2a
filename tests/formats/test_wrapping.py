import textwrap

import pytest

from rals_cli.formats.wrapping import MAX_PASSAGE_CHARACTERS, PassageCutter, cut_passages, hyphenated_words


def passages(text):
    return [text[start:end] for start, end in cut_passages(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Acest\nedificiu e nou.\n",
        "Acest edificiu\r\ne nou\r\n",
        "acest edificiu\ne nou.\n",
        "Ieri am ajuns la\nBrașov cu trenul.\n",
        "Se aplică potrivit art.\n5 din lege, și potrivit alin.\n(2) din ea.\n",
        "a) cheltuielile pentru acest\nedificiu nou;\n",
        "O investi\u00ad\ngație.\n",
        "Ploua tare. Pe drumul dintre dealuri venea încet moș\nVasile.\n",
    ],
)
def test_a_wrapped_sentence_is_one_passage(text):
    assert passages(text) == [text]


@pytest.mark.parametrize(
    "text",
    [
        "Un om cântă.\nun câine latră.\n",
        "Guvernul a căzut\nLeul scade din nou\nPloi în vest\n",
        "un om cântă la chitară\no femeie taie ceapa\nun câine aleargă\n",
        "Articolul 1\n(1) Legea se aplică.\n",
        "Sunt necesare:\na) cererea\nb) actul\n- o poză\n",
        "Fructe\nmere\npere\n",
        "Un titlu\n\nși un rând.\n",
        "Mere, pere etc.\nAlt rând.\n",
    ],
)
def test_separate_lines_are_not_run_together(text):
    assert passages(text) == text.splitlines(keepends=True)


def test_a_name_at_the_start_of_a_full_line_continues_it():
    sentence = (
        "Drumul lung urca încet printre dealuri verzi " * 4 + "spre " + "Valea Mare Nouă " * 12 + "azi."
    )
    assert len(passages(textwrap.fill(sentence, 60))) == 1


@pytest.mark.parametrize("line", ["Gata.\n", "„Gata?”\r\n", "\n", "una;\n", "vorbe " * 50 + "\n"])
def test_a_line_that_ends_a_sentence_or_paragraph_is_given_at_once(line):
    assert PassageCutter().feed(line) == [line]


def test_a_very_long_line_is_cut_between_sentences():
    pieces = passages("Acest edificiu e nou. " * 5000)
    assert max(map(len, pieces)) <= MAX_PASSAGE_CHARACTERS
    assert all(piece.startswith("Acest") for piece in pieces)


@pytest.mark.parametrize("piece", ["x", "x ", "Ab cd\nef "])
def test_no_passage_grows_without_bound(piece):
    text = piece * 50_000
    assert "".join(passages(text)) == text
    assert max(map(len, passages(text))) <= 2 * MAX_PASSAGE_CHARACTERS


def test_both_halves_of_a_hyphenated_word_are_protected():
    assert hyphenated_words("un re-\r\nedificiu nou") == ((3, 16),)
