"""Write small dexonline dumps for tests. Ids and column order differ from the real dump's on purpose."""

import io
from collections import defaultdict
from collections.abc import Sequence

from dex_builder.dump import read_dump
from dex_builder.linking import link

COLUMNS = {
    "Entry": "adult description id structStatus",
    "EntryLexeme": "id lexemeId entryId main",
    "InflectedForm": "id formNoAccent form inflectionId lexemeId variant recommended apocope apheresis",
    "Inflection": "description id",
    "Lexeme": "id modelType modelNumber formNoAccent",
    "Meaning": "internalRep id parentId type displayOrder treeId",
    "Model": "id modelType number description",
    "ModelType": "id code canonical",
    "ObjectTag": "id objectId objectType tagId",
    "Relation": "id type meaningId treeId",
    "Tag": "id value parentId",
    "Tree": "id description status",
    "TreeEntry": "id treeId entryId",
}
OBJECT_TYPES = {"Lexeme": 2, "Meaning": 3, "Entry": 6, "Tree": 7}
# The inflection of a lemma, by model type.
LEMMA_INFLECTION = {"M": "M sg.nom", "AM": "M sg.nom", "N": "N sg.nom", "AN": "N sg.nom", "I": "base"}
LEMMA_INFLECTION |= dict.fromkeys(("F", "IL", "AF"), "F sg.nom") | dict.fromkeys(("V", "VT"), "inf")
LEMMA_INFLECTION |= dict.fromkeys(("A", "PT", "MF"), "m.sg.nom")


def describe_inflections() -> dict[str, str]:
    """Our name for each inflection, and its description."""
    numbers = {"sg": "singular", "pl": "plural"}
    declined = {
        f"{number}.{case}{article}": f"{case_text}, {number_text}, {article_text}"
        for number, number_text in numbers.items()
        for case, case_text in {"nom": "Nominativ-Acuzativ", "gen": "Genitiv-Dativ"}.items()
        for article, article_text in {"": "nearticulat", ".def": "articulat"}.items()
    }
    kinds = {"M ": "Substantiv masculin", "F ": "Substantiv feminin", "N ": "Substantiv neutru"}
    kinds |= {"m.": "Adjectiv, masculin", "f.": "Adjectiv, feminin"}
    tenses = {"pres": "Indicativ, prezent", "subj": "Conjunctiv, prezent", "impf": "Indicativ, imperfect"}
    tenses |= {"perf": "Indicativ, perfect simplu", "plup": "Indicativ, mai mult ca perfect"}
    return {
        "vocative": "Substantiv masculin, Vocativ, singular",
        "long part": "Verb, Participiu pasiv lung",
        "long ger": "Verb, Gerunziu lung",
        "long inf": "Verb, Infinitiv lung",
        "inf": "Verb, Infinitiv prezent",
        "part": "Verb, Participiu pasiv",
        "ger": "Verb, Gerunziu",
        "base": "Invariabil",
        **{f"imp.2{n}": f"Verb, Imperativ, persoana a II-a, {text}" for n, text in numbers.items()},
        **{k + slot: f"{kind}, {text}" for k, kind in kinds.items() for slot, text in declined.items()},
        **{
            f"{t}.{p}{n}": f"Verb, {tense}, persoana {person}, {number}"
            for t, tense in tenses.items()
            for p, person in {1: "I", 2: "a II-a", 3: "a III-a"}.items()
            for n, number in numbers.items()
        },
    }


def literal(value: object) -> str:
    if not isinstance(value, str):
        return "NULL" if value is None else str(value)
    for character, escaped in {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\0": "\\0"}.items():
        value = value.replace(character, escaped)
    return f"'{value}'"


def table_sql(table: str, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    definitions = ",\n".join(f"  `{column}` text" for column in columns)
    values = ",".join(f"({','.join(map(literal, row))})" for row in rows)
    insert = f"INSERT INTO `{table}` VALUES {values};\n" if rows else ""
    return (
        f"CREATE TABLE `{table}` (\n{definitions}\n);\nLOCK TABLES `{table}` WRITE;\n{insert}UNLOCK TABLES;\n"
    )


class SmallDump:
    """Starts with one pair of synonyms, *zăbavă* → *întârziere*, so that no table is empty."""

    def __init__(self):
        self.rows = defaultdict(list)
        self.inflections = {
            name: self.add("Inflection", description=text) for name, text in describe_inflections().items()
        }
        self.sense(self.word("zăbavă", "F"), self.word("întârziere", "F"))

    def add(self, table, tags=(), **values):
        row_id = 500 + sum(map(len, self.rows.values()))
        self.rows[table].append({"id": row_id, **values})
        for tag in tags:
            tag_id = tag if isinstance(tag, int) else self.add("Tag", value=tag)
            self.add("ObjectTag", objectId=row_id, objectType=OBJECT_TYPES[table], tagId=tag_id)
        return row_id

    def lexeme(self, lemma, model, forms=None, number="1", tags=()):
        lexeme = self.add("Lexeme", tags, formNoAccent=lemma, modelType=model, modelNumber=number)
        for name, form in ({LEMMA_INFLECTION.get(model, "base"): lemma} if forms is None else forms).items():
            self.form(lexeme, name, form)
        return lexeme

    def form(self, lexeme, name, form, **flags):
        values = {"lexemeId": lexeme, "inflectionId": self.inflections[name], "recommended": 1, **flags}
        self.add("InflectedForm", formNoAccent=form, form=f"'{form}", **values)

    def entry(self, *lexemes, variants=(), **values):
        entry = self.add("Entry", **{"structStatus": 4, **values})
        for lexeme in (*variants, *lexemes):
            self.add("EntryLexeme", entryId=entry, lexemeId=lexeme, main=int(lexeme in lexemes))
        return entry

    def tree(self, *entries, **values):
        tree = self.add("Tree", description="descriere (listă) / sufix", **values)
        for entry in entries:
            self.add("TreeEntry", treeId=tree, entryId=entry)
        return tree

    def word(self, lemma, model, forms=None, **values):
        """The tree of a new lexeme."""
        return self.tree(self.entry(self.lexeme(lemma, model, forms, **values)))

    def sense(self, tree, *synonyms, text="", **values):
        meaning = self.add("Meaning", treeId=tree, internalRep=text, **values)
        for synonym in synonyms:
            self.add("Relation", meaningId=meaning, treeId=synonym, type=1)
        return meaning

    def sql(self, without=()):
        def run(tables):
            return f"-- MySQL dump 10.13\n{''.join(tables)}\n-- Dump completed on 2026-01-01\n"

        tables = [
            table_sql(
                table, names.split(), [[row.get(n, 0) for n in names.split()] for row in self.rows[table]]
            )
            for table, names in COLUMNS.items()
            if table not in without
        ]
        filler = table_sql("Definition", ["id", "text"], [[1, "x');\nINSERT INTO `Lexeme` VALUES (0);"]])
        return (run(tables) + run([filler])).encode()

    def compile(self):
        return Compiled(link(read_dump(io.BytesIO(self.sql()), "small.sql")[0]))


class Compiled:
    """A lexicon's contents, by lemma."""

    def __init__(self, contents):
        self.contents = contents
        self.lemmas = [lexeme.lemma for lexeme in contents.lexemes]

    def lexeme(self, lemma):
        return self.contents.lexemes[self.lemmas.index(lemma)]

    def senses(self, lemma):
        return self.contents.senses.get(self.lemmas.index(lemma), [])

    def offered(self, lemma):
        return [self.lemmas[word] for sense in self.senses(lemma) for word in sense.synonyms]

    def barred(self, lemma):
        return [self.lemmas[word] for sense in self.senses(lemma) for word in sense.barred]
