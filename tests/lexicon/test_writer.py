import multiprocessing
import os
import resource
import signal
import sys

import pytest

from rals_cli.errors import RalsError
from rals_cli.lexicon.reader import Lexicon
from rals_cli.lexicon.records import Contents, Lexeme
from rals_cli.lexicon.writer import write_lexicon


def exit_code_of(job):
    child = multiprocessing.get_context("fork").Process(target=job)
    child.start()
    child.join()
    return child.exitcode


@pytest.mark.parametrize("fatal_step", ["Pooling senses", "Writing records"])
def test_a_kill_leaves_the_previous_lexicon_and_the_next_build_tidies_up(folder, contents, words, fatal_step):
    def die(step):
        if step == fatal_step:
            os.kill(os.getpid(), signal.SIGKILL)

    assert exit_code_of(lambda: write_lexicon(folder, contents, words, core_hash="new", on_step=die)) == -9
    assert Lexicon(folder).manifest.core_hash == "abc"
    write_lexicon(folder, contents, words, core_hash="new")
    assert Lexicon(folder).manifest.core_hash == "new"
    assert len(list(folder.glob("build-*"))) == 1


@pytest.mark.parametrize("room", [10, 9000])
def test_running_out_of_room_leaves_the_previous_lexicon(folder, contents, words, room):
    def write():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        with pytest.raises(RalsError, match=r"cannot write the lexicon.*free some disk space"):
            write_lexicon(folder, contents, words, core_hash="new")
        sys.exit(7)

    assert exit_code_of(write) == 7
    assert Lexicon(folder).manifest.core_hash == "abc"
    assert len(list(folder.glob("build-*"))) == 1


def test_another_kind_of_folder_is_refused_untouched(tmp_path, contents, words):
    (tmp_path / "manifest.json").write_text("{}")
    with pytest.raises(RalsError, match="neither empty nor a lexicon"):
        write_lexicon(tmp_path, contents, words, core_hash="")
    with pytest.raises(RalsError, match="not a folder"):
        write_lexicon(tmp_path / "manifest.json", contents, words, core_hash="")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["{}"]


def test_a_rebuild_keeps_the_users_files_and_gives_the_same_bytes(folder, contents, words):
    def built():
        return {file.name: file.read_bytes() for file in folder.glob("build-*/*")}

    before = built()
    (folder / "notes.txt").write_text("mine")
    write_lexicon(folder, contents, words, core_hash="abc")
    assert (folder / "notes.txt").read_text() == "mine"
    assert built() == before


def test_a_lexicon_with_no_senses_and_an_overlong_word(tmp_path, words):
    write_lexicon(tmp_path, Contents([Lexeme("ă" * 300, "adv", "", {"base": "azi"})]), words, core_hash="")
    lexicon = Lexicon(tmp_path)
    assert lexicon.analyses("azi") == [(0, "base")]
    assert lexicon.nearest_senses(words.matrix[0], 3) == []
