import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rals_cli.spelling import fold, word_key

HARD = "Ulterior, când și țara a solicitat un edificiu."
SIMPLE = "Mai târziu, când și țara a cerut o clădire."
TYPED = {
    "cedilla": lambda text: text.translate(str.maketrans("șț", "şţ")),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "no diacritics": lambda text: text.translate(str.maketrans("ăâîșț", "aaist")),
    "before 1993": lambda text: text.replace("â", "î"),
    "capitals": str.upper,
}


@pytest.mark.parametrize("typed", TYPED.values(), ids=TYPED)
def test_new_words_are_typed_as_the_text_is(simplifier, typed):
    assert simplifier.simplify(typed(HARD)).simplified == typed(SIMPLE)


def test_soft_hyphen_does_not_hide_a_word(simplifier):
    assert (
        simplifier.simplify("Ea\u00a0a soli\u00adcitat aju\u00adtor.").simplified
        == "Ea\u00a0a cerut aju\u00adtor."
    )


def test_line_break_inside_a_phrase_stays(simplifier):
    assert (
        simplifier.simplify("Vin în\nvederea semnării actelor.").simplified == "Vin pentru\nsemnarea actelor."
    )


@pytest.mark.parametrize("word", ["microîntreprindere", "neîncetat", "reîntors", "subînțeles", "coborî"])
def test_modern_spelling_keeps_its_inner_i(word):
    assert word_key(word) == word


@pytest.mark.parametrize(("old", "new"), [("cînd", "când"), ("luînd", "luând"), ("creînd", "creând")])
def test_old_spelling_is_folded(old, new):
    assert word_key(old) == new


@given(st.text("asştţ \n\u00ad\u0326\u0306\u200b\u2011", max_size=30))
def test_each_folded_character_maps_back_to_its_own(text):
    folded = fold(text)
    spans = [(folded.original_start(i), folded.original_end(i + 1)) for i in range(len(folded.text))]
    assert all(0 <= start <= len(text) and end <= len(text) for start, end in spans)
    for (start, end), letter in zip(spans, folded.text, strict=True):
        if letter in "tț" and text[end : end + 1] not in "\u0326\u0306":
            assert fold(text[start:end]).text == letter


def test_a_name_does_not_set_the_spelling(simplifier):
    assert simplifier.simplify("Ulterior, Ion Bîdî a plecat.").simplified == "Mai târziu, Ion Bîdî a plecat."


def test_a_word_that_is_ambiguous_without_diacritics_stays(simplifier):
    text = "Dreptul la acces si la participare activa la educatie."
    assert simplifier.simplify(text).simplified == text


def test_one_bare_word_shows_that_diacritics_are_left_out(simplifier):
    assert (
        simplifier.simplify("Primarul a cumparat un edificiu.").simplified == "Primarul a cumparat o cladire."
    )
