"""Work on batches in several processes, and give the outcomes back in order.

Each worker has a pipe of its own, so its death is an end of file. In the standard library's pools the workers
share one, and a worker that is killed while it writes there leaves the pool waiting for ever.
"""

import multiprocessing
import signal
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import Queue, SimpleQueue
from typing import Any, NamedTuple, Self

from rals_cli.errors import RalsError
from rals_cli.formats.units import Outcome
from rals_cli.stream.work import Batch, Simplifies, work

# How far reading may run ahead of writing, which bounds the memory.
_BATCHES_PER_WORKER = 4


class _Worker(NamedTuple):
    process: BaseProcess
    pipe: Connection

    def ask(self, batch: Batch | None) -> Any:
        """The worker's answer to `batch`, or with None to being started."""
        try:
            if batch is not None:
                self.pipe.send(batch)
            answer = self.pipe.recv()
        except (EOFError, OSError):
            self.process.join(5)
            code = self.process.exitcode or 0
            how = f"was killed by signal {-code}" if code < 0 else f"ended with status {code}"
            raise RalsError(f"a worker process {how}; if memory ran out, use fewer --jobs") from None
        if isinstance(answer, Exception):
            raise answer
        return answer


class Workers:
    """`jobs` processes, each with the simplifier that `load` returns. `load` must be picklable."""

    def __init__(self, load: Callable[[], Simplifies], jobs: int) -> None:
        self._load = load
        self._jobs = jobs
        self._workers: list[_Worker] = []
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        self._threads = ThreadPoolExecutor(jobs)

    def __enter__(self) -> Self:
        # A fork would carry LMDB handles and other threads' locks along.
        context = multiprocessing.get_context("spawn")
        try:
            for _ in range(self._jobs):
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(self._load, theirs), daemon=True)
                with _deaf_to_interrupts(), theirs:
                    process.start()
                self._workers.append(_Worker(process, ours))
            for worker in self._workers:
                worker.ask(None)
                self._idle.put(worker)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.process.kill()
        self._threads.shutdown()
        for worker in self._workers:
            worker.process.join()
            worker.pipe.close()

    def map(self, batches: Iterable[Batch]) -> Iterator[tuple[Batch, Callable[[], list[Outcome]]]]:
        """Each batch, with a call that waits for its outcomes."""
        started: Queue[tuple[Batch, Future[list[Outcome]]] | Exception | None] = Queue(
            _BATCHES_PER_WORKER * self._jobs
        )

        def read() -> None:
            try:
                for batch in batches:
                    started.put((batch, self._threads.submit(self._work, batch)))
                started.put(None)
            except Exception as error:
                started.put(error)

        # Reading has a thread of its own, so that waiting for input never holds an answer back.
        threading.Thread(target=read, daemon=True).start()
        while item := started.get():
            if isinstance(item, Exception):
                raise item
            yield item[0], item[1].result

    def _work(self, batch: Batch) -> list[Outcome]:
        worker = self._idle.get()
        try:
            outcomes: list[Outcome] = worker.ask(batch)
            return outcomes
        finally:
            self._idle.put(worker)


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Ctrl-C reaches the whole process group. A worker that is started in here leaves it to us."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _serve(load: Callable[[], Simplifies], pipe: Connection) -> None:
    # The pipe closes if the main process is killed.
    with suppress(EOFError, OSError):
        simplifier = _attempt(load)
        pipe.send(simplifier if isinstance(simplifier, Exception) else None)
        while True:
            pipe.send(_attempt(work, simplifier, pipe.recv()))


def _attempt(call: Callable[..., Any], *arguments: object) -> Any:
    try:
        return call(*arguments)
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return error
