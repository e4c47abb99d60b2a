"""`rals info`."""

import json

import click

from rals_cli.cli.filtering import load_simplifier
from rals_cli.cli.options import json_option, settings_options
from rals_cli.formats.inert import inert_json, inert_line
from rals_cli.settings import Settings


@click.command()
@settings_options()
@json_option
def info(settings: Settings, as_json: bool) -> None:
    """Show which lexicon, models and settings are in use.

    \b
      rals info --lexicon core
    """
    facts = load_simplifier(settings).info()
    if as_json:
        click.echo(inert_json(json.dumps(facts, ensure_ascii=False)))
        return
    width = max(map(len, facts)) + 1
    for name, value in facts.items():
        click.echo(f"{name + ':':{width}} {inert_line(value)}")
