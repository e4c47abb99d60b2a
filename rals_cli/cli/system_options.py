"""What `rals score` and `rals predict` share: the options that set up a system."""

from functools import partial

import click

from rals_cli.cli.options import settings_options, stack
from rals_cli.evaluation.items import TASK_NAMES
from rals_cli.evaluation.systems import SYSTEMS, system_names

SYSTEM = click.Choice(system_names())
TASK = click.Choice(list(TASK_NAMES))


def _parse_options(ctx: click.Context, param: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise click.BadParameter(f"{pair!r} is not NAME=VALUE.")
    flags: dict[str, str] = ctx.meta.get(__name__, {})
    return flags | dict(pair.split("=", 1) for pair in pairs)


def _note_flag(ctx: click.Context, param: click.Parameter, value: str | None) -> None:
    if value is not None:
        ctx.meta.setdefault(__name__, {})[param.name] = value


# A short way to write one `-O`. It is eager, so that `_parse_options` finds it.
_flag = partial(click.option, callback=_note_flag, is_eager=True, expose_value=False)


_KNOWN = "; ".join(
    f"{name}: {', '.join(entry.options)}" for (_, name), entry in SYSTEMS.items() if entry.options
)

system_options = stack(
    _flag("--model", metavar="NAME", help="The model of the system bert or llm."),
    _flag("--base-url", metavar="URL", help="The OpenAI-compatible endpoint to which llm sends the text."),
    click.option(
        "-O",
        "--option",
        "options",
        metavar="NAME=VALUE",
        multiple=True,
        callback=_parse_options,
        help=f"A setting of one system ({_KNOWN}).",
    ),
    settings_options("lexicon", "complexity_model", "spacy_model"),
)
