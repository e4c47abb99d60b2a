"""Workers on this machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection, wait
from typing import Any

from rals_cli.batch.pool import WorkerDied

_ATTEMPTS = 2


class LocalPool:
    """Each process is an executor of its own, since one death breaks all the work that an executor holds."""

    def __init__(self, jobs: int, prepare: Callable[[], object] = tuple) -> None:
        self._prepare = prepare
        self._threads = ThreadPoolExecutor(jobs)
        self._own = threading.local()
        # A fork would carry LMDB handles along.
        self._context = multiprocessing.get_context("spawn")
        # Nothing is sent on this pipe. Workers end when it closes, which it also does if we are killed.
        self._lifeline, self._our_end = self._context.Pipe(duplex=False)

    def submit(self, call: Callable[..., Any], *arguments: Any) -> Future[Any]:
        return self._threads.submit(self._in_process, call, *arguments)

    def check(self) -> None:
        """Dead workers are replaced, so there is always someone to wait for."""

    def close(self) -> None:
        self._our_end.close()
        self._threads.shutdown(cancel_futures=True)

    def _in_process(self, call: Callable[..., Any], *arguments: Any) -> Any:
        for _ in range(_ATTEMPTS):
            if self._our_end.closed:
                break
            if not hasattr(self._own, "executor"):
                self._own.executor = ProcessPoolExecutor(
                    1, self._context, _start, (self._lifeline, self._prepare)
                )
            try:
                return self._own.executor.submit(call, *arguments).result()
            except BrokenProcessPool:
                del self._own.executor
        raise WorkerDied


def _start(lifeline: Connection, prepare: Callable[[], object]) -> None:
    def end_with_the_run() -> None:
        wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_run, daemon=True).start()
    prepare()
