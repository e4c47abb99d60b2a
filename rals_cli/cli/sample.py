"""`rals sample`: choose the sentences and the targets to put to raters."""

from collections.abc import Iterable
from pathlib import Path
from random import Random

import click

from rals_cli.annotation.sentences import choose_targets, find_uses, of_typical_length, read_sentences
from rals_cli.cli.options import Share, encoding_option, files_argument, output_option
from rals_cli.cli.rows import seed_option, write_rows
from rals_cli.errors import RalsError
from rals_cli.evaluation.systems import ROMANIAN_BERT

_MIN_SENTENCES = 5


@click.command()
@files_argument
@click.option(
    "-w",
    "--word",
    "forms",
    metavar="WORD",
    multiple=True,
    help="Sample this word's sentences. Repeat for its forms.",
)
@click.option("--targets", is_flag=True, help="Choose targets in every sentence.")
@click.option(
    "--per-sentence",
    metavar="N",
    type=click.IntRange(1),
    default=5,
    show_default=True,
    help="With --targets, the most words to take.",
)
@click.option(
    "--share",
    metavar="X",
    type=Share(),
    default=0.15,
    show_default=True,
    help="How much of each cluster to take.",
)
@click.option(
    "--limit",
    metavar="N",
    type=click.IntRange(_MIN_SENTENCES, 20_000),
    default=1000,
    show_default=True,
    help="Cluster at most N sentences, drawn at random.",
)
@click.option(
    "--model",
    metavar="NAME",
    default=ROMANIAN_BERT,
    show_default=True,
    help="The encoder: a name or a folder.",
)
@click.option(
    "--plot",
    metavar="FILE",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Draw the clusters in FILE (.png, .svg or .pdf).",
)
@seed_option
@output_option
@encoding_option
def sample(
    files: tuple[str, ...],
    forms: tuple[str, ...],
    targets: bool,
    per_sentence: int,
    share: float,
    limit: int,
    model: str,
    plot: Path | None,
    seed: int,
    output: str,
    encoding: str | None,
) -> None:
    """Choose what to put to raters, as rows of id, language, context, target.

    With --word, sentences that cover the word's uses. With --targets, words of high and low frequency.

    \b
      rals sample --word termen --plot termen.png corpus/*.txt
      rals sample --targets story.txt
    """
    if bool(forms) == targets or not all(form.strip() for form in forms):
        raise click.UsageError("Give either --word WORD or --targets.")
    if plot and (targets or plot.suffix.lower() not in (".png", ".svg", ".pdf")):
        raise click.UsageError("--plot goes with --word, and needs a name in .png, .svg or .pdf.")
    files = files or ("-",)
    sentences = read_sentences(files, encoding)
    if targets:
        _write(
            output, files, ((text, word) for text in sentences for word in choose_targets(text, per_sentence))
        )
        return
    found = find_uses(forms, sentences)
    uses = of_typical_length(found)
    if len(uses) < _MIN_SENTENCES:
        raise RalsError(
            f"{forms[0]!r} is in {len(uses)} sentences of typical length, but it takes {_MIN_SENTENCES}; "
            "add text, or the word's other forms with more --word options"
        )
    uses = Random(seed).sample(uses, limit) if len(uses) > limit else uses

    from rals_cli.annotation import clusters
    from rals_cli.evaluation.pretrained import embed_targets

    clustering = clusters.cluster(embed_targets(model, uses), seed)
    chosen = clusters.choose(clustering, share)
    _write(output, files, ((uses[index].context, uses[index].target) for index in chosen))
    summary = f"{clustering.clusters} clusters, silhouette {clustering.silhouette:.2f}"
    click.echo(
        f"rals: found {len(found)} sentences, clustered {len(uses)}, chose {len(chosen)}; {summary}", err=True
    )
    if plot:
        clusters.plot(clustering, chosen, f"{forms[0]}: {summary}", plot)


def _write(output: str, files: Iterable[str], pairs: Iterable[tuple[str, str]]) -> None:
    write_rows(output, files, ((str(number), "romanian", *pair) for number, pair in enumerate(pairs, 1)))
