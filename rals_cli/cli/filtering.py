"""What the commands that stream text share: load the simplifier, here or in workers, and run the files."""

import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import click

from rals_cli.cli.options import refuse_unused_field
from rals_cli.cli.process import prepare_process
from rals_cli.formats.input import STDIN, check_readable
from rals_cli.formats.output import STDOUT, open_output
from rals_cli.settings import Settings
from rals_cli.stream.runner import Conversion, Pool, Summary, simplify_stream
from rals_cli.stream.work import Simplifies

if TYPE_CHECKING:
    from rals_cli.simplifier import Simplifier


def load_simplifier(settings: Settings) -> "Simplifier":
    from rals_cli.simplifier import Simplifier

    return Simplifier.from_settings(settings)


def filter_files(
    files: Sequence[str],
    output: str,
    settings: Settings,
    conversion: Conversion,
    jobs: int,
    summary: Summary | None = None,
) -> None:
    files = files or [STDIN]
    for file in files:
        check_readable(file)
    refuse_unused_field(files, conversion.from_format)
    conversion = replace(conversion, for_terminal=output == STDOUT and sys.stdout.isatty())
    own_files = [path for path in (settings.glossary, settings.keep, settings.complexity_model) if path]
    with open_output(output, [*files, *own_files]) as sink, _start(settings, jobs) as simplifier:
        if STDIN in files and conversion.for_terminal and sys.stdin and sys.stdin.isatty():
            click.echo("Type Romanian text, and Ctrl-D to end. `rals --help` lists the options.", err=True)
        simplify_stream(simplifier, files, sink, conversion, summary)


def _start(settings: Settings, jobs: int) -> AbstractContextManager[Simplifies | Pool]:
    if jobs == 1:
        return nullcontext(load_simplifier(settings))
    from rals_cli.stream.workers import Workers

    return Workers(partial(_load_in_worker, settings), jobs)


def _load_in_worker(settings: Settings) -> Simplifies:
    prepare_process()
    return load_simplifier(settings)
