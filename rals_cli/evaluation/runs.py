"""A run is one answer for each gold row, from a system or from a file of predictions."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rals_cli.errors import RalsError
from rals_cli.evaluation.items import TASK_NAMES, Dataset, Row, Task, essence, sentence_digest
from rals_cli.evaluation.systems import Answer, System
from rals_cli.formats.spreadsheet import quote


@dataclass(frozen=True, slots=True)
class Run:
    name: str
    answers: Sequence[Answer]
    details: Mapping[str, str] = field(default_factory=dict)
    # How many of the rows come from sentences that the system was trained on.
    trained_on: int = 0
    # The lines of a predictions file that belong to no gold row.
    unmatched: Sequence[int] = ()


def run_system(name: str, system: System, dataset: Dataset) -> Run:
    seen = sum(sentence_digest(row.context) in system.trained_on for row in dataset.rows)
    return Run(name, system.predict(dataset.items()), system.details, seen)


def align(predictions: Dataset, gold: Dataset, task: Task) -> Run:
    """Pair rows by context and target, in any order. Repeats of one pair go by id, and then in turn."""
    if predictions.tasks and task not in predictions.tasks:
        raise RalsError(
            f"{predictions.path}: this has no {TASK_NAMES[task]} predictions; check the two files"
        )
    paired: dict[int, Row] = {}
    left = list(predictions.rows)
    for by_id in (True, False):
        waiting: defaultdict[tuple[str, ...], deque[Row]] = defaultdict(deque)
        for row in left:
            waiting[_key(row, by_id)].append(row)
        for index, row in enumerate(gold.rows):
            if index not in paired and (candidates := waiting[_key(row, by_id)]):
                paired[index] = candidates.popleft()
        left = [row for rows in waiting.values() for row in rows]
    if not paired:
        raise RalsError(
            f"{predictions.path}: no row has a context and target of {gold.path}; check the two files"
        )
    answers: list[Answer] = [None] * len(gold.rows)
    for index, row in paired.items():
        if task == "lcp" and row.complexity is None:
            raise predictions.fault(row, "the row has no complexity; add a number, or delete the row")
        answers[index] = row.complexity if task == "lcp" else row.substitutes
    return Run(predictions.path.name, answers, unmatched=sorted(row.line for row in left))


def _key(row: Row, by_id: bool) -> tuple[str, ...]:
    return row.id if by_id else "", essence(row.context), essence(row.target)


def prediction_lines(dataset: Dataset, answers: Sequence[Answer], task: Task) -> Iterator[str]:
    """MLSP's layout for complexity, and TSAR's and MLSP's for substitution."""
    for number, (row, answer) in enumerate(zip(dataset.rows, answers, strict=True), 1):
        cells = [row.context, row.target]
        if task == "lcp":
            cells = [row.id or str(number), row.language or "romanian", *cells]
        if isinstance(answer, Sequence):
            cells += answer
        elif answer is not None:
            cells.append(f"{answer:.4f}")
        yield "\t".join(map(quote, cells)) + "\n"
