"""Substitution on RoLS, beside the paper:  python -m bench.substitution [LEXICON]

The ranker is refitted in each of five folds grouped by sentence. With no LEXICON, the stand-in dump is
compiled into a temporary folder.
"""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from rals_cli.evaluation.dexflex import DexFlex
from rals_cli.evaluation.folds import grouped_folds
from rals_cli.evaluation.protocols import score_item
from rals_cli.evaluation.readers import read_dataset
from rals_cli.settings import Settings
from rals_cli.substitutes.ranker import rank
from training.corpus import SHARED
from training.substitution import ROLS, Example, fit_ranker, read_examples

FOLDS = 5
HEADER = "| RoLS, protocol `rals` | MAP@1 | MAP@3 / 5 / 10 | Potential@3 / 5 / 10 | ACC@1 / 2 / 3 |"
BEST_IN_PAPER = (0.41, 0.31, 0.30, 0.33, 0.60, 0.67, 0.70, 0.22, 0.26, 0.28)


def cross_validate(examples: Sequence[Example]) -> list[list[str]]:
    """Each row's substitutes, from a ranker that saw no row of its sentence."""
    answers: list[list[str]] = [[] for _ in examples]
    for train, test in grouped_folds([example.row.context for example in examples], FOLDS):
        weights = fit_ranker([examples[index] for index in train])
        for index in test:
            answers[index] = rank(examples[index].proposal, weights)
    return answers


def score(answers: Sequence[Sequence[str]]) -> list[float]:
    rows = zip(read_dataset(ROLS).rows, answers, strict=True)
    scores = [score_item(row.target, row.substitutes, answer, "rals") for row, answer in rows]
    return [mean(each[metric] for each in scores) for metric in scores[0]]


def show(name: str, figures: Sequence[float], digits: int = 3) -> None:
    cells = [f"{figure:.{digits}f}".removeprefix("0") for figure in figures]
    groups = (" / ".join(group) for group in (cells[:1], cells[1:4], cells[4:7], cells[7:]))
    print(f"| {name} | {' | '.join(groups)} |", flush=True)


def show_table(lexicon: str) -> None:
    print(HEADER + "\n|---|---|---|---|---|")
    show("best in the paper", BEST_IN_PAPER, digits=2)
    for name, choice, table_pairs, listed in (
        ("default, stand-in lexicon", lexicon, True, True),
        ("without the core table's pairs", lexicon, False, True),
        ("without those or the list of substitutes", lexicon, False, False),
        ("default, core lexicon alone", "core", True, True),
    ):
        show(name, score(cross_validate(read_examples(choice, table_pairs, listed))))
    dexflex = DexFlex(Settings(lexicon=lexicon))
    show("`dexflex`, stand-in lexicon", score(dexflex.suggest(read_dataset(ROLS).items())))


def main(lexicon: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        if lexicon is None:
            builder = Path(sys.executable).with_name("dex-builder")
            dump = SHARED / "dexonline" / "dex-database.sql.gz"
            subprocess.run([builder, dump, "-o", folder], check=True, capture_output=True)
        show_table(lexicon or folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
