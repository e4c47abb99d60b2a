"""`rals train`: a complexity model for your own readers."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from rals_cli.cli.options import INPUT_FILE, encoding_option
from rals_cli.complexity.model import READERS_FORMAT, ComplexityModel
from rals_cli.errors import RalsError
from rals_cli.evaluation.folds import grouped_folds
from rals_cli.evaluation.items import sentence_digest
from rals_cli.evaluation.readers import read_dataset
from rals_cli.evaluation.runs import Run
from rals_cli.formats.output import open_output

MIN_SENTENCES = 10
MAX_ROWS = 200_000


@click.command()
@click.argument("ratings_file", metavar="RATINGS", type=INPUT_FILE)
@click.option(
    "-o",
    "--output",
    metavar="MODEL",
    type=click.Path(dir_okay=False, readable=False),
    required=True,
    help="Where to write the model.",
)
@click.option(
    "--folds",
    metavar="N",
    type=click.IntRange(2, 100),
    default=10,
    show_default=True,
    help="Cross-validation folds, grouped by sentence.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the cross-validation as one JSON object.")
@encoding_option
def train(ratings_file: str, output: str, folds: int, as_json: bool, encoding: str | None) -> None:
    """Fit a complexity model to RATINGS: rows of context, target and a complexity from 0 to 1.

    Prints how the shipped model and yours do on sentences that yours has not seen.

    \b
      rals train ratings.tsv -o school.json
      rals --complexity-model school.json lesson.txt
    """
    if output == "-":
        raise click.UsageError("The model needs a file name, since the report goes to standard output.")
    dataset = read_dataset(Path(ratings_file), encoding)
    if len(dataset.rows) > MAX_ROWS:
        raise RalsError(
            f"{dataset.path}: over {MAX_ROWS:,} rows; average each target's ratings with `rals aggregate`"
        )
    ratings, items = dataset.ratings(), dataset.items()
    sentences = [sentence_digest(item.context) for item in items]
    if (distinct := len(set(sentences))) < MIN_SENTENCES:
        raise RalsError(
            f"{dataset.path}: only {distinct} different sentences; rate words in {MIN_SENTENCES} or more"
        )

    from rals_cli.complexity.fitting import ReaderFit
    from rals_cli.evaluation.report import render
    from rals_cli.evaluation.scoring import Scorer

    base = ComplexityModel.load()
    with open_output(output, [ratings_file]) as stream:
        fit = ReaderFit(base, items, ratings)
        readers = fit.model().readers
        assert readers is not None
        stream.write(readers.encode(READERS_FORMAT))

    seen = sum(map(base.weights.trained_on.__contains__, sentences))
    shipped = Run("default", [base.rate(item) for item in items], trained_on=seen)
    held_out = fit.cross_validate(grouped_folds([item.context for item in items], folds))
    yours = Run("yours", held_out, {"folds": str(min(folds, distinct))}, seen)
    scorer = Scorer(dataset, "lcp")
    results, differences = [scorer.score(shipped), scorer.score(yours)], scorer.compare(shipped, yours)
    if seen:
        click.echo(
            f"rals: warning: the shipped model, on which yours builds, was trained on {seen} of these rows, "
            "so the figures of both are too good",
            err=True,
        )
    if as_json:
        gaps = {name: asdict(difference) for name, difference in differences.items()}
        click.echo(json.dumps(asdict(results[1]) | {"shipped": asdict(results[0]), "differences": gaps}))
    else:
        click.echo(render(results, differences))
