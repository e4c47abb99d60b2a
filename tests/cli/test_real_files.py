"""The commands on files as people saved them, on treebanks and on Markdown."""

import json
import re
import tarfile
import unicodedata
from pathlib import Path

import conllu
import pytest
from markdown_it import MarkdownIt

from tests.cli.running import SHARED, rals, save

pytestmark = [
    pytest.mark.shared,
    pytest.mark.skipif(not SHARED.is_dir(), reason="needs ../shared"),
    pytest.mark.usefixtures("workplace"),
]

SAVED = SHARED / "as-saved"
CEDILLAS = str.maketrans("șțȘȚ", "şţŞŢ")
FORMS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "cedilla": lambda text: text.translate(CEDILLAS).encode(),
    "cp1250-crlf": lambda text: text.translate(CEDILLAS).replace("\n", "\r\n").encode("cp1250"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "nfd": lambda text: unicodedata.normalize("NFD", text).encode(),
    "utf16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}
RETYPED = {
    "capitals": str.upper,
    "before 1993": lambda text: re.sub("(?<![Rr]om)â", "î", text),
    "soft hyphens": lambda text: re.sub(r"(\w{4})(\w{3})", "\\1\u00ad\\2", text),
    "hard spaces": lambda text: re.sub(r"\b(\w\w) ", "\\1\u00a0", re.sub(r"\b-\b", "\u2011", text)),
}


def bare(text):
    return unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode()


@pytest.fixture
def simple_law():
    simple = rals(SAVED / "law-base.txt")
    assert simple != (SAVED / "law-base.txt").read_bytes()
    return simple.decode()


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gets_the_same_edits_in_its_own_style(simple_law, form):
    assert rals(SAVED / f"law-{form}.txt") == FORMS[form](simple_law)


@pytest.mark.parametrize("form", RETYPED)
def test_the_law_retyped_gets_the_same_edits(simple_law, form):
    def words(text):
        return RETYPED[form](text.replace("\u00ad", "")).replace("\u00ad", "").split()

    written = rals(stdin=RETYPED[form]((SAVED / "law-base.txt").read_text("utf-8"))).decode()
    assert words(written) == words(simple_law)
    assert form == "soft hyphens" or RETYPED[form](written).split() == written.split()


def test_wrapped_text_gets_the_same_edits_and_keeps_its_lines(simple_law):
    written = rals(SAVED / "law-wrapped72.txt").decode()
    assert written.split() == simple_law.split()
    assert written.count("\n") == (SAVED / "law-wrapped72.txt").read_bytes().count(b"\n")


def test_text_without_diacritics_gets_the_same_edits_and_stays_without():
    def edits(name):
        records = map(json.loads, rals(SAVED / name, "--to", "jsonl").splitlines())
        return {(r["line"], e["start"], bare(e["replacement"])) for r in records for e in r["edits"]}

    with_them, without = edits("law-base.txt"), edits("law-nodiacritics.txt")
    assert without == with_them
    assert bare(text := rals(SAVED / "law-nodiacritics.txt").decode()) == re.sub("[„”–]", "", text)


@pytest.mark.parametrize("file", sorted(SAVED.glob("*.txt")), ids=lambda file: file.stem)
def test_a_saved_file_survives_the_round_trips(file):
    assert rals(file, "-t", 1) == file.read_bytes()
    direct = rals(file)
    assert rals("apply", stdin=rals(file, "--to", "jsonl")) == direct
    assert direct.count(b"\n") == file.read_bytes().count(b"\n")


@pytest.mark.parametrize("file", sorted(SHARED.glob("ud/*.conllu")), ids=lambda file: file.stem)
def test_a_treebank_keeps_its_trees(file):
    def size(tree):
        return 1 + sum(map(size, tree.children))

    def shape(sentence):
        return [(token["head"], token["deprel"]) for token in sentence]

    records = rals(file, "--to", "jsonl")
    written = rals(file)
    assert rals("apply", stdin=records) == written != file.read_bytes()
    pairs = zip(conllu.parse(file.read_text("utf-8")), conllu.parse(written.decode()), strict=True)
    for (old, new), record in zip(pairs, map(json.loads, records.splitlines()), strict=True):
        assert new.metadata["text"] == record["simplified"]
        assert "".join(record["simplified"].split()) == "".join("".join(t["form"] for t in new).split())
        assert size(new.to_tree()) == len(new)
        assert [token["head"] for token in new].count(0) == 1
        if all(edit["original"].isalpha() and edit["replacement"].isalpha() for edit in record["edits"]):
            assert shape(new) == shape(old)


def test_markdown_keeps_its_structure_code_and_links():
    def markup(text):
        blocks = MarkdownIt("commonmark").enable("table").parse(text)
        tokens = [token for block in blocks for token in (block, *(block.children or ()))]
        return [(t.type, t.map, t.attrs, t.content) for t in tokens if t.type not in ("text", "inline")]

    changed = 0
    with tarfile.open(SHARED / "texts" / "markdown.tar.xz") as archive:
        for member in archive:
            if member.name.endswith(".md") and member.size < 100_000:
                text = Path(save("a.md", archive.extractfile(member).read())).read_bytes().decode()
                written = rals("a.md").decode()
                assert markup(written) == markup(text), member.name
                changed += written != text
    assert changed > 5
