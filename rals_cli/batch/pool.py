"""What a run needs from its workers, wherever they are."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, Protocol, TypeVar

Task = TypeVar("Task")
Answer = TypeVar("Answer")

# Enough to keep a large cluster busy, and few enough that a million files cost the scheduler no memory.
_SUBMITTED_AT_ONCE = 2000
_CHECK_SECONDS = 2


class WorkerDied(Exception):
    """Each worker that took a task died before it finished."""


class Pool(Protocol):
    def submit(self, call: Callable[..., Any], *arguments: Any) -> Future[Any]: ...

    def check(self) -> None:
        """Raise `RalsError` if waiting longer would be in vain."""

    def close(self) -> None: ...


def as_finished(
    pool: Pool, call: Callable[[Task], Answer], tasks: Iterable[Task]
) -> Iterator[tuple[Task, Future[Answer]]]:
    """Each task with its finished future."""
    waiting = iter(tasks)
    running: dict[Future[Answer], Task] = {}
    finished: SimpleQueue[Future[Answer]] = SimpleQueue()
    while True:
        for task in islice(waiting, _SUBMITTED_AT_ONCE - len(running)):
            future = pool.submit(call, task)
            running[future] = task
            future.add_done_callback(finished.put)
        if not running:
            return
        try:
            future = finished.get(timeout=_CHECK_SECONDS)
        except Empty:
            pool.check()
        else:
            yield running.pop(future), future
