import json
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from importlib.util import find_spec
from pathlib import Path

import pytest

from rals_cli.batch.pool import as_finished
from rals_cli.errors import RalsError

pytestmark = [
    pytest.mark.extras,
    pytest.mark.skipif(not find_spec("distributed"), reason="needs the dask extra"),
]


class Cluster(ExitStack):
    """A real scheduler on loopback. Its processes work in a folder of their own, as on other machines."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        contact = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", contact)
        while not (contact.exists() and contact.read_text().rstrip().endswith("}")):
            assert self.scheduler.poll() is None
            time.sleep(0.1)
        self.address = json.loads(contact.read_text())["address"]

    def add_worker(self):
        return self.start("worker", self.address, "--nthreads", "1", "--no-nanny")

    def start(self, role, *options):
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *loopback, *options]
        process = self.enter_context(subprocess.Popen(command, cwd=self.folder))
        self.callback(process.kill)
        return process


@pytest.fixture
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


def test_a_worker_killed_midway_costs_nothing(corpus, cluster):
    from distributed import Client

    corpus.enlarge(files=24)
    Path("keep").write_text("ulterior\n")
    victim, _ = cluster.add_worker(), cluster.add_worker()
    with Client(cluster.address) as client:
        client.wait_for_workers(2, timeout=120)
        process = corpus.start("dst", "--keep", "keep", "--scheduler", cluster.address)
        corpus.wait_for_output(process, "dst")
        assert [bool(tasks) for tasks in client.processing().values()] == [True, True]
        victim.kill()
    status, stdout, stderr = corpus.finish(process)
    assert status == 0, stderr
    local = json.loads(corpus.run("local", "--keep", "keep", "-j", "2")[1])
    assert json.loads(stdout)["edits"] == local["edits"] > 0
    assert corpus.contents("dst") == corpus.contents("local")


def test_a_cluster_with_no_workers_does_not_hang_the_run(cluster, monkeypatch):
    from rals_cli.batch.cluster import DaskPool

    monkeypatch.setattr("rals_cli.batch.cluster.PATIENCE_SECONDS", 1)
    with closing(DaskPool(cluster.address)) as pool, pytest.raises(RalsError, match="no worker"):
        list(as_finished(pool, abs, [1]))


def test_a_dead_scheduler_does_not_hang_the_run(corpus, cluster, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "2s")
    corpus.enlarge()
    cluster.add_worker()
    process = corpus.start("dst", "--scheduler", cluster.address)
    corpus.wait_for_output(process, "dst")
    cluster.scheduler.kill()
    status, _, stderr = corpus.finish(process)
    assert (status, stderr.count("\n"), "scheduler has gone" in stderr) == (2, 1, True), stderr
    status, _, stderr = corpus.run("dst", "--scheduler", cluster.address)
    assert (status, stderr.count("\n"), "no Dask scheduler answers" in stderr) == (2, 1, True), stderr
