"""What only a real process shows: pipes, signals, terminals, limits and memory."""

import os
import pty
import re
import resource
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests.cli.running import HARD, SIMPLE, rals, save, started

pytestmark = pytest.mark.usefixtures("workplace")

PATIENCE = 120
# Has no word to replace, so no model is loaded for it.
EASY = "Copiii zâmbesc lângă școală duminica.\n"


def answer(process, text):
    """The next line of output, while the input is still open."""
    process.stdin.write(text.encode())
    process.stdin.flush()
    assert select.select([process.stdout], [], [], PATIENCE)[0], "no answer"
    return process.stdout.readline().decode()


def ending(process):
    return process.wait(PATIENCE), process.stderr.read().decode()


def test_several_first_runs_at_once(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", os.path.abspath("cache"))
    with ExitStack() as stack:
        runs = [stack.enter_context(started("explain", "edificiu")) for _ in range(3)]
        (result,) = {run.communicate(timeout=PATIENCE) for run in runs}
    assert ("clădire" in result[0].decode(), result[1]) == (True, b"")
    assert len(list(Path("cache/rals").glob("*/manifest.json"))) == 1


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_sentence_is_answered_at_once_in_any_locale_and_ctrl_c_is_one_line(jobs):
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with started("-j", jobs, env=environment, process_group=0) as process:
        assert answer(process, HARD) == SIMPLE
        os.killpg(process.pid, signal.SIGINT)
        assert ending(process) == (130, "rals: interrupted\n")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_reader_that_leaves_ends_it_quietly(jobs):
    with started(save("a.txt", EASY * 50_000), "-j", jobs) as process:
        assert process.stdout.readline().decode() == EASY
        process.stdout.close()
        assert ending(process) == (0, "")


def test_two_jobs_write_what_one_does():
    lines = [HARD if day % 40 == 0 else f"În ziua {day}: {EASY}" for day in range(4000)]
    with started(save("a.txt", "".join(lines)), "--to", "html", "-j", "2") as process:
        assert process.communicate(timeout=PATIENCE) == (rals("a.txt", "--to", "html"), b"")


def test_a_terminated_run_leaves_no_file():
    with started("-o", "out.txt") as process:
        while not os.listdir():
            assert process.poll() is None
        process.terminate()
        assert (ending(process), os.listdir()) == ((143, ""), [])


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("argument", ["a.txt", "--help"])
def test_a_full_standard_output_is_one_line(argument):
    save("a.txt", EASY)
    with open("/dev/full", "wb") as full, started(argument, stdout=full) as process:
        status, message = ending(process)
    assert (status, message.count("\n"), "<stdout>: cannot write it: No space" in message) == (2, 1, True)


def test_a_full_disk_leaves_the_previous_output():
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    lexicon = re.search(r"lexicon folder: +(.*)", rals("info").decode())[1]
    arguments = save("a.txt", EASY * 100), "-o", save("out", "old"), "--lexicon", lexicon
    with started(*arguments, preexec_fn=limit) as process:
        status, message = ending(process)
    assert (status, message.count("\n"), "free some space" in message) == (2, 1, True)
    assert (sorted(os.listdir()), Path("out").read_text()) == (["a.txt", "out"], "old")


def test_appending_to_the_input_is_refused():
    with open(save("a.txt", HARD), "ab") as same, started("a.txt", stdout=same) as process:
        assert ending(process) == (2, "rals: a.txt: this input is also the output; write to another file\n")
    assert Path("a.txt").read_bytes() == HARD.encode()


def on_a_terminal(*arguments, **variables):
    ours, theirs = pty.openpty()
    shown = b""
    with started(*arguments, stdout=theirs, env=os.environ | {"TERM": "xterm"} | variables):
        os.close(theirs)
        # Linux reports the end as an error.
        with open(ours, "rb", buffering=0) as screen, suppress(OSError):
            while block := screen.read(4096):
                shown += block
    return shown.decode()


def test_a_terminal_gets_colour_unless_it_is_unwanted():
    assert "\x1b[32m{+cerut+}" in on_a_terminal(save("a.txt", HARD), "--to", "diff")
    assert "[-solicitat-]{+cerut+}" in on_a_terminal("a.txt", "--to", "diff", NO_COLOR="1")


def test_a_terminal_gets_utf8():
    assert on_a_terminal(save("a.txt", EASY.encode("utf-16"))).strip() == EASY.strip()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_line_of_20_megabytes_takes_little_memory():
    def peak_megabytes(process):
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024

    piece = (EASY * 2400 + HARD).replace("\n", " ")
    with started() as process, ThreadPoolExecutor(1) as threads:
        assert answer(process, HARD) == SIMPLE
        at_start = peak_megabytes(process)
        threads.submit(process.stdin.write, (piece * 200 + "\n" + EASY * 300).encode())
        is_right = process.stdout.readline().decode() == piece.replace(HARD[:-1], SIMPLE[:-1]) * 200 + "\n"
        assert is_right
        assert peak_megabytes(process) - at_start < 20


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "rals_cli", "--help"]
    imported = set(re.findall(r"\| +(\w+)", subprocess.run(command, capture_output=True, text=True).stderr))
    assert "click" in imported
    assert not imported & {"numpy", "spacy", "torch", "rich", "lmdb", "charset_normalizer"}
