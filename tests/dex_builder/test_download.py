import gzip
import random
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from dex_builder.download import download
from dex_builder.progress import show_steps
from rals_cli.errors import RalsError

DATA = gzip.compress(random.Random(0).randbytes(300_000))
BLOCK = 1 << 16


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        wanted = int(self.headers.get("Range", "bytes=0-")[6:-1])
        server.starts.append(wanted)
        start = wanted if server.resumes(self.headers.get("If-Range")) else 0
        status = server.status or (416 if start >= len(server.data) else 206 if start else 200)
        body = server.data[start:] if status < 400 else b""
        self.send_response(status)
        for name, value in {**server.headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        if status == 206:
            self.send_header("Content-Range", f"bytes {start}-{len(server.data) - 1}/{len(server.data)}")
        self.end_headers()
        self.wfile.write(body[: server.cuts.pop(0)] if server.cuts else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.data, server.headers, server.status, server.cuts, server.starts = (
            DATA,
            {"ETag": '"1"'},
            0,
            [],
            [],
        )
        server.resumes = lambda version: version in server.headers.values()
        server.url = f"http://127.0.0.1:{server.server_port}/dump.sql.gz"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(server, tmp_path):
    def fetch():
        with show_steps(quiet=True) as steps:
            download(server.url, tmp_path / "dump.gz", steps)
        return (tmp_path / "dump.gz").read_bytes()

    return fetch


def interrupt(server, fetch):
    server.cuts = [BLOCK, 0]
    with pytest.raises(RalsError, match="run the same command again to resume"):
        fetch()
    server.starts.clear()


def test_a_dropped_connection_resumes_by_itself(server, fetch):
    server.cuts = [BLOCK, 2 * BLOCK]
    assert fetch() == DATA
    assert server.starts == [0, BLOCK, 3 * BLOCK]


@pytest.mark.parametrize(
    "headers",
    [
        {"ETag": '"1"'},
        {"ETag": 'W/"1"', "Last-Modified": "Thu, 01 Jan 2026 00:00:00 GMT"},
        {"ETag": '"1"', "Content-Encoding": "gzip"},
    ],
)
def test_a_second_run_resumes(server, fetch, tmp_path, headers):
    server.headers = headers
    interrupt(server, fetch)
    assert not (tmp_path / "dump.gz").exists()
    assert fetch() == DATA
    assert server.starts == [BLOCK]


@pytest.mark.parametrize("ignores_if_range", [False, True])
@pytest.mark.parametrize("newer", [DATA[::-1], b"shorter"], ids=["same size", "shorter"])
def test_a_regenerated_dump_starts_afresh(server, fetch, ignores_if_range, newer):
    interrupt(server, fetch)
    server.data, server.headers = newer, {"ETag": '"2"'}
    if ignores_if_range:
        server.resumes = lambda version: True
    assert fetch() == newer


def test_a_server_without_ranges_starts_afresh(server, fetch):
    server.resumes = lambda version: False
    interrupt(server, fetch)
    assert fetch() == DATA


def test_an_http_error_is_named(server, fetch):
    server.status = 404
    with pytest.raises(RalsError, match="404"):
        fetch()
