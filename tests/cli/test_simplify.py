import gzip
import json
import os
import unicodedata
from pathlib import Path

import conllu
import pytest

from tests.cli.running import HARD, SIMPLE, rals, refusal, save

pytestmark = pytest.mark.usefixtures("workplace")

CEDILLAS = str.maketrans("șț", "şţ")
TREEBANK = """\
# text = El solicită bani.
1	El	el	PRON	_	Number=Sing|Person=3|PronType=Prs	2	nsubj	_	_
2	solicită	solicita	VERB	_	Mood=Ind|Number=Sing|Person=3|Tense=Pres	0	root	_	_
3	bani	ban	NOUN	_	Definite=Ind|Gender=Masc|Number=Plur	2	obj	_	SpaceAfter=No
4	.	.	PUNCT	_	_	2	punct	_	_

"""
DOCUMENTS = {
    "a.txt": "\ufeffTitlu\r\n\r\n\t" + HARD.replace(" a ", "\r\na\u00a0") + "\x0c \n\nfără sfârșit",
    "a.md": f"---\ntitlu: edificiu\n---\n# {HARD}\n[Ulterior](edificiu) a scris `edificiu`.\n\n    {HARD}",
    "a.jsonl": json.dumps({"id": 1.0, "alt": HARD, "text": HARD}) + "\n\n",
    "a.conllu": TREEBANK,
}
STYLES = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.translate(CEDILLAS).replace("\n", "\r\n").encode("cp1250"),
    "cedillas": lambda text: text.translate(CEDILLAS).encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no diacritics": lambda text: unicodedata.normalize("NFD", text).encode("ascii", "ignore"),
    "before 1993": lambda text: text.replace("â", "î").encode(),
    "capitals": lambda text: text.upper().encode(),
    "soft hyphens": lambda text: text.replace("icit", "i\u00adcit").replace("prim", "pri\u00adm").encode(),
    "hard spaces": lambda text: text.replace(" a ", " a\u00a0").replace("-", "\u2011").encode(),
    "wrapped": lambda text: (
        text.replace(" a ", " a\n").replace(" un ", " un\n").replace(" o ", " o\n").encode()
    ),
}


def test_files_and_standard_input_are_written_in_turn():
    packed = save("b.txt.gz", gzip.compress(HARD.encode()))
    assert rals(save("a.txt", HARD), "-", packed, stdin="Nimic.\n").decode() == f"{SIMPLE}Nimic.\n{SIMPLE}"


@pytest.mark.parametrize("style", STYLES)
def test_new_words_are_typed_as_the_file_is(style):
    saved, opening = STYLES[style], "Când s-a trezit, ținea în mână o carte și râdea.\n"
    assert rals(save("a.txt", saved(opening + HARD))) == saved(opening + SIMPLE)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_threshold_1_changes_no_byte(name):
    assert rals(save(name, DOCUMENTS[name]), "--threshold", 1).decode() == DOCUMENTS[name]


@pytest.mark.parametrize("name", DOCUMENTS)
def test_applying_the_edits_gives_the_direct_output(name):
    rals(save(name, DOCUMENTS[name]), "--to", "jsonl", "-o", "edits.jsonl")
    assert rals("apply", "edits.jsonl") == rals(name) != DOCUMENTS[name].encode()


def test_markdown_changes_only_in_its_prose():
    expected = DOCUMENTS["a.md"].replace(HARD, SIMPLE, 1).replace("[Ulterior]", "[Mai târziu]")
    assert rals(save("a.md", DOCUMENTS["a.md"])).decode() == expected


def test_a_corpus_changes_only_in_its_field():
    written = rals("--from", "jsonl", "--field", "alt", stdin=DOCUMENTS["a.jsonl"])
    assert json.loads(written) == {"id": 1.0, "alt": SIMPLE, "text": HARD}


@pytest.mark.parametrize("arguments", [["a.txt"], ["tag"], ["check", "a.txt"], ["batch", ".", "out"]])
def test_a_field_needs_a_corpus(arguments):
    save("a.txt", HARD)
    assert "add --from jsonl" in refusal(*arguments, "--field", "text", stdin=HARD)


def test_one_corpus_among_the_inputs_is_enough_for_a_field():
    save("a.txt", HARD)
    save("a.jsonl", DOCUMENTS["a.jsonl"])
    rals("batch", ".", "out", "--field", "alt", "-j", 1)
    assert Path("out/a.txt").read_bytes().decode() == SIMPLE
    assert json.loads(Path("out/a.jsonl").read_bytes())["alt"] == SIMPLE


@pytest.mark.parametrize("name", ["a.html", "a.HTM", "a.xhtml", "a.xml"])
def test_markup_is_read_as_text_only_on_request(name):
    assert "--from text" in refusal(save(name, HARD))
    assert rals(name, "--from", "text").decode() == SIMPLE


def test_conllu_on_standard_input_is_recognised():
    expected = TREEBANK.replace("solicită", "cere").replace("solicita", "cere")
    expected = expected.replace("Tense=Pres", "Tense=Pres|VerbForm=Fin")
    assert rals(stdin=TREEBANK).decode() == expected


def test_text_can_be_written_as_a_treebank():
    (sentence,) = conllu.parse(rals("--to", "conllu", stdin="(1) " + HARD).decode())
    assert sentence.metadata["text"] == "(1) " + SIMPLE.strip()
    assert sentence.to_tree().token["form"] == "cerut"
    assert "_" not in [token["upos"] for token in sentence]


@pytest.mark.parametrize("command", ["simplify", "tag", "check", "apply"])
def test_empty_input_gives_empty_output(command):
    assert rals(command, stdin="") == b""


def test_word_lists_decide():
    lists = "--keep", save("keep.txt", "ulterior\n"), "--glossary", save("own.tsv", "edificiu\tcasă\n")
    assert rals(*lists, stdin=HARD).decode() == "Ulterior, primarul a cerut o casă.\n"


def test_the_diff_is_coloured_only_on_request():
    assert rals("--to", "diff", stdin="El a solicitat bani.") == b"El a [-solicitat-]{+cerut+} bani."
    assert b"\x1b[32m{+cerut+}" in rals("--to", "diff", "--color", "always", stdin=HARD)


@pytest.mark.parametrize("output", ["a.txt", "./a.txt", "soft", "hard", "keep.txt"])
def test_an_input_is_never_overwritten(output):
    os.symlink(save("a.txt", HARD), "soft")
    os.link("a.txt", "hard")
    assert "is also the output" in refusal("a.txt", "--keep", save("keep.txt", "om\n"), "-o", output)
    assert (Path("a.txt").read_bytes(), Path("keep.txt").read_bytes()) == (HARD.encode(), b"om\n")


def test_a_failed_run_leaves_the_previous_output():
    bad = save("bad.txt", HARD.encode() + "ă".encode() * 40_000 + b"\n\xfeara\n")
    assert refusal(bad, "-o", save("out", "old")).startswith("bad.txt:3: byte 0xfe is not valid utf-8")
    assert (sorted(os.listdir()), Path("out").read_text()) == (["bad.txt", "out"], "old")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.txt", "gone.txt"], "gone.txt: cannot read it"),
        (["."], "use `rals batch`"),
        (["a.docx"], "a.docx: this is not plain text but a zip archive"),
        (["a.txt", "-o", "gone/out"], "gone/out: cannot write it"),
        (["a.txt", "--from", "conllu"], "a.txt:1: CoNLL-U needs 10 columns"),
        (["a.txt", "--encoding", "klingon"], "unknown encoding"),
        (["a.txt", "a.txt", "--to", "html"], "one input"),
        (["-t", "nan"], "not a number from 0 to 1"),
        (["-t", "30"], "rals simplify --help"),
        (["chek", "a.txt"], "start with `rals check`"),
        ([HARD], "echo 'SENTENCE' | rals"),
    ],
)
def test_a_mistake_gets_one_line_with_the_remedy(arguments, message):
    save("a.txt", HARD)
    save("a.docx", b"PK\x03\x04\x14\x00\x06\x00")
    assert message in refusal(*arguments)


@pytest.mark.skipif(os.geteuid() == 0, reason="root may read any file")
def test_a_file_without_permission_is_named():
    os.chmod(save("a.txt", HARD), 0)
    assert refusal("a.txt").startswith("a.txt: cannot read it: Permission denied")
