"""`rals rank`: from pairwise judgements to scores, or to a gold file."""

from pathlib import Path

import click

from rals_cli.annotation.pairs import gold_rows, pairs_to_judge, read_judgements
from rals_cli.cli.options import INPUT_FILE, encoding_option, output_option
from rals_cli.cli.rows import seed_option, write_rows
from rals_cli.evaluation.readers import read_dataset


@click.command()
@click.argument("file", type=INPUT_FILE, default="-")
@click.option(
    "--gold",
    "items",
    metavar="ITEMS",
    type=INPUT_FILE,
    help="Write the rows of ITEMS with their candidates from simplest to hardest, for `rals score`.",
)
@click.option(
    "--list-pairs",
    is_flag=True,
    help="FILE holds context, target, candidates: write the pairs of sentences to be judged.",
)
@seed_option
@output_option
@encoding_option
def rank(
    file: str, items: str | None, list_pairs: bool, seed: int, output: str, encoding: str | None
) -> None:
    """Order candidates by simplicity, with a Bradley-Terry model.

    FILE has one row for each judgement: item, winner, loser. The winner is the simpler word. The output has
    the rows item, candidate, score, with the simplest first.

    \b
      rals rank --list-pairs items.tsv > to-judge.tsv
      rals rank pairs.tsv
      rals rank pairs.tsv --gold items.tsv > gold.tsv
    """
    if list_pairs and items:
        raise click.UsageError("Give --list-pairs before the judging and --gold after it, not both.")
    if list_pairs:
        write_rows(output, [file], list(pairs_to_judge(read_dataset(Path(file), encoding), seed)))
        return
    judgements = read_judgements(Path(file), encoding)

    from rals_cli.annotation.bradley_terry import DECIMALS, estimate_scores

    ranked = estimate_scores(judgements)
    if not items:
        scores = ((item, word, score) for item in ranked for word, score in ranked[item].items())
        write_rows(output, [file], ((item, word, f"{score:.{DECIMALS}f}") for item, word, score in scores))
        return
    dataset = read_dataset(Path(items), encoding)
    write_rows(output, [file, items], gold_rows(dataset, ranked))
    if unjudged := len(dataset.rows) - len(ranked):
        click.echo(
            f"rals: warning: left out {unjudged} of {len(dataset.rows)} items that nobody judged", err=True
        )
