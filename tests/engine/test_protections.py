import pytest

from rals_cli.protect.definitions import defined_terms

LEFT_ALONE = [
    ("Ei citesc din Registrul de edificii al orașului.", "part of a name"),
    ("Cuvântul „edificiu” vine din latină.", "quoted as a word or a title"),
    ("Am citit romanul „Un edificiu în pădure” anul trecut.", "quoted as a word or a title"),
    ("Se aplică Legea nr. 5/2020 privind protejarea unor edificii.", "part of the title of a law"),
    ("Vezi Ordonanța nr. 60 din 29 iulie 2004 privind unele edificii.", "part of the title of a law"),
    (
        'Are un text cu titlul "Fără un edificiu nou și mare nu vom avea niciodată unde să stăm toți la iarnă".',
        "quoted as a word or a title",
    ),
    ("Prin edificiu se înțelege orice casă. Un edificiu are ziduri.", "a term that the text defines"),
]
UNCHANGED = [
    "Ei lucrează la firma Edificiul Construct din Iași.",
    "This is a major and evident problem, similar to the ulterior motive.",
    "Vezi https://exemplu.ro/edificiu/solicitat sau scrie la edificiu@exemplu.ro azi.",
    "Orice persoană juridică are tensiune arterială zero.",
    "Dolul și prescripția sunt în lege.",
]


@pytest.mark.parametrize(("text", "reason"), LEFT_ALONE)
def test_protected_word_stays_and_says_why(simplifier, text, reason):
    result = simplifier.simplify(text)
    assert not result.edits
    assert [kept.reason for kept in result.kept if kept.word.startswith("edifici")][-1:] == [reason]


@pytest.mark.parametrize("text", UNCHANGED)
def test_text_is_unchanged(simplifier, text):
    assert simplifier.simplify(text).simplified == text


def test_negation_modality_and_numbers_survive(simplifier):
    result = simplifier.simplify("Nu trebuie să solicitați mai mult de 2,5 mg.")
    assert result.simplified == "Nu trebuie să cereți mai mult de 2,5 mg."


def test_short_romanian_words_are_not_taken_for_english(simplifier):
    assert simplifier.simplify("De un an solicit ajutor.").simplified == "De un an cer ajutor."


@pytest.mark.parametrize("dash", [" - ", " – ", " \u2011 ", " -\r\n", "\n- "])
def test_definition_in_a_list_is_found_whatever_its_dash(dash):
    assert defined_terms(f"c) edificiu{dash}orice casă") == {"edificiu"}
