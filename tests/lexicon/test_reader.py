import json
import multiprocessing
import os
import pickle
import shutil
import subprocess
import sys

import numpy as np
import pytest

from rals_cli.errors import RalsError
from rals_cli.lexicon.reader import Lexicon
from rals_cli.lexicon.writer import write_lexicon


def test_records_come_back(folder, contents):
    lexicon = Lexicon(folder)
    assert [lexicon.lexeme(i) for i in range(4)] == contents.lexemes
    assert lexicon.senses(0) == contents.senses[0]
    assert lexicon.senses(1) == []
    assert lexicon.analyses("achită") == lexicon.analyses("achit") == [(0, "pres.3sg")]
    assert lexicon.spellings("achita") == ["achită"]
    assert lexicon.find("plăti") == lexicon.find("plăti", "verb") == [1]
    assert lexicon.find("plăti", "noun") == []
    assert lexicon.listed_under(2) == [(0, 1)]
    assert (lexicon.verb_of(3), lexicon.verb_of(1), lexicon.derived_from(0)) == (0, None, [3])
    assert lexicon.core("achită") == {"level": 1}
    assert lexicon.manifest[:5] == (1, "core", "", "toy", "abc")


def test_vectors_come_back(folder):
    lexicon = Lexicon(folder)
    assert lexicon.word_vector("plăti") == pytest.approx([0.8, 0.6, 0], abs=0.01)
    assert lexicon.sense_vector(0, 0) == pytest.approx([0.949, 0.316, 0], abs=0.01)
    assert lexicon.sense_vector(0, 2) is None
    assert lexicon.sense_vectors(1).shape == (0, 3)
    nearest = lexicon.nearest_senses(np.array([0, 0, 2], np.float32), 5)
    assert nearest == [(0, 1, pytest.approx(1)), (0, 0, pytest.approx(0, abs=1e-5))]


@pytest.mark.parametrize("word", ["", "ă" * 300, "\0", "\ud800", "absent"])
def test_odd_keys_miss(folder, word):
    lexicon = Lexicon(folder)
    assert lexicon.analyses(word) == lexicon.find(word) == []
    assert lexicon.core(word) is lexicon.word_vector(word) is None


def test_opens_twice_and_pickles(folder):
    first, second = Lexicon(folder), pickle.loads(pickle.dumps(Lexicon(folder)))
    del first
    assert second.find("ierta") == [2]


def test_works_after_fork(folder):
    lexicon, other = Lexicon(folder), Lexicon(folder)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(lexicon.find("ierta")[0] + other.find("plăti")[0])
    )
    child.start()
    child.join()
    assert child.exitcode == 3
    assert lexicon.find("ierta") == [2]


def test_looking_up_imports_no_numpy(folder):
    code = "import sys, rals_cli.lexicon.reader as r; r.Lexicon(sys.argv[1]).find('a'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, folder], text=True).split()
    assert "lmdb" in modules
    assert not {"numpy", "annoy"} & set(modules)


def test_reading_writes_nothing_and_a_copy_works(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy", copy_function=shutil.copyfile)
    before = sorted(copy.rglob("*"))
    assert Lexicon(copy).find("ierta") == [2]
    assert sorted(copy.rglob("*")) == before


def test_an_open_lexicon_outlives_a_rebuild(folder, contents, words):
    old = Lexicon(folder)
    write_lexicon(folder, contents, words, core_hash="new")
    assert old.find("ierta") == [2]
    assert Lexicon(folder).manifest.core_hash == "new"
    with pytest.raises(RalsError, match="rebuilt while in use"):
        old.nearest_senses(np.ones(3, np.float32), 1)


def garble(file):
    data = file.read_bytes()
    file.write_bytes(data[:8192] + b"\xff" * (len(data) - 8192))
    os.utime(file, (1, 1))


@pytest.mark.parametrize(
    ("name", "harm", "message"),
    [
        ("data.mdb", lambda file: os.truncate(file, 8192), "has 8192 bytes instead of"),
        ("data.mdb", garble, "has changed"),
        ("data.mdb", os.remove, "data.mdb is missing"),
        ("manifest.json", os.remove, "no lexicon here"),
        ("manifest.json", lambda file: os.truncate(file, 30), "damaged"),
        ("manifest.json", lambda file: file.write_text("[]"), "damaged"),
        ("manifest.json", lambda file: file.write_text('{"format_version": 1}'), "damaged"),
        ("manifest.json", lambda file: file.write_text(json.dumps({"format_version": 99})), "upgrade rals"),
        ("manifest.json", lambda file: file.write_text(json.dumps({"format_version": 0})), "old format"),
    ],
)
def test_damage_is_named(folder, name, harm, message):
    harm(next(folder.rglob(name)))
    with pytest.raises(RalsError, match=message):
        Lexicon(folder)


def test_a_short_sense_index_is_named(folder):
    os.truncate(next(folder.rglob("senses.ann")), 10)
    with pytest.raises(RalsError, match=r"senses\.ann has 10 bytes"):
        Lexicon(folder).nearest_senses(np.ones(3, np.float32), 1)
