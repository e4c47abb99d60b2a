"""What the data-set commands share: their seed, and writing a TSV file."""

from collections.abc import Iterable

import click

from rals_cli.formats.output import open_output
from rals_cli.formats.spreadsheet import quote

seed_option = click.option(
    "--seed",
    metavar="N",
    type=click.IntRange(0, 2**32 - 1),
    default=0,
    show_default=True,
    help="The same seed gives the same output.",
)


def write_rows(output: str, inputs: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    with open_output(output, inputs) as stream:
        for row in rows:
            stream.write(("\t".join(map(quote, row)) + "\n").encode())
