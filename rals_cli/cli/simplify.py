"""`rals simplify`, the default command."""

import click

from rals_cli.cli.options import files_argument, input_options, settings_options


@click.command()
@files_argument
@settings_options()
@input_options
def simplify(**arguments: object) -> None:
    """Replace hard words with simple ones."""
    raise click.ClickException("simplify is not written yet")
