"""A progress bar on stderr, shown only on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn


class Steps:
    """One line for each step of a build."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def start(self, name: str, total: int | None = None) -> None:
        self.finish()
        self._progress.add_task(name, total=total)

    def advance(self, count: int) -> None:
        self._progress.advance(self._progress.task_ids[-1], count)

    def finish(self) -> None:
        for task in self._progress.task_ids[-1:]:
            self._progress.update(task, total=1, completed=1)


@contextmanager
def show_steps(quiet: bool) -> Iterator[Steps]:
    columns = TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    hidden = quiet or not sys.stderr.isatty()
    with Progress(*columns, console=Console(stderr=True, quiet=hidden), disable=hidden) as progress:
        steps = Steps(progress)
        yield steps
        steps.finish()
