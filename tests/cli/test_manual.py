"""The man page lists what the commands take, and its examples and those of the docs work."""

import os
import re
import shutil
import subprocess
import sys

import click
import pytest

from rals_cli.cli.main import COMMANDS, main
from tests.cli.running import ROOT

SOURCE = ROOT / "man" / "rals.1"
PAGE = re.sub(r"\\f[BIR]", "", SOURCE.read_text("utf-8")).replace("\\-", "-").replace("\\(aq", "'")
PAGE = PAGE.replace("\\e", "\\")
SECTIONS = dict(re.findall(r"^\.S[HS] (SHARED OPTIONS|\w+).*?\n(.*?)(?=^\.S[HS] )", PAGE, re.M | re.S))
OPTION = re.compile(r"(?<![\w-])--?[a-zA-Z][a-z-]*")

TRANSCRIPTS = {"rals.1": "".join(re.findall(r"^\.EX\n(.*?)^\.EE", PAGE, re.M | re.S))} | {
    name: "".join(
        re.findall(r"^```console\n(.*?)^```", (ROOT / "docs" / name).read_text("utf-8"), re.M | re.S)
    )
    for name in ("usage.md", "formats.md", "review.md", "corpora.md")
}


def described(section):
    """The heading of each option that a section describes, under each of the option's names."""
    headings = re.findall(r"^\.TP\n(-.*)", SECTIONS[section], re.M)
    return {name: heading for heading in headings for name in OPTION.findall(heading)}


@pytest.mark.parametrize("name", COMMANDS)
def test_the_man_page_lists_exactly_the_options(name):
    shared = described("SHARED OPTIONS")
    borrowed = OPTION.findall(SECTIONS[name].partition("Also takes")[2])
    headings = {*described(name).values(), *(shared[option] for option in borrowed)}
    command = main.get_command(click.Context(main), name)
    options = [option for option in command.params if isinstance(option, click.Option)]
    assert sorted(map(OPTION.findall, headings)) == sorted(option.opts for option in options)
    for option in options:
        if isinstance(option.type, click.Choice):
            assert f"{', '.join(option.opts)} {'|'.join(option.type.choices)}" in headings


def test_the_man_page_has_an_example_of_each_command():
    assert set(COMMANDS) - set(re.findall(r"rals (\w+)", TRANSCRIPTS["rals.1"])) == {"simplify"}


@pytest.mark.extras
@pytest.mark.skipif(not shutil.which("groff"), reason="needs groff")
def test_the_man_page_is_valid():
    assert (
        subprocess.run(["groff", "-k", "-man", "-Tutf8", "-ww", "-z", SOURCE], capture_output=True).stderr
        == b""
    )


@pytest.mark.extras
@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_the_examples_work(name, workplace):
    """Each command succeeds, or as `check` finds something, and prints the lines below it if there are any."""
    environment = os.environ | {"PATH": os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]}
    examples = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", TRANSCRIPTS[name], re.M)
    assert examples
    for command, shown in examples:
        run = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            env=environment,
            input="",
            capture_output=True,
            encoding="utf-8",
        )
        assert run.returncode == command.startswith("rals check"), f"{command}\n{run.stderr}"
        assert run.stdout == shown or not shown, command
