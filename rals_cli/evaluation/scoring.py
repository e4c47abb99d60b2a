"""Score runs against gold, with intervals, and compare them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rals_cli.errors import RalsError
from rals_cli.evaluation import bootstrap
from rals_cli.evaluation.items import Dataset, Task, essence, locate, sentence_digest
from rals_cli.evaluation.metrics.mae import mae
from rals_cli.evaluation.metrics.mse import mse
from rals_cli.evaluation.metrics.pearson import pearson
from rals_cli.evaluation.metrics.r2 import r2
from rals_cli.evaluation.metrics.spearman import spearman
from rals_cli.evaluation.metrics.weighted import Array, mean
from rals_cli.evaluation.protocols import score_item, without_target
from rals_cli.evaluation.runs import Run
from rals_cli.evaluation.signature import fingerprint, signature

COMPLEXITY_METRICS = {"pearson": pearson, "spearman": spearman, "mae": mae, "mse": mse, "r2": r2}


@dataclass(frozen=True, slots=True)
class Result:
    """What `rals score --json` prints. An undefined figure, such as r for constant answers, is None."""

    task: Task
    system: str
    metrics: dict[str, float | None]
    intervals: dict[str, tuple[float, float] | None]
    counts: dict[str, int]
    signature: str
    warnings: list[str]


@dataclass(frozen=True, slots=True)
class Difference:
    """The second run's figure less the first's."""

    difference: float | None
    interval: tuple[float, float] | None
    p: float | None


@dataclass(frozen=True, slots=True)
class Scorer:
    gold: Dataset
    task: Task
    protocol: str = "official"
    resamples: int = 1000

    def __post_init__(self) -> None:
        if self.task == "lcp":
            self.gold.ratings()
            return
        for row in self.gold.rows:
            if not row.substitutes:
                raise self.gold.fault(row, "the gold row has no substitutes; add some, or delete it")

    def score(self, run: Run) -> Result:
        rows = self._rows(run)
        measure = self._measure(run, rows)
        missed = sum(answer is None for answer in run.answers)
        return Result(
            self.task,
            run.name,
            {name: self._figure(value) for name, value in bootstrap.estimate(measure, len(rows)).items()},
            {name: _interval(values) for name, values in self._resample(measure, rows).items()},
            {
                "rows": len(self.gold.rows),
                "scored": len(self.gold.rows) - missed,
                "missed": missed,
                "unmatched": len(run.unmatched),
                "trained_on": run.trained_on,
            },
            self._signature(run),
            self._warnings(run),
        )

    def compare(self, first: Run, second: Run) -> dict[str, Difference]:
        """A paired test: both runs meet the same resamples."""
        rows = self._rows(first, second)
        measure_first, measure_second = self._measure(first, rows), self._measure(second, rows)

        def gap(weights: Array) -> dict[str, Array]:
            base = measure_first(weights)
            return {name: values - base[name] for name, values in measure_second(weights).items()}

        resampled = self._resample(gap, rows)
        return {
            name: Difference(
                round(observed, 4),
                _interval(resampled[name]),
                round(bootstrap.p_value(resampled[name], observed), 4),
            )
            if math.isfinite(observed)
            else Difference(None, None, None)
            for name, observed in bootstrap.estimate(gap, len(rows)).items()
        }

    def per_item(self, run: Run) -> list[dict[str, Any]]:
        results = []
        for index, (row, answer) in enumerate(zip(self.gold.rows, run.answers, strict=True)):
            result = {"system": run.name, "line": row.line, "id": row.id, "context": row.context}
            result |= {"target": row.target, "predicted": answer}
            if self.task == "ls":
                result |= {"gold": row.substitutes, "metrics": self._item_figures(run, index)}
            else:
                error = (
                    answer - row.complexity
                    if isinstance(answer, float) and row.complexity is not None
                    else None
                )
                result |= {"gold": row.complexity, "error": error}
            results.append(result)
        return results

    def _rows(self, *runs: Run) -> list[int]:
        """A missing list of substitutes scores 0. A missing complexity has no such value, and is left out."""
        rows = [
            index
            for index in range(len(self.gold.rows))
            if self.task == "ls" or all(run.answers[index] is not None for run in runs)
        ]
        if not rows:
            raise RalsError(
                f"{self.gold.path}: no row has an answer from every system; check the predictions"
            )
        return rows

    def _item_figures(self, run: Run, index: int) -> dict[str, float]:
        row, answer = self.gold.rows[index], run.answers[index]
        return score_item(
            row.target, row.substitutes, answer if isinstance(answer, Sequence) else (), self.protocol
        )

    def _measure(self, run: Run, rows: list[int]) -> bootstrap.Measure:
        if self.task == "lcp":
            gold = np.array(self.gold.ratings())[rows]
            predicted = np.array([run.answers[index] for index in rows], dtype=np.float64)
            return lambda weights: {
                name: metric(gold, predicted, weights) for name, metric in COMPLEXITY_METRICS.items()
            }
        figures = [self._item_figures(run, index) for index in rows]
        columns = {name: np.array([item[name] for item in figures]) for name in figures[0]}
        return lambda weights: {name: mean(column, weights) for name, column in columns.items()}

    def _resample(self, measure: bootstrap.Measure, rows: list[int]) -> dict[str, Array]:
        groups = [sentence_digest(self.gold.rows[index].context) for index in rows]
        return bootstrap.resample(measure, groups, self.resamples)

    def _figure(self, value: float) -> float | None:
        if not math.isfinite(value):
            return None
        # The shared tasks floor. The allowance keeps an exact .29, held as .28999…, from losing a digit.
        return math.floor(value * 10_000 + 1e-8) / 10_000 if self.task == "ls" else round(value, 4)

    def _signature(self, run: Run) -> str:
        gold = sorted(
            repr(
                (
                    essence(row.context),
                    essence(row.target),
                    row.complexity,
                    without_target(row.substitutes, ""),
                )
            )
            for row in self.gold.rows
        )
        return signature(
            {
                "task": self.task,
                "protocol": self.protocol,
                "system": run.name,
                "lexicon": "none",
                **run.details,
            }
            | {"gold": fingerprint("".join(gold).encode()), "resamples": self.resamples}
        )

    def _warnings(self, run: Run) -> list[str]:
        rows = self.gold.rows
        fate = "count as misses (the official scorer drops them)" if self.task == "ls" else "are left out"
        kinds = {
            f"gold rows have no prediction and {fate}": [
                row.line for row, answer in zip(rows, run.answers, strict=True) if answer is None
            ],
            "prediction rows match no gold row, or repeat one, and are ignored": run.unmatched,
            "gold rows have a target that is not in their context": [
                row.line
                for row in rows
                if row.target not in row.context and not locate(row.context, row.target)
            ],
            "gold rows have no substitute but the target, and count as misses": [
                row.line
                for row in rows
                if self.task == "ls" and not without_target(row.substitutes, row.target)
            ],
        }
        warnings = [f"{len(lines)} {kind}: {_list_lines(lines)}" for kind, lines in kinds.items() if lines]
        if run.trained_on:
            warnings.append(
                f"{run.name} was trained on the sentences of {run.trained_on} of these {len(rows)} rows, "
                "so its figures are too good"
            )
        return warnings


def _interval(values: Array) -> tuple[float, float] | None:
    bounds = bootstrap.interval(values)
    return bounds and (round(bounds[0], 4), round(bounds[1], 4))


def _list_lines(lines: Sequence[int]) -> str:
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:5]))}{' and more' * (len(lines) > 5)}"
