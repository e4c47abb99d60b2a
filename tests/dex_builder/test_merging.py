from dex_builder.merging import merge
from rals_cli.lexicon.records import CORE, Contents, Lexeme, Sense


def noun(lemma, plural, *labels):
    return Lexeme(lemma, "noun", "f", {"sg.nom": lemma, "pl.nom": plural}, labels)


def test_the_core_paradigm_wins_and_its_senses_come_first():
    core = Contents([noun("dispută", "dispute"), noun("ceartă", "certuri")], {0: [Sense("", (1,), (CORE,))]})
    dexonline = Contents(
        [noun("ceartă", "cearte", "popular"), noun("sfadă", "sfezi"), noun("dispută", "dispute", "livresc")],
        {2: [Sense("Discuție.", (0,), (), (1,))]},
        examples={(2, 0): "Au avut o dispută."},
        other_forms=[("sfada", 1, "sg.nom")],
        verbs={0: 1},
    )
    merged = merge(core, dexonline)
    assert merged.lexemes == [
        noun("dispută", "dispute", "livresc"),
        noun("ceartă", "certuri"),
        noun("sfadă", "sfezi"),
    ]
    assert merged.senses == {0: [Sense("", (1,), (CORE,)), Sense("Discuție.", (1,), (), (2,))]}
    assert merged.examples == {(0, 1): "Au avut o dispută."}
    assert {("cearte", 1, "pl.nom"), ("sfada", 2, "sg.nom")} <= set(merged.other_forms)
    assert merged.verbs == {1: 2}


def test_a_homograph_with_another_paradigm_stays_apart():
    dexonline = Contents(
        [noun("masă", "mase"), noun("masă", "mese")], {0: [Sense("Mulțime.", ())], 1: [Sense("Mobilă.", ())]}
    )
    merged = merge(Contents([noun("masă", "mese")]), dexonline)
    assert [(x.forms["pl.nom"], merged.senses[i][0].gloss) for i, x in enumerate(merged.lexemes)] == [
        ("mese", "Mobilă."),
        ("mase", "Mulțime."),
    ]


def test_transitivity_reaches_a_core_verb():
    verb = Lexeme("face", "verb", "", {"inf": "face"})
    core = Contents([verb], {0: [Sense("", (0,), (CORE,))]})
    assert merge(core, Contents([verb._replace(labels=("tr",))])).lexemes[0].labels == ("tr",)
