import os
from contextlib import closing
from functools import partial
from operator import call

from rals_cli.batch.local import LocalPool
from rals_cli.batch.pool import WorkerDied, as_finished


def test_a_task_that_kills_its_workers_costs_no_other():
    deadly = partial(os._exit, 1)
    tasks = [partial(abs, 1), deadly, *(partial(abs, number) for number in range(2, 6))]
    with closing(LocalPool(2)) as pool:
        futures = dict(as_finished(pool, call, tasks))
    assert isinstance(futures.pop(deadly).exception(), WorkerDied)
    assert sorted(future.result() for future in futures.values()) == [1, 2, 3, 4, 5]


def test_a_worker_that_is_killed_once_is_replaced_and_its_task_redone(tmp_path):
    kill_once = partial(os.system, f"mkdir '{tmp_path}/once' 2>/dev/null && kill -9 $PPID; exit 0")
    with closing(LocalPool(1)) as pool:
        first = pool.submit(os.getpid).result()
        assert pool.submit(kill_once).result() == 0
        assert pool.submit(os.getpid).result() != first
