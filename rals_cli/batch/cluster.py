"""Workers of a Dask scheduler. It gives a dead worker's tasks to the others."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from rals_cli.batch.pool import WorkerDied
from rals_cli.errors import RalsError
from rals_cli.extras import needs_extra

with needs_extra("dask"):
    import distributed
    from distributed.comm.core import CommClosedError

# How long to wait for a worker, when the scheduler has none.
PATIENCE_SECONDS = 60
_RESUME = "then run the command again to go on from here"


class DaskPool:
    def __init__(self, address: str) -> None:
        self._address = address
        try:
            self._client: Any = distributed.Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise RalsError(
                f"{address}: no Dask scheduler answers ({error}); start one, or check the address"
            ) from None
        self._last_busy = time.monotonic()

    def submit(self, call: Callable[..., Any], *arguments: Any) -> Future[Any]:
        answer: Future[Any] = Future()

        def settle(finished: Any) -> None:
            self._last_busy = time.monotonic()
            try:
                answer.set_result(finished.result())
            except distributed.KilledWorker:
                answer.set_exception(WorkerDied())
            except (distributed.CancelledError, CommClosedError):
                answer.set_exception(self._lost())
            except Exception as error:
                answer.set_exception(error)

        self._client.submit(call, *arguments, pure=False).add_done_callback(settle)
        return answer

    def check(self) -> None:
        try:
            if self._client.status == "running" and self._client.nthreads():
                self._last_busy = time.monotonic()
        except OSError:
            raise self._lost() from None
        if time.monotonic() - self._last_busy > PATIENCE_SECONDS:
            raise RalsError(f"{self._address}: no worker for {PATIENCE_SECONDS} s; start some, {_RESUME}")

    def close(self) -> None:
        self._client.close()

    def _lost(self) -> RalsError:
        return RalsError(f"{self._address}: the Dask scheduler has gone; start it, {_RESUME}")
