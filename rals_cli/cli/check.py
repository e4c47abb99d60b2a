"""`rals check`."""

from contextlib import suppress

import click

from rals_cli.cli.filtering import filter_files
from rals_cli.cli.options import files_argument, input_options, jobs_option, settings_options
from rals_cli.formats.output import STDOUT
from rals_cli.formats.views.findings import Findings, FixableFindings
from rals_cli.settings import Settings
from rals_cli.stream.runner import Conversion, Summary


@click.command()
@files_argument
@click.option("--fixable", is_flag=True, help="List only the words that rals would replace.")
@input_options
@settings_options()
@jobs_option
def check(
    files: tuple[str, ...],
    fixable: bool,
    from_format: str | None,
    field: str,
    encoding: str | None,
    settings: Settings,
    jobs: int,
) -> None:
    """List hard words as file:line:col, with suggestions. The exit status is 1 if there are any.

    \b
      rals check --fixable ghid.md
    """
    conversion = Conversion(from_format, FixableFindings if fixable else Findings, field, encoding)
    summary = Summary()
    # The findings stand even if nobody reads them all.
    with suppress(BrokenPipeError):
        filter_files(files, STDOUT, settings, conversion, jobs, summary)
    if summary.substitutions or summary.kept:
        raise click.exceptions.Exit(1)
