"""`rals aggregate`: from people's ratings to a complexity file, and the figures that describe it."""

import json
from pathlib import Path

import click

from rals_cli.annotation.pairs import read_judgements
from rals_cli.annotation.ratings import read_ratings
from rals_cli.annotation.summaries import Figures, describe_judgements, describe_ratings
from rals_cli.cli.options import INPUT_FILE, encoding_option, output_option
from rals_cli.cli.rows import write_rows
from rals_cli.formats.output import open_output


@click.command()
@click.argument("file", type=INPUT_FILE, default="-")
@click.option(
    "--scale",
    type=click.Choice(["1-5", "0-1"]),
    default="1-5",
    show_default=True,
    help="The scale of ratings that are written as numbers, from easiest to hardest.",
)
@click.option("--stats", is_flag=True, help="Write agreement and the data set's statistics instead.")
@click.option("--pairs", is_flag=True, help="FILE holds item, winner, loser: write its agreement and counts.")
@click.option("--json", "as_json", is_flag=True, help="Write the statistics as one JSON object.")
@output_option
@encoding_option
def aggregate(
    file: str, scale: str, stats: bool, pairs: bool, as_json: bool, output: str, encoding: str | None
) -> None:
    """Average people's ratings into a complexity file, and measure their agreement.

    FILE has the rows id, language, context, target, rating..., with the ratings of a word side by side or on
    rows of their own. A rating is a number, or very familiar, simple, neutral, difficult or very difficult.

    \b
      rals aggregate ratings.tsv > complexity.tsv
      rals aggregate ratings.tsv --stats
      rals aggregate pairs.tsv --pairs --json
    """
    if pairs:
        _write_figures(output, file, describe_judgements(read_judgements(Path(file), encoding)), as_json)
        return
    words = read_ratings(Path(file), scale, encoding)
    figures = describe_ratings(words)
    if stats or as_json:
        _write_figures(output, file, figures, as_json)
        return
    rows = (
        (
            word.id or str(number),
            word.language or "romanian",
            word.context,
            word.target,
            f"{word.complexity:.4f}",
        )
        for number, word in enumerate(words, 1)
    )
    write_rows(output, [file], rows)
    counts = f"{figures['ratings']} ratings of {figures['items']} items"
    click.echo(f"rals: {counts}; Krippendorff's alpha {_show(figures['alpha'])}", err=True)


def _write_figures(output: str, file: str, figures: Figures, as_json: bool) -> None:
    if not as_json:
        write_rows(output, [file], ((name, _show(value)) for name, value in figures.items()))
        return
    with open_output(output, [file]) as stream:
        stream.write(f"{json.dumps(figures)}\n".encode())


def _show(value: float | None) -> str:
    return "undefined" if value is None else str(round(value, 4))
