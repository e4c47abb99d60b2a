from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rals_cli import RalsError, Simplifier
from rals_cli.inflection.guess import guess_word

TEXT = "Acest formular este nou, iar ei s-au prezentat în virtutea legii noi."
SIMPLE = "Această hârtie este nouă, iar ei au venit prin legea nouă."
PAIRS = [("formular", "hârtie"), ("a se prezenta", "a veni"), ("în virtutea", "prin")]


def with_file(tmp_path, option, content):
    path = tmp_path / "list.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Simplifier(lexicon="core", **{option: path})


def table(separator, end="\n"):
    return "".join(separator.join(pair) + end for pair in PAIRS)


@pytest.mark.parametrize(
    "saved",
    [
        table("\t"),
        table(",", "\r\n").encode("utf-8-sig"),
        table("\t", "\r\n").encode("utf-16"),
        ("Cuvânt;Înlocuire\r\n" + table(";", "\r\n")).encode("cp1250"),
        "# rals glossary format 1\n\n" + table("\t", "\tnota mea\n").upper(),
        "Glosar;;\n;;\nTermen simplu;;Termen dificil\n" + "".join(f"{new};;{old}\n" for old, new in PAIRS),
    ],
    ids=[
        "tabs",
        "csv with BOM",
        "UTF-16",
        "Windows-1250 with header",
        "capitals and notes",
        "title and other order",
    ],
)
def test_two_columns_from_a_spreadsheet_are_enough(tmp_path, saved):
    result = with_file(tmp_path, "glossary", saved).simplify(TEXT)
    assert result.simplified == SIMPLE
    assert {edit.source for edit in result.edits if edit.kind == "substitution"} == {"glossary"}


@pytest.mark.parametrize(
    ("rows", "text", "simple"),
    [
        ("autoturism\tmasina", "Are două autoturisme.", "Are două mașini."),
        ("edificiu\tcladire", "Ușa edificiului e veche.", "Ușa clădirii e veche."),
        ("locuinta\tcasa", "Ei au două locuințe.", "Ei au două case."),
        ("achita\tplati", "Ea achită taxa.", "Ea plătește taxa."),
        ("unitate sanitara\tspital", "Văd o unitate sanitară.", "Văd un spital."),
        ("in virtutea\tdin cauza", "Pleacă în virtutea legii.", "Pleacă din cauza legii."),
        ("anterior\tinainte", "El a lucrat anterior aici.", "El a lucrat înainte aici."),
        ("nuvelă\troman", "Citește o nuvelă.", "Citește un roman."),
        ("a se abține\ta evita", "El se abține de la alcool.", "El se abține de la alcool."),
        ("a se conforma\ta respecta", "El se conformează regulilor.", "El respectă regulile."),
        ("a se adresa\ta vorbi", "El se adresează directorului.", "El se adresează directorului."),
        ("a se referi\ta viza", "Legea se referă la copii.", "Legea se referă la copii."),
        ("a soluționa\ta se ocupa de", "El soluționează cererea.", "El se ocupă de cerere."),
        ("a beneficia de\ta primi", "Ea beneficiază de pensie.", "Ea primește pensie."),
        ("a se deplasa la\ta merge", "El se deplasează la spital.", "El merge la spital."),
        ("a participa\ta lua parte la", "El participă la curs.", "El ia parte la curs."),
        ("termen;explicație\nedificiu;bloc", "Un termen și un edificiu.", "Un termen și un bloc."),
        ("expresie;variantă\nedificiu;bloc", "O expresie și un edificiu.", "O expresie și un bloc."),
        ("autoturism\tmașină / automobil", "Are două autoturisme.", "Are două mașini."),
        ("autoturisme\tmașini", "Are un autoturism.", "Are o mașină."),
        ("efectuează\tface", "Ei au efectuat plata.", "Ei au făcut plata."),
        ("a pleca\ta fugi", "El pleacă acum.", "El fuge acum."),
    ],
)
def test_rows_as_people_type_them(tmp_path, rows, text, simple):
    assert with_file(tmp_path, "glossary", rows).simplify(text).simplified == simple


@pytest.mark.parametrize(
    "forms", ["pleca pleacă plece", "purta poartă poarte", "spăla spală spele", "lucra lucrează lucreze"]
)
def test_a_changing_stem_vowel_is_guessed(forms):
    lemma, *expected = forms.split()
    guessed = guess_word(lemma, "verb")[0].forms
    assert [guessed["pres.3sg"], guessed["subj.3sg"]] == expected


@pytest.mark.parametrize("verb", ["a efectua", "a se deplasa", "a proceda la", "a beneficia de"])
def test_explain_takes_a_verb_as_a_glossary_does(verb):
    senses = Simplifier(lexicon="core").explain(verb)["senses"]
    assert any(sense["pos"] == "verb" and sense["candidates"] for sense in senses)


def test_glossary_wins_over_the_table(tmp_path):
    simplifier = with_file(tmp_path, "glossary", "edificiu\tbloc\na cere\ta solicita\n")
    assert simplifier.simplify("Ea a solicitat un edificiu.").simplified == "Ea a solicitat un bloc."


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("formular\thârtie\nsingur\n", r"list.txt:2: a line needs a word and its replacement"),
        ("# rals glossary format 99\n", r"list.txt:1: this file has format 99"),
        ("achita, v, achit\tplăti\n", r"list.txt:1: the verb 'achita' needs its parts"),
        ("a\tb\n" * 50_001, "more than 50,000 lines"),
        ("edificiu\tbloc\nCNP\tcod personal\n", r"list.txt:2: 'CNP' looks like an acronym"),
        ("autoturisme\tlimuzine\n", r"list.txt:1: 'limuzine' is not a dictionary form"),
        ("tomberoane\tpubele\n", r"list.txt:1: '\w+' is not a dictionary form"),
        ("a recurge la\ta se folosi\n", r"list.txt:1: write the preposition"),
    ],
    ids=[
        "one column",
        "newer format",
        "missing parts",
        "too long",
        "acronym",
        "plural",
        "unknown plural",
        "no preposition",
    ],
)
def test_bad_glossary_is_refused_with_its_line(tmp_path, content, message):
    with pytest.raises(RalsError, match=message):
        with_file(tmp_path, "glossary", content)


def test_keep_list_covers_every_form_and_phrase(tmp_path):
    simplifier = with_file(tmp_path, "keep", "Edificiu\r\na solicita\r\nîn vederea\r\n")
    result = simplifier.simplify("Ulterior solicitau edificiile în vederea vânzării.")
    assert result.simplified == "Mai târziu solicitau edificiile în vederea vânzării."
    assert [kept.word for kept in result.kept if kept.reason == "on your list to keep"] == [
        "solicitau",
        "edificiile",
        "în vederea",
    ]


PIECES = 'formular hârtie a se în v f adj , ; \t \t \n { } ( ) - + @ _ * 1 tr =verb " ă'.split(" ")


@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["glossary", "keep"]), st.lists(st.sampled_from([*PIECES, " "]), max_size=14))
def test_any_file_is_read_or_refused(tmp_path, option, pieces):
    with suppress(RalsError):
        result = with_file(tmp_path, option, "".join(pieces)).simplify("Un formular a venit în sat.")
        assert result.simplified.endswith(".")
