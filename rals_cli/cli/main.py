"""The `rals` command: finds the subcommand, and turns every expected failure into one line."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn

import click
from click.shell_completion import CompletionItem

from rals_cli.cli.process import prepare_process
from rals_cli.errors import RalsError
from rals_cli.formats.inert import inert_line
from rals_cli.formats.output import OUT_OF_SPACE, cannot_write

DEFAULT_COMMAND = "simplify"
# Name: ("module:attribute" in rals_cli.cli, its line in `rals --help`). Only the one that runs is imported.
COMMANDS = {
    "simplify": ("simplify:simplify", "Replace hard words with simple ones (the default)."),
    "tag": ("tag:tag", "Print the complexity of every word."),
    "check": ("check:check", "List hard words as file:line:col; exit 1 if there are any."),
    "apply": ("apply:apply", "Write the text with the edits that a person left in."),
    "batch": ("batch:batch", "Simplify a whole corpus, in parallel and resumable."),
    "predict": ("predict:predict", "Answer a shared task's file with complexities or substitutes."),
    "score": ("score:score", "Measure a system or its predictions against gold."),
    "train": ("train:train", "Fit a complexity model to your own readers' ratings."),
    "rank": ("rank:rank", "Order candidates by pairwise judgements of simplicity."),
    "aggregate": ("aggregate:aggregate", "Average people's ratings, and measure their agreement."),
    "sample": ("sample:sample", "Choose sentences and targets to put to raters."),
    "explain": ("explain:explain", "Show a word's complexity, senses and candidates."),
    "info": ("info:info", "Show which lexicon and models are in use."),
}

_ERROR_STATUS = 2
_INTERRUPTED_STATUS = 130


class Rals(click.Group):
    """A group with lazily imported subcommands, one of which is the default."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, attribute = COMMANDS[cmd_name][0].split(":")
        command: click.Command = getattr(import_module(f"rals_cli.cli.{module}"), attribute)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args and ctx.resilient_parsing:  # The shell is completing the first word.
            return super().parse_args(ctx, args)
        if args[:1] == ["help"] and not os.path.exists("help"):
            args = [*args[1:], "--help"]
        if not args or args[0] not in (*COMMANDS, *ctx.help_option_names, "--version"):
            args = [DEFAULT_COMMAND, *args]
        with _failing_in_one_line(ctx):
            return super().parse_args(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])
        options = [
            option.get_help_record(ctx)
            for option in self._default(ctx).params
            if isinstance(option, click.Option)
        ]
        with formatter.section(f"Options of {DEFAULT_COMMAND}"):
            formatter.write_dl([option for option in options if option])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        if incomplete.startswith("-"):
            return self._default(ctx).shell_complete(ctx, incomplete)
        names = [name for name in COMMANDS if name.startswith(incomplete)]
        commands = [CompletionItem(name, help=COMMANDS[name][1]) for name in names]
        return commands or [CompletionItem(incomplete, type="file")]

    def invoke(self, ctx: click.Context) -> Any:
        with _failing_in_one_line(ctx):
            return super().invoke(ctx)

    def _default(self, ctx: click.Context) -> click.Command:
        command = self.get_command(ctx, DEFAULT_COMMAND)
        assert command is not None
        return command


@contextmanager
def _failing_in_one_line(ctx: click.Context) -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except BrokenPipeError:  # The reader has all that it wants, as in `| head -1`.
        ctx.exit(0)
    except KeyboardInterrupt:
        _fail("interrupted", _INTERRUPTED_STATUS)
    except click.UsageError as error:
        command = (error.ctx or ctx).command_path
        _fail(f"{' '.join(error.format_message().split())} See `{command} --help`.")
    except (RalsError, click.ClickException) as error:
        _fail(str(error))
    except OSError as error:
        _fail(_describe(error))
    except MemoryError:
        _fail("out of memory; use fewer --jobs or a smaller input")


def _describe(error: OSError) -> str:
    if error.errno in OUT_OF_SPACE:
        return str(cannot_write(error.filename or "<stdout>", error))
    return f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)


def _fail(message: str, status: int = _ERROR_STATUS) -> NoReturn:
    click.echo(f"rals: {inert_line(message)}", err=True)
    raise click.exceptions.Exit(status)


@click.group(
    "rals", cls=Rals, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="rals", message="%(prog)s %(version)s")
def main() -> None:
    """Make Romanian text easier to read by replacing hard words with simple ones.

    With no command, rals simplifies the files that you name, or standard input.

    \b
      echo 'Medicul a efectuat o investigație.' | rals
      rals lege.txt --to html -o lege.html
    """


def run() -> None:
    """The console script."""
    prepare_process()
    if sys.stdout is None:
        sys.exit("rals: standard output is closed")
    # Romanian letters must come out whatever the locale.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Unwinding removes a half-written output and stops the workers.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        main(prog_name="rals")
    finally:
        # What could not be written has been reported; Python would try again at exit and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # Spares the collector a last walk through all that spaCy has loaded.
        gc.freeze()
