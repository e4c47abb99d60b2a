"""Options that several commands share, as decorators."""

import math
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from rals_cli.formats.decoding import codec_name
from rals_cli.settings import DEFAULT_MIN_CONFIDENCE, DEFAULT_THRESHOLD, Settings

Command = TypeVar("Command", bound=Callable[..., Any])

INPUT_FORMATS = ("text", "conllu", "jsonl", "markdown")
OUTPUT_FORMATS = ("text", "conllu", "jsonl", "diff", "html")
MAX_JOBS = 256

# The readers check their paths themselves, with better messages; the type is for shell completion.
INPUT_FILE = click.Path(allow_dash=True, readable=False)
_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


class Share(click.FloatRange):
    """A number from 0 to 1, with a decimal point or a decimal comma."""

    name = "number"

    def __init__(self) -> None:
        super().__init__(0, 1)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        value = str(value).replace(",", ".")
        number: float = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value} is not a number from 0 to 1.", param, ctx)
        return number


def stack(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """One decorator out of several, in the order that the help lists them."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


files_argument = click.argument("files", metavar="[FILE]...", nargs=-1, type=INPUT_FILE)
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=lambda ctx, param, name: name and codec_name(name),
    help="The input's encoding.  [default: detect UTF-8, UTF-16 or Windows-1250]",
)
input_options = stack(
    click.option(
        "--from",
        "from_format",
        type=click.Choice(INPUT_FORMATS),
        help="The input's format.  [default: by extension, otherwise text or CoNLL-U by content]",
    ),
    click.option(
        "--field",
        metavar="KEY",
        default="text",
        show_default=True,
        help="The field of a JSONL corpus to read.",
    ),
    encoding_option,
)
output_option = click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False),
    default="-",
    help="Write to FILE, which appears only when it is whole. A name in .gz is compressed.",
)
jobs_option = click.option(
    "-j",
    "--jobs",
    metavar="N",
    type=click.IntRange(1, MAX_JOBS),
    default=1,
    show_default=True,
    help="Work in N processes. The output is the same.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON.")
lexicon_option = click.option(
    "--lexicon",
    metavar="DIR|core",
    type=click.Path(readable=False),
    envvar="RALS_LEXICON",
    show_envvar=True,
    help="A lexicon made by dex-builder, or the built-in one.  [default: dex-builder's, if there is one]",
)

_SETTINGS_OPTIONS = {
    "threshold": click.option(
        "-t",
        "--threshold",
        metavar="X",
        type=Share(),
        default=DEFAULT_THRESHOLD,
        show_default=True,
        help="A word is hard if its complexity is above X.",
    ),
    "min_confidence": click.option(
        "--min-confidence",
        metavar="X",
        type=Share(),
        default=DEFAULT_MIN_CONFIDENCE,
        show_default=True,
        help="Leave a word alone if less sure than X.",
    ),
    "lexicon": lexicon_option,
    "glossary": click.option(
        "--glossary", metavar="FILE", type=_EXISTING_FILE, help="Your own replacements, which come first."
    ),
    "keep": click.option(
        "--keep", metavar="FILE", type=_EXISTING_FILE, help="Words and phrases never to replace, one a line."
    ),
    "complexity_model": click.option(
        "--complexity-model", metavar="FILE", type=_EXISTING_FILE, help="A model made by `rals train`."
    ),
    "spacy_model": click.option(
        "--spacy-model",
        metavar="NAME",
        help="An installed spaCy pipeline to use instead of the built-in one.",
    ),
}


def refuse_unused_field(names: Iterable[str], from_format: str | None) -> None:
    """One JSONL corpus among the inputs is enough, so that a mixed tree can take `--field`."""
    from rals_cli.formats.choose import format_by_extension

    is_given = click.get_current_context().get_parameter_source("field") is ParameterSource.COMMANDLINE
    if is_given and all((from_format or format_by_extension(name)) != "jsonl" for name in names):
        raise click.UsageError("--field is for JSONL, and no input is; add --from jsonl, or leave it out.")


def settings_options(*names: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Add the options for these fields of `Settings`, or for all, and pass them on as `settings`."""
    names = names or tuple(_SETTINGS_OPTIONS)

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def with_settings(**arguments: Any) -> Any:
            given = {name: arguments.pop(name) for name in names}
            return command(settings=Settings(**given), **arguments)

        return stack(*(_SETTINGS_OPTIONS[name] for name in names))(with_settings)

    return decorate
