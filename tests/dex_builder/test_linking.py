import pytest


def test_relations_are_directed(dump):
    compiled = dump.compile()
    assert (compiled.offered("zăbavă"), compiled.offered("întârziere")) == (["întârziere"], [])


def test_senses_come_in_reading_order_with_their_examples(dump):
    tree = dump.word("cheie", "F")
    dump.sense(tree, text="@Soluție.@", displayOrder=4)
    first = dump.sense(tree, text="Unealtă.", displayOrder=1, tags=["popular", "tehnică"])
    dump.sense(tree, text="Unealtă mică.", parentId=first, displayOrder=3)
    dump.sense(tree, text="$Strînge șurubul.$ AUTOR, 3.", parentId=first, displayOrder=2, type=2)
    compiled = dump.compile()
    assert [(sense.gloss, sense.labels) for sense in compiled.senses("cheie")] == [
        ("Unealtă.", ("popular",)),
        ("Unealtă mică.", ("popular",)),
        ("Soluție.", ()),
    ]
    assert compiled.contents.examples == {(compiled.lemmas.index("cheie"), 0): "Strînge șurubul."}


@pytest.mark.parametrize("kind", [2, 3, 4])
def test_antonyms_diminutives_and_augmentatives_are_no_synonyms(dump, kind):
    sense = dump.sense(dump.word("vast", "A"), dump.word("întins", "A"))
    dump.add("Relation", meaningId=sense, treeId=dump.word("mic", "A"), type=kind)
    assert dump.compile().offered("vast") == ["întins"]


def test_a_word_listed_as_both_synonym_and_antonym_is_dropped(dump):
    small = dump.word("mic", "A")
    dump.add("Relation", meaningId=dump.sense(dump.word("vast", "A"), small), treeId=small, type=2)
    assert dump.compile().offered("vast") == []


@pytest.mark.parametrize(
    "not_a_sense",
    [
        *({"type": kind} for kind in (1, 2, 3, 4, 5)),
        {"tags": ["expresie"]},
        {"tags": ["(în) sintagmă"]},
        {"text": "$Eroare judiciară$ = pedeapsă nedreaptă."},
    ],
)
def test_nothing_under_an_expression_belongs_to_the_word(dump, not_a_sense):
    tree, wrong = dump.word("eroare", "F"), dump.word("nedreptate", "F")
    sense = dump.sense(tree, dump.word("greșeală", "F"))
    expression = dump.sense(tree, wrong, parentId=sense, **not_a_sense)
    dump.sense(tree, wrong, parentId=expression)
    compiled = dump.compile()
    assert (compiled.offered("eroare"), compiled.barred("eroare")) == (["greșeală"], [])


@pytest.mark.parametrize("tag", ["învechit", "regional", "rar", "ieşit din uz", "argou; argotic", "Vulgar"])
@pytest.mark.parametrize("place", ["lexeme", "entry", "tree", "sense"])
def test_a_register_anywhere_bars_the_word(dump, tag, place):
    tags = {name: [tag] * (name == place) for name in ("lexeme", "entry", "tree", "sense")}
    marked = dump.tree(
        dump.entry(dump.lexeme("dugheană", "F", tags=tags["lexeme"]), tags=tags["entry"]), tags=tags["tree"]
    )
    dump.sense(marked, tags=tags["sense"])
    dump.sense(dump.word("prăvălie", "F"), marked, dump.word("magazin", "N"))
    compiled = dump.compile()
    assert (compiled.offered("prăvălie"), compiled.barred("prăvălie")) == (["magazin"], ["dugheană"])
    assert compiled.lexeme("dugheană").labels == (tag.lower().replace("ş", "ș"),)


def test_a_tag_is_a_register_through_its_ancestors(dump):
    style = dump.add("Tag", value="registru stilistic")
    nested = dump.add("Tag", value="de mahala", parentId=dump.add("Tag", value="urban", parentId=style))
    domain = dump.add("Tag", value="comerț", parentId=dump.add("Tag", value="disciplină"))
    dump.sense(
        dump.word("monedă", "F"), dump.word("lovea", "F", tags=[nested]), dump.word("ban", "M", tags=[domain])
    )
    assert dump.compile().offered("monedă") == ["ban"]


def test_tags_of_another_kind_of_object_do_not_apply(dump):
    lexeme = dump.lexeme("ban", "M")
    dump.add("ObjectTag", objectId=lexeme, objectType=1, tagId=dump.add("Tag", value="rar"))
    assert dump.compile().lexeme("ban").labels == ()


def test_a_plain_word_is_barred_only_in_its_slang_sense(dump):
    head, gourd, pumpkin = dump.word("cap", "N"), dump.word("bostan", "M"), dump.word("dovleac", "M")
    dump.sense(pumpkin, gourd)
    dump.sense(pumpkin, head, tags=["familiar"])
    dump.sense(head, pumpkin)
    dump.sense(gourd, pumpkin)
    compiled = dump.compile()
    assert (compiled.offered("cap"), compiled.offered("bostan")) == ([], ["dovleac"])
    assert compiled.lexeme("dovleac").labels == ()


def test_a_homograph_is_barred_only_in_its_archaic_tree(dump):
    lexeme = dump.lexeme("carte", "F")
    dump.sense(dump.word("volum", "N"), dump.tree(dump.entry(lexeme)))
    dump.sense(dump.word("epistolă", "F"), dump.tree(dump.entry(lexeme), tags=["învechit"]))
    compiled = dump.compile()
    assert (compiled.offered("volum"), compiled.offered("epistolă")) == (["carte"], [])


def test_a_word_with_any_adult_entry_is_barred(dump):
    lexeme = dump.lexeme("măscară", "F")
    dump.entry(lexeme, adult=1)
    dump.sense(dump.word("injurie", "F"), dump.tree(dump.entry(lexeme)))
    compiled = dump.compile()
    assert (compiled.offered("injurie"), compiled.lexeme("măscară").labels) == ([], ("obscen",))


def test_a_word_with_no_recommended_form_is_barred(dump):
    lexeme = dump.lexeme("vroi", "V", {})
    dump.form(lexeme, "inf", "vroi", recommended=0)
    dump.sense(dump.word("dori", "V"), dump.tree(dump.entry(lexeme)))
    assert dump.compile().barred("dori") == ["vroi"]


def test_a_hidden_tree_neither_gives_nor_takes(dump):
    plain, hidden = dump.word("drum", "N"), dump.tree(dump.entry(dump.lexeme("cale", "F")), status=1)
    dump.sense(plain, hidden)
    dump.sense(hidden, plain)
    compiled = dump.compile()
    assert compiled.offered("drum") == compiled.senses("cale") == []


@pytest.mark.parametrize(("status", "offered"), [(1, []), (2, []), (3, ["cale"]), (4, ["cale"])])
def test_only_structured_entries_give_headwords(dump, status, offered):
    dump.sense(dump.word("drum", "N"), dump.tree(dump.entry(dump.lexeme("cale", "F"), structStatus=status)))
    assert dump.compile().offered("drum") == offered


def test_a_variant_has_the_senses_but_is_never_offered(dump):
    bread = dump.tree(dump.entry(dump.lexeme("pâine", "F"), variants=[dump.lexeme("pâne", "F")]))
    loaf = dump.word("franzelă", "F")
    dump.sense(loaf, bread)
    dump.sense(bread, loaf)
    compiled = dump.compile()
    assert (compiled.offered("franzelă"), compiled.offered("pâne")) == (["pâine"], ["franzelă"])
    assert compiled.lexeme("pâne").labels == ("variantă",)


def test_participles_and_long_infinitives_are_linked_but_are_no_synonyms(dump):
    def verb(lemma, participle):
        forms = {"inf": lemma, "part": participle, "long inf": lemma + "re"}
        lexemes = (
            dump.lexeme(lemma + "re", "IL"),
            dump.lexeme(lemma, "VT", forms),
            dump.lexeme(participle, "PT"),
        )
        return dump.tree(*map(dump.entry, lexemes))

    do = verb("face", "făcut")
    dump.sense(verb("efectua", "efectuat"), do)
    dump.sense(dump.word("creație", "F"), do)
    compiled = dump.compile()
    assert compiled.offered("efectua") == ["face"]
    assert compiled.offered("creație") == compiled.senses("efectuare") == compiled.senses("efectuat") == []
    links = {compiled.lemmas[word]: compiled.lemmas[verb] for word, verb in compiled.contents.verbs.items()}
    assert links == {"facere": "face", "făcut": "face", "efectuare": "efectua", "efectuat": "efectua"}


def test_synonyms_keep_the_part_of_speech(dump):
    both = dump.tree(dump.entry(dump.lexeme("iute", "A"), dump.lexeme("repede", "I", tags=["adverb"])))
    dump.sense(dump.word("alert", "A"), both)
    assert dump.compile().offered("alert") == ["iute"]


def test_people_keep_their_sex(dump):
    pupil = dump.word("elev", "MF", {"m.sg.nom": "elev", "f.sg.nom": "elevă"})
    dump.sense(
        dump.word("discipol", "MF", {"m.sg.nom": "discipol", "f.sg.nom": "discipolă"}),
        pupil,
        dump.word("ucenic", "M"),
    )
    compiled = dump.compile()
    assert (compiled.offered("discipol"), compiled.offered("discipolă")) == (["elev", "ucenic"], ["elevă"])


def test_verb_flags(dump):
    tree = dump.word("întâmpla", "V")
    dump.sense(tree, parentId=dump.sense(tree, tags=["reflexiv"]))
    dump.sense(dump.word("merge", "V"), tags=["intranzitiv"])
    dump.sense(dump.word("surveni", "V"), tree)
    compiled = dump.compile()
    assert compiled.lexeme("întâmpla").labels == ("refl",)
    assert compiled.senses("merge")[0].labels == ("intr",)
    assert compiled.offered("surveni") == ["întâmpla"]


def test_dangling_ids_and_loops_are_ignored(dump):
    tree = dump.tree(9, dump.entry(8, dump.lexeme("drum", "N")))
    dump.sense(tree, 7, tags=[6, dump.add("Tag", id=5, parentId=5, value="buclă"), 5])
    dump.add("Meaning", id=4, parentId=4, treeId=tree, internalRep="")
    assert dump.compile().senses("drum") == [("", (), (), ())]
