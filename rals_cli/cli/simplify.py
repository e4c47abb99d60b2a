"""`rals simplify`, the default command. `rals --help` imports this module, so it imports little."""

import os
import sys
from difflib import get_close_matches

import click

from rals_cli.cli.options import (
    OUTPUT_FORMATS,
    files_argument,
    input_options,
    jobs_option,
    output_option,
    settings_options,
)
from rals_cli.errors import RalsError
from rals_cli.settings import Settings


@click.command()
@files_argument
@click.option(
    "--to",
    type=click.Choice(OUTPUT_FORMATS),
    help="What to write; jsonl lists the edits.  [default: the input's own format]",
)
@output_option
@input_options
@settings_options()
@click.option(
    "--color",
    type=click.Choice(["auto", "always", "never"]),
    default="auto",
    help="Colour the diff.  [default: on a terminal, unless NO_COLOR is set]",
)
@jobs_option
def simplify(
    files: tuple[str, ...],
    to: str | None,
    output: str,
    from_format: str | None,
    field: str,
    encoding: str | None,
    settings: Settings,
    color: str,
    jobs: int,
) -> None:
    """Replace hard words with simple ones, in each FILE or in standard input.

    Every byte outside an edit stays as it was.

    \b
      echo 'Medicul a efectuat o investigație.' | rals
      rals lege.txt --to diff
      rals corpus.jsonl.gz --field body -j 4 -o simple.jsonl.gz
    """
    from rals_cli.cli.filtering import filter_files
    from rals_cli.formats.views.diff import ColourDiff
    from rals_cli.stream.runner import Conversion

    if files:
        _refuse_mistyped_command(files[0])
    if to == "html" and len(files) > 1:
        raise click.UsageError("--to html makes a page of one input; run it once for each file.")
    view = ColourDiff if to == "diff" and _wants_colour(color, output) else to
    conversion = Conversion(from_format, view, field, encoding, spacy_model=settings.spacy_model)
    filter_files(files, output, settings, conversion, jobs)


def _wants_colour(choice: str, output: str) -> bool:
    if choice != "auto":
        return choice == "always"
    return (
        output == "-"
        and sys.stdout.isatty()
        and not os.environ.get("NO_COLOR")
        and os.environ.get("TERM") != "dumb"
    )


def _refuse_mistyped_command(word: str) -> None:
    """With a default command, a mistyped one looks like the name of a file, and so does a sentence."""
    from rals_cli.cli.main import COMMANDS

    if os.path.lexists(word) or "/" in word:
        return
    if "." not in word and (similar := get_close_matches(word, COMMANDS, 1, cutoff=0.7)):
        raise RalsError(f"{word}: no such file; for the command, start with `rals {similar[0]}`")
    if word.count(" ") > 1:
        raise RalsError(f"{word[:60]}: no such file; to simplify a sentence, use `echo 'SENTENCE' | rals`")
