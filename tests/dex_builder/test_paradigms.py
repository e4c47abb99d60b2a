import pytest

from dex_builder.dump import Inflection
from dex_builder.slots import LONG_INFINITIVE, map_inflections
from dex_builder.sql import DumpError
from tests.small_dump import describe_inflections


def test_inflections_are_mapped_by_their_text():
    described = describe_inflections()
    slots = map_inflections([Inflection(*row) for row in enumerate(described.values())])
    expected = {name: name.split()[-1] for name in described if name[:4] not in ("long", "voca")}
    assert {list(described)[i]: slot for i, slot in slots.items()} == expected | {"long inf": LONG_INFINITIVE}


def test_rewording_keeps_the_slots():
    texts = list(describe_inflections().values())
    reworded = [
        " ".join(reversed(text.upper().replace("MAI MULT CA ", "MAI-MULT-CA-").split(", "))) for text in texts
    ]
    assert map_inflections([Inflection(*row) for row in enumerate(reworded)]) == map_inflections(
        [Inflection(*row) for row in enumerate(texts)]
    )


def test_an_unmapped_slot_fails_loudly(dump):
    dump.rows["Inflection"] = [
        row for row in dump.rows["Inflection"] if row["description"] != "Verb, Gerunziu"
    ]
    with pytest.raises(DumpError, match="verb, ger"):
        dump.compile()


def test_only_the_first_whole_recommended_form_is_written(dump):
    noun = dump.lexeme("inspector", "M")
    dump.form(noun, "M sg.nom.def", "inspectoru", apocope=1)
    dump.form(noun, "M sg.nom.def", "nspectorul", apheresis=1)
    dump.form(noun, "M sg.nom.def", "ispectorul", recommended=0)
    dump.form(noun, "M sg.nom.def", "inspectorele", variant=2)
    dump.form(noun, "M sg.nom.def", "inspectorul", variant=1, recommended=None)
    dump.form(noun, "M pl.nom", "nspectori", apheresis=1)
    dump.form(noun, "vocative", "inspectorule")
    compiled = dump.compile()
    assert compiled.lexeme("inspector").forms == {"sg.nom": "inspector", "sg.nom.def": "inspectorul"}
    recognised = {form for form, _, _ in compiled.contents.other_forms}
    assert recognised == {"inspectoru", "nspectorul", "ispectorul", "inspectorele", "nspectori"}


@pytest.mark.parametrize(
    ("model", "pos", "gender", "slot"),
    [
        ("M", "noun", "m", "sg.nom"),
        ("F", "noun", "f", "sg.nom"),
        ("N", "noun", "n", "sg.nom"),
        ("IL", "noun", "f", "sg.nom"),
        ("A", "adj", "", "m.sg.nom"),
        ("PT", "adj", "", "m.sg.nom"),
        ("AF", "adj", "", "f.sg.nom"),
        ("AM", "adj", "", "m.sg.nom"),
        ("V", "verb", "", "inf"),
    ],
)
def test_model_types(dump, model, pos, gender, slot):
    dump.lexeme("cuvânt", model)
    assert dump.compile().lexeme("cuvânt") == ("cuvânt", pos, gender, {slot: "cuvânt"}, ())


def test_a_neuter_adjective_is_feminine_in_the_plural(dump):
    dump.lexeme("acetic", "AN", {"N sg.nom": "acetic", "N pl.nom": "acetice"})
    assert dump.compile().lexeme("acetic").forms == {"m.sg.nom": "acetic", "f.pl.nom": "acetice"}


@pytest.mark.parametrize(
    ("lemma", "model"), [*(("x", m) for m in ("T", "SP", "NL", "FF", "P", "Z")), ("Ion", "M")]
)
def test_names_pronouns_and_unknown_models_are_left_out(dump, lemma, model):
    dump.lexeme(lemma, model)
    assert dump.compile().lemmas == ["zăbavă", "întârziere"]


def test_a_noun_of_both_sexes_is_two_nouns(dump):
    dump.lexeme(
        "elev", "MF", {"m.sg.nom": "elev", "m.pl.nom": "elevi", "f.sg.nom": "elevă", "f.pl.nom": "eleve"}
    )
    compiled = dump.compile()
    assert compiled.lexeme("elev")[1:4] == ("noun", "m", {"sg.nom": "elev", "pl.nom": "elevi"})
    assert compiled.lexeme("elevă")[1:4] == ("noun", "f", {"sg.nom": "elevă", "pl.nom": "eleve"})


def test_a_transitive_verb_with_its_participle(dump):
    forms = {
        "inf": "coace",
        "long part": "coptu",
        "part": "copt",
        "long ger": "cocându",
        "long inf": "coacere",
    }
    dump.lexeme("coace", "VT", forms)
    verb = dump.compile().lexeme("coace")
    assert verb.labels == ("tr",)
    assert [verb.forms[slot] for slot in ("part", "part.f.sg.nom", "part.m.pl.nom")] == [
        "copt",
        "coaptă",
        "copți",
    ]
    assert not {"coptu", "cocându", "coacere"} & set(verb.forms.values())


def test_invariable_words_take_their_kind_from_a_tag_or_their_model(dump):
    dump.add("ModelType", code="I", canonical="I")
    for number, description in {"2": "Prepoziții", "3": "adverbe și conjuncții", "4": "interjecții"}.items():
        dump.add("Model", modelType="I", number=number, description=description)
    dump.lexeme("de-a dreptul", "I", number="2", tags=["locuţiune adverbială"])
    dump.lexeme("spre", "I", number="2")
    dump.lexeme("însă", "I", number="3")
    dump.lexeme("vai", "I", number="4")
    dump.lexeme("gri", "I", tags=["adjectiv invariabil"])
    compiled = dump.compile()
    assert [x[:2] for x in compiled.contents.lexemes[2:]] == [
        ("de-a dreptul", "adv"),
        ("spre", "prep"),
        ("gri", "adj"),
    ]
    assert compiled.lexeme("spre").forms == {"base": "spre"}
    assert compiled.lexeme("gri").forms["f.pl.nom"] == "gri"


def test_cedillas_are_folded(dump):
    dump.lexeme("ţeavă", "F")
    assert dump.compile().lexeme("țeavă").forms == {"sg.nom": "țeavă"}
