import pytest

from rals_cli.inflection import inflect
from rals_cli.inflection.guess import guess_word

FORMS = [
    ("eroare, f, erori", {"sg.gen": "erori", "sg.nom.def": "eroarea", "pl.gen.def": "erorilor"}),
    ("familie, f, familii", {"sg.gen.def": "familiei", "pl.nom.def": "familiile"}),
    ("cheie, f, chei", {"sg.gen.def": "cheii"}),
    ("marfă, f, mărfuri", {"sg.gen.def": "mărfii"}),
    ("măsea, f, măsele", {"sg.nom.def": "măseaua"}),
    ("edificiu, n, edificii", {"sg.nom.def": "edificiul", "pl.nom.def": "edificiile"}),
    ("tabu, n, tabuuri", {"sg.nom.def": "tabuul"}),
    ("rege, m, regi", {"sg.gen.def": "regelui", "pl.nom.def": "regii"}),
    ("mare, adj, mare, mari, mari", {"m.sg.nom.def": "marele", "f.sg.gen.def": "marii"}),
    ("efectua, v, efectuez", {"subj.3sg": "efectueze", "ger": "efectuând", "plup.3pl": "efectuaseră"}),
    ("studia, v, studiez", {"pres.3sg": "studiază", "ger": "studiind", "pres.1pl": "studiem"}),
    ("tăia, v, tai, taie, taie, tăiat", {"ger": "tăind"}),
    ("plăti, v, plătesc", {"subj.3sg": "plătească", "impf.3pl": "plăteau", "imp.2sg": "plătește"}),
    ("hotărî, v, hotărăsc", {"part": "hotărât", "subj.3sg": "hotărască", "perf.3sg": "hotărî"}),
    ("vedea, v, văd, vede, vadă, văzut", {"ger": "văzând", "pres.2sg": "vezi", "imp.2sg": "vezi"}),
    ("face, v, fac, face, facă, făcut", {"ger": "făcând", "imp.2sg": "fă", "impf.3sg": "făcea"}),
    ("alege, v, aleg, alege, aleagă, ales", {"part.f.sg.nom": "aleasă", "part.m.pl.nom": "aleși"}),
    ("umple, v, umplu, umple, umple, umplut", {"ger": "umplând"}),
    ("avea, v", {"plup.3sg": "avusese"}),
    ("da, v", {"subj.3sg": "dea", "impf.3sg": "dădea"}),
]


@pytest.mark.parametrize(("parts", "forms"), FORMS)
def test_paradigm_from_principal_parts(parts, forms):
    lemma, kind, *rest = parts.split(", ")
    assert forms.items() <= inflect(lemma, kind, rest).forms.items()


@pytest.mark.parametrize("parts", [("eroare", "f", []), ("bun", "adj", ["bună"]), ("cere", "v", ["cer"])])
def test_missing_parts_are_named(parts):
    with pytest.raises(ValueError, match="needs"):
        inflect(*parts)


@pytest.mark.parametrize(
    ("lemma", "pos", "slot", "form"),
    [
        ("formular", "noun", "pl.nom", "formulare"),
        ("ecologist", "noun", "pl.nom.def", "ecologiștii"),
        ("verificare", "noun", "pl.nom", "verificări"),
        ("verifica", "verb", "pres.3sg", "verifică"),
        ("semna", "verb", "pres.3sg", "semnează"),
        ("frumos", "adj", "f.pl.nom", "frumoase"),
    ],
)
def test_unknown_word_is_guessed(lemma, pos, slot, form):
    assert guess_word(lemma, pos)[0].forms[slot] == form


@pytest.mark.shared
def test_table_words_match_the_stand_in_dump():
    from bench.inflector import STAND_IN, compare

    compared, mismatches = compare(str(STAND_IN))
    assert compared > 100_000
    assert sum(len(slots) for _, slots in mismatches) < compared / 100
