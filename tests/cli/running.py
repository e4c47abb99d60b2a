"""Run `rals` with the real simplifier: in this process, which is quick, or as a process of its own."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from click.testing import CliRunner

from rals_cli.cli.main import main

COMMAND = [sys.executable, "-m", "rals_cli"]
ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"

HARD = "Ulterior, primarul a solicitat un edificiu.\n"
SIMPLE = "Mai târziu, primarul a cerut o clădire.\n"


def move_in(tmp_path_factory, monkeypatch):
    """Work in an empty folder, with a cache that the tests share and none of the user's settings."""
    monkeypatch.chdir(tmp_path_factory.mktemp("work"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "data"))
    for name in ("RALS_LEXICON", "NO_COLOR", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)


def save(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def rals(*arguments, stdin=None, status=0):
    """What the command writes, as bytes."""
    result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result.stdout_bytes


def refusal(*arguments, stdin=None):
    """The one line with which the command fails."""
    result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1), result.stderr
    return result.stderr.removeprefix("rals: ")


@contextmanager
def started(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *arguments], **pipes | options) as process:
        try:
            yield process
        finally:
            process.kill()
