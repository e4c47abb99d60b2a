import multiprocessing
import os
import sys
import tempfile

import pytest

from rals_cli.errors import RalsError
from rals_cli.lexicon.locate import cache_folder, default_folder, open_cached, open_lexicon
from rals_cli.lexicon.writer import write_lexicon


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("RALS_LEXICON", raising=False)


@pytest.fixture
def write(tmp_path, contents, words):
    """Writes a lexicon, and adds a mark to the file `log`."""

    def write(folder):
        with (tmp_path / "log").open("a") as log:
            log.write("x")
        write_lexicon(folder, contents, words, core_hash="core")

    return write


def test_order_of_choice(folder, write, monkeypatch):
    def chosen(choice=None):
        return open_lexicon(choice, lambda: open_cached("key", write)).path

    core = chosen()
    assert core.parent == cache_folder()
    write(default_folder())
    assert chosen() == default_folder()
    monkeypatch.setenv("RALS_LEXICON", str(folder))
    assert chosen() == folder
    assert chosen("core") == core
    assert chosen(default_folder()) == default_folder()
    with pytest.raises(RalsError, match="no lexicon here"):
        chosen(folder / "absent")


def test_processes_that_start_at_once_compile_once(write, tmp_path):
    context = multiprocessing.get_context("fork")
    children = [
        context.Process(target=lambda: sys.exit(open_cached("key", write).find("ierta")[0])) for _ in range(4)
    ]
    for child in children:
        child.start()
    for child in children:
        child.join()
    assert [child.exitcode for child in children] == [2] * 4
    assert (tmp_path / "log").read_text() == "x"


def test_a_new_key_or_a_damaged_cache_compiles_again(write, tmp_path):
    path = open_cached("old", write).path
    assert open_cached("new", write).path != path
    os.truncate(next(path.rglob("data.mdb")), 100)
    assert open_cached("old", write).find("ierta") == [2]
    assert (tmp_path / "log").read_text() == "xxx"


def test_an_unwritable_cache_gives_way_to_a_temporary_folder(write, tmp_path, monkeypatch):
    (tmp_path / "cache").write_text("a file in the way")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    lexicon = open_cached("key", write)
    assert lexicon.path.parent == tmp_path
    assert lexicon.find("ierta") == [2]
