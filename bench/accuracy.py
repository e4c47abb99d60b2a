"""Regenerate the accuracy tables of the docs. Needs ../shared, the `train` extra and ro_core_news_md.

python -m bench.accuracy [complexity] [ridge] [substitution] [--lexicon DIR]
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

import click
import numpy as np

from bench import substitution
from bench.tables import figure, print_table
from rals_cli.complexity.accurate import AccurateModel
from rals_cli.evaluation import ridge
from rals_cli.evaluation.folds import grouped_folds
from rals_cli.evaluation.items import Dataset
from rals_cli.evaluation.readers import read_dataset
from rals_cli.evaluation.runs import Run
from rals_cli.evaluation.scoring import Result, Scorer
from training.complexity import SETS, Plan, Ratings, Trainer
from training.corpus import SHARED

FOLDS = 10
# Pearson r of the paper's ridge: for each training set, on each test set.
PAPER = {"HT": (0.56, 0.54, 0.52), "WT": (0.50, 0.68, 0.60), "RoLCP": (0.54, 0.61, 0.71)}


def read_sets() -> dict[str, Dataset]:
    return {name: read_dataset(SHARED / "rals" / file) for name, file in SETS.items()}


def score(gold: Dataset, answers: Sequence[float], kept: Sequence[bool] | None = None) -> Result:
    kept = kept or [True] * len(answers)
    gold = replace(gold, rows=tuple(compress(gold.rows, kept)))
    return Scorer(gold, "lcp").score(Run("", list(compress(answers, kept))))


def pearson_with_interval(result: Result) -> str:
    low, high = result.intervals["pearson"] or (None, None)
    return f"{figure(result.metrics['pearson'], 3)} [{figure(low)}, {figure(high)}]"


def cross_validate(trainer: Trainer) -> tuple[dict[str, list[float]], list[bool]]:
    """Each system's answer for each row from a model that has not seen the row's sentence.

    Also whether that model had no rating of the row's lemma. The three sets share their folds, so a sentence
    that is in two of them is held out of both.
    """
    items = trainer.gold.items
    lemmas = [trainer.words.lemmas[word] for word in trainer.words.find(items)]
    folds = list(grouped_folds([item.context for item in items], FOLDS))
    plans = [Plan(np.array(train), accurate) for train, _ in folds for accurate in (False, True)]
    models = trainer.train(plans)
    answers = {"default": [0.0] * len(items), "accurate": [0.0] * len(items)}
    is_new = [False] * len(items)
    for (train, test), default, base in zip(folds, models[::2], models[1::2], strict=True):
        embedded = [view[test] for view in trainer.embedded]
        scores = AccurateModel(base).rate([items[row] for row in test], embedded)
        rated = {lemmas[row] for row in train}
        for row, score in zip(test, scores, strict=True):
            answers["default"][row], answers["accurate"][row] = default.rate(items[row]), score
            is_new[row] = lemmas[row] not in rated
    return answers, is_new


def complexity_rows(trainer: Trainer) -> Iterator[list[str]]:
    answers, is_new = cross_validate(trainer)
    sets = [(gold, trainer.gold.panels == panel) for panel, gold in enumerate(read_sets().values())]
    yield ["the paper's ridge: r", *(figure(row[place]) for place, row in enumerate(PAPER.values()))]
    for system, scores in answers.items():
        whole, new = [], []
        for gold, members in sets:
            own = list(compress(scores, members))
            whole.append(score(gold, own))
            new.append(score(gold, own, list(compress(is_new, members))))
        yield [f"`{system}`: r", *map(pearson_with_interval, whole)]
        yield [f"`{system}`: r on new lemmas", *map(pearson_with_interval, new)]
        yield [f"`{system}`: MAE", *(figure(result.metrics["mae"], 3) for result in whole)]
    yield [
        "rows (with a new lemma)",
        *(f"{len(gold.rows):,} ({sum(compress(is_new, members))})" for gold, members in sets),
    ]


def ridge_rows(pipeline_name: str) -> Iterator[list[str]]:
    """Folds on the diagonal, and elsewhere one fit to the whole training set, as in the paper."""
    sets = read_sets()
    pipeline = ridge.load_pipeline(pipeline_name)
    features = {name: ridge.describe(pipeline, gold.items()) for name, gold in sets.items()}
    for source, gold in sets.items():
        rows, ratings = features[source], gold.ratings()
        whole = ridge.fit(rows, ratings)
        answers = {name: ridge.predict(whole, features[name]) for name in sets}
        for train, test in grouped_folds([row.context for row in gold.rows], FOLDS):
            weights = ridge.fit([rows[row] for row in train], [ratings[row] for row in train])
            for row in test:
                [answers[source][row]] = ridge.predict(weights, [rows[row]])
        ours = [figure(score(sets[name], answers[name]).metrics["pearson"]) for name in sets]
        yield [source, *(f"{r} ({figure(paper)})" for r, paper in zip(ours, PAPER[source], strict=True))]


@click.command()
@click.argument("tables", nargs=-1, type=click.Choice(["complexity", "ridge", "substitution"]))
@click.option("--lexicon", metavar="DIR", help="For substitution.  [default: compile the stand-in dump]")
def main(tables: tuple[str, ...], lexicon: str | None) -> None:
    """Print the named tables, or all three."""
    if not tables or "complexity" in tables:
        print_table(["Cross-validation", *SETS], complexity_rows(Trainer(Ratings.read(list(SETS.values())))))
    if not tables or "ridge" in tables:
        for name in (ridge.PIPELINE, ridge.BUILT_IN):
            print_table([f"`ridge` with {name} (paper), train \\ test", *SETS], ridge_rows(name))
    if not tables or "substitution" in tables:
        substitution.main(lexicon)


if __name__ == "__main__":
    main()
