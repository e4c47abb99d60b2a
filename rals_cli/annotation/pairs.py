"""Pairwise judgements: the pairs to put to people, their answers, and the gold file that these give.

An item is a row of a substitution file, and is named by its id or, without one, by its number from 1.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from pathlib import Path
from random import Random
from typing import NamedTuple

from rals_cli.annotation.sheets import read_sheet
from rals_cli.errors import RalsError
from rals_cli.evaluation.items import Dataset, Item, Row
from rals_cli.spelling import fold, match_case

COLUMNS = ("item", "winner", "loser")
# The pairs of an item grow with the square of this.
MAX_CANDIDATES = 100


class Judgement(NamedTuple):
    """One person found `winner` simpler than `loser` in the sentence that `item` names."""

    item: str
    winner: str
    loser: str


def read_judgements(path: Path, encoding: str | None = None) -> list[Judgement]:
    """Rows of `item, winner, loser`. Under a header they may stand in any order, among other columns."""
    sheet = read_sheet(path, encoding, COLUMNS)
    names = sheet.header or list(COLUMNS)
    if missing := [name for name in COLUMNS if name not in names]:
        raise RalsError(f"{sheet.name}: no column is named {missing[0]}; name them item, winner and loser")
    judgements = []
    for row in sheet.rows:
        cells = dict(zip(names, row.cells, strict=False))
        judgement = Judgement(*(_tidy(cells.get(name, "")) for name in COLUMNS))
        if not all(judgement) or len(row.cells) > len(names):
            raise sheet.fault(row, "expected the cells item, winner and loser; other columns need a header")
        if judgement.winner == judgement.loser:
            raise sheet.fault(
                row, f"{judgement.winner[:40]!r} is both winner and loser; correct or delete the row"
            )
        judgements.append(judgement)
    return judgements


def choices_by_pair(judgements: Iterable[Judgement]) -> list[list[float]]:
    """For each pair, what each of its judges chose: 0 for the word that sorts first, and 1 for the other."""
    choices: defaultdict[tuple[str, ...], list[float]] = defaultdict(list)
    for item, winner, loser in judgements:
        choices[item, *sorted((winner, loser))].append(float(winner > loser))
    return list(choices.values())


def pairs_to_judge(dataset: Dataset, seed: int) -> Iterator[tuple[str, ...]]:
    """`item, word, word, sentence, sentence` for every two candidates of an item, the target among them."""
    random = Random(seed)
    for (name, row), item in zip(_named_rows(dataset).items(), dataset.items(), strict=True):
        for pair in combinations(_candidates(dataset, row), 2):
            # Judges favour a side, and candidates often come already ordered.
            words = random.sample(pair, 2)
            yield name, *words, *(_sentence_with(word, item) for word in words)


def gold_rows(dataset: Dataset, ranked: Mapping[str, Mapping[str, float]]) -> list[tuple[str, ...]]:
    """`context, target, candidates…` from simplest to hardest, for each item that was judged."""
    rows = _named_rows(dataset)
    for name, scores in ranked.items():
        if name not in rows:
            raise RalsError(
                f"{dataset.path}: no row is the judged item {name[:40]!r}; use the ids, or numbers from 1"
            )
        listed = _candidates(dataset, rows[name])
        if rows[name].substitutes and (stray := next((word for word in scores if word not in listed), None)):
            raise dataset.fault(
                rows[name], f"{stray[:40]!r} was judged but is no candidate here; add or correct it"
            )
    return [(row.context, row.target, *ranked[name]) for name, row in rows.items() if name in ranked]


def _named_rows(dataset: Dataset) -> dict[str, Row]:
    rows: dict[str, Row] = {}
    for number, row in enumerate(dataset.rows, 1):
        if rows.setdefault(_tidy(row.id) or str(number), row) is not row:
            raise dataset.fault(row, "an earlier row has the same id; give each row its own")
    return rows


def _candidates(dataset: Dataset, row: Row) -> list[str]:
    candidates = list(dict.fromkeys(map(_tidy, (row.target, *row.substitutes))))
    if len(candidates) > MAX_CANDIDATES:
        raise dataset.fault(row, f"the row has over {MAX_CANDIDATES} candidates; keep the best")
    return candidates


def _sentence_with(word: str, item: Item) -> str:
    return item.context[: item.start] + match_case(word, item.target) + item.context[item.end :]


def _tidy(cell: str) -> str:
    """One spelling, so that judges with different keyboards vote for the same word."""
    return " ".join(fold(cell).text.split())
