"""The rows of a shared-task file: a target in its context, and what people or a system said about it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rals_cli.complexity.target import Item as Item
from rals_cli.complexity.target import sentence_digest as sentence_digest
from rals_cli.errors import RalsError
from rals_cli.spelling import fold, strip_diacritics

# Lexical complexity prediction, and lexical simplification.
Task = Literal["lcp", "ls"]
TASK_NAMES: dict[Task, str] = {"lcp": "complexity", "ls": "substitution"}


def essence(text: str) -> str:
    """`text` less what saving and quoting change: spacing, double quotes and the kind of diacritics."""
    return "".join(fold(text).text.replace('"', "").split())


def locate(context: str, target: str) -> tuple[int, int] | None:
    """The offsets of `target`: its first use as a whole word, or failing that inside a longer one.

    Letter case and diacritics are ignored only where the exact spelling is absent.

    >>> locate("Cartea de pe cartier e o carte.", "carte")
    (25, 30)
    """
    folded = fold(context)
    pattern = r"\s+".join(map(re.escape, fold(target).text.split()))
    if not pattern:
        return None
    for bounds in (r"(?<![\w-]){}(?![\w-])", r"(?<!\w){}(?!\w)", "{}"):
        exact = bounds.format(pattern)
        match = re.search(exact, folded.text) or re.search(
            strip_diacritics(exact), strip_diacritics(folded.text), re.IGNORECASE
        )
        if match:
            return folded.original_start(match.start()), folded.original_end(match.end())
    return None


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    context: str
    target: str
    id: str = ""
    language: str = ""
    complexity: float | None = None
    substitutes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Dataset:
    path: Path
    rows: tuple[Row, ...]

    @property
    def tasks(self) -> list[Task]:
        """The tasks that the file has answers for. MLSP's files may have both."""
        answered: dict[Task, bool] = {
            "lcp": any(row.complexity is not None for row in self.rows),
            "ls": any(row.substitutes for row in self.rows),
        }
        return [task for task, present in answered.items() if present]

    def items(self) -> list[Item]:
        items = []
        for row in self.rows:
            span = locate(row.context, row.target)
            if span is None:
                raise self.fault(
                    row, f"the target {row.target[:40]!r} is not in its context; correct one of them"
                )
            items.append(Item(row.context, *span))
        return items

    def ratings(self) -> list[float]:
        """Each row's complexity, which as a person's rating must lie from 0 to 1."""
        ratings = []
        for row in self.rows:
            if row.complexity is None:
                raise self.fault(row, "the row has no complexity; add a rating from 0 to 1")
            if not 0 <= row.complexity <= 1:
                raise self.fault(
                    row, f"the complexity {row.complexity:g} is off the scale; rescale to 0 to 1"
                )
            ratings.append(row.complexity)
        return ratings

    def fault(self, row: Row, message: str) -> RalsError:
        return RalsError(f"{self.path}:{row.line}: {message}")
