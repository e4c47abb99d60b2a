import gzip
import hashlib
import re
import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from dex_builder import build, embedding
from dex_builder.cli import command
from rals_cli.default_lexicon import load_lexicon
from rals_cli.lexicon.reader import Lexicon
from rals_cli.lexicon.records import CORE, GRAMMAR_FLAGS, Contents
from rals_cli.lexicon.vectors import WordVectors

ROOT = Path(__file__).parents[2]
STAND_IN = ROOT.parent / "shared" / "dexonline" / "dex-database.sql.gz"


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("RALS_LEXICON", raising=False)


@pytest.fixture
def tiny_defaults(monkeypatch):
    words = WordVectors("shipped", ["casă", "întârziere"], np.eye(2, dtype=np.float32))
    monkeypatch.setattr(build, "load_word_vectors", lambda file: words)
    monkeypatch.setattr(build, "core_contents", Contents)


def run(*arguments, stdin=b""):
    code = "import sys, dex_builder.cli as c; sys.modules['torch'] = None; c.main()"
    return subprocess.run(
        [sys.executable, "-c", code, *arguments], input=stdin, capture_output=True, cwd=ROOT
    )


def synonyms(lexicon, lemma):
    senses = [
        sense for word in lexicon.find(lemma) for sense in lexicon.senses(word) if CORE not in sense.labels
    ]
    return [lexicon.lexeme(word).lemma for sense in senses for word in sense.synonyms]


def test_a_piped_dump_becomes_the_default_lexicon_without_torch(dump):
    packed = gzip.compress(dump.sql())
    result = run(stdin=packed)
    assert (result.returncode, result.stdout) == (0, b"")
    lexicon = load_lexicon()
    assert lexicon.manifest[1:4] == ("dexonline", hashlib.sha256(packed).hexdigest(), embedding.DEFAULT_MODEL)
    assert synonyms(lexicon, "zăbavă") == ["întârziere"]
    assert lexicon.senses(lexicon.find("efectua", "verb")[0])[0].labels == (CORE,)


def test_a_truncated_dump_leaves_the_previous_lexicon(dump, tmp_path, tiny_defaults):
    file, folder = tmp_path / "d.sql", str(tmp_path / "out")
    file.write_bytes(dump.sql())
    assert CliRunner().invoke(command, [str(file), "-o", folder, "-q"]).output == ""
    result = run("-", "-o", folder, stdin=dump.sql()[:3000])
    assert result.returncode == 2
    assert re.fullmatch(r"dex-builder: stdin:\d+: the dump is truncated; [^\n]+\n", result.stderr.decode())
    assert synonyms(Lexicon(folder), "zăbavă") == ["întârziere"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.sql"], "does not exist"),
        (["-", "--download"], "not both"),
        (["--url", "x"], "needs --download"),
    ],
)
def test_misuse_is_one_line(arguments, message):
    result = run(*arguments)
    assert result.returncode == 2
    assert re.fullmatch(f"dex-builder: .*{message}.*\n", result.stderr.decode())


def test_another_model_gives_the_vectors(dump, tmp_path, monkeypatch, tiny_defaults):
    monkeypatch.setattr(
        embedding, "load_encoder", lambda name: lambda words: np.eye(len(words), 5, dtype="f")
    )
    (tmp_path / "d.sql").write_bytes(dump.sql())
    CliRunner().invoke(command, [str(tmp_path / "d.sql"), "--model", "mine"], catch_exceptions=False)
    lexicon = load_lexicon()
    assert lexicon.manifest.embedding_model == "mine"
    assert lexicon.nearest_senses(lexicon.word_vector("întârziere"), 1) == [
        (0, 0, pytest.approx(1, abs=1e-3))
    ]


def test_download_then_build(dump, tmp_path, monkeypatch, tiny_defaults):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "d.gz").write_bytes(gzip.compress(dump.sql()))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/d.gz"
        CliRunner().invoke(command, ["--download", "--url", url], catch_exceptions=False)
    assert synonyms(load_lexicon(), "zăbavă") == ["întârziere"]


def test_the_man_page_lists_exactly_the_options():
    page = (ROOT / "man" / "dex-builder.1").read_text("utf-8").replace("\\-", "-")
    headings = re.findall(r"^\.TP\n(.*)", page.partition(".SH OPTIONS")[2].partition(".SH")[0], re.MULTILINE)
    documented = set(re.findall(r"--?[a-z]+", " ".join(headings)))
    assert documented == {"-h", "--help"} | {
        name for p in command.params for name in p.opts if name[0] == "-"
    }


@pytest.mark.shared
@pytest.mark.skipif(not STAND_IN.exists(), reason="needs ../shared/dexonline")
def test_the_stand_in_compiles(tmp_path):
    assert run(str(STAND_IN)).returncode == 0
    lexicon = load_lexicon()
    assert "face" in synonyms(lexicon, "efectua")
    assert "facere" not in synonyms(lexicon, "efectua")
    assert lexicon.verb_of(lexicon.find("efectuare")[0]) == lexicon.find("efectua")[0]
    [(teacher, slot)] = lexicon.analyses("profesoru")
    assert lexicon.lexeme(teacher).forms[slot] == "profesorul"
    words = range(0, lexicon.manifest.counts["lexemes"], 7)
    senses = (sense for word in words for sense in lexicon.senses(word) if CORE not in sense.labels)
    assert {
        label for sense in senses for word in sense.synonyms for label in lexicon.lexeme(word).labels
    } <= GRAMMAR_FLAGS
