"""`rals tag`."""

import click

from rals_cli.cli.filtering import filter_files
from rals_cli.cli.options import files_argument, input_options, jobs_option, output_option, settings_options
from rals_cli.formats.views.findings import Tags
from rals_cli.formats.views.records import TagRecords
from rals_cli.settings import Settings
from rals_cli.stream.runner import Conversion


@click.command()
@files_argument
@click.option(
    "--to", type=click.Choice(["tsv", "jsonl"]), default="tsv", show_default=True, help="What to write."
)
@output_option
@input_options
@settings_options("lexicon", "complexity_model", "spacy_model")
@jobs_option
def tag(
    files: tuple[str, ...],
    to: str,
    output: str,
    from_format: str | None,
    field: str,
    encoding: str | None,
    settings: Settings,
    jobs: int,
) -> None:
    """Print every word with its complexity, from 0 to 1, and its place.

    \b
      rals tag lege.txt | sort -k2,2r | head
    """
    view = Tags if to == "tsv" else TagRecords
    filter_files(files, output, settings, Conversion(from_format, view, field, encoding), jobs)
