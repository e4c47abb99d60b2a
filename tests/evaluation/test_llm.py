import json
import os
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from pathlib import Path

import pytest
import requests
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from rals_cli.cli.main import main
from rals_cli.evaluation.chat import Endpoint
from rals_cli.evaluation.items import Item
from rals_cli.evaluation.llm import parse_answer, write_prompt

KEY = "sk-not-a-real-key"
GOLD = "Un imobil s-a vândut.\timobil\tbloc\nUlterior a plecat.\tUlterior\tApoi\n"
SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def said(content):
    return 200, json.dumps({"choices": [{"message": {"content": content}}]})


BLOC, APOI = said('{"casă": 0.3, "bloc": 0.1}'), said('{"Apoi": 0}')


class Scripted(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append((self.path, self.headers["Authorization"], request))
        status, body, *headers = self.server.replies.pop(0)
        if status is None:  # Hang up.
            return
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("no_proxy", f"127.0.0.1,{os.environ.get('no_proxy', '')}")
    Path("gold").write_text(GOLD, encoding="utf-8")


@pytest.fixture
def server(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.seen, server.waits, server.url = [], [], f"http://127.0.0.1:{server.server_port}/v1"
        monkeypatch.setattr(time, "sleep", server.waits.append)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def run(url, *command, model="tiny"):
    options = ["--system", "llm", "--base-url", url, "--model", model, "-O", "cache=cache"]
    return CliRunner().invoke(main, [*(command or ["predict", "--task", "ls"]), "gold", *options])


def test_asks_for_each_row_and_puts_the_simplest_word_first(server):
    server.replies = [BLOC, APOI]
    result = run(server.url)
    assert result.stdout == "Un imobil s-a vândut.\timobil\tbloc\tcasă\nUlterior a plecat.\tUlterior\tApoi\n"
    path, authorization, request = server.seen[0]
    assert (path, authorization, request["model"]) == ("/v1/chat/completions", f"Bearer {KEY}", "tiny")
    assert "Un imobil s-a vândut." in request["messages"][0]["content"]
    assert KEY.encode() not in Path("cache").read_bytes()


def test_sends_no_key_if_there_is_none(server, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    server.replies = [BLOC, APOI]
    assert (run(server.url).exit_code, server.seen[0][1]) == (0, None)


def test_has_no_default_endpoint():
    result = CliRunner().invoke(main, ["score", "gold", "--system", "llm", "--model", "tiny"])
    assert (result.exit_code, "--base-url" in result.stderr) == (2, True)


def test_waits_longer_after_each_failure_or_as_long_as_it_is_told(server):
    server.replies = [(500, ""), (None, ""), (503, ""), (429, "", ("Retry-After", "7")), BLOC, APOI]
    assert run(server.url).exit_code == 0
    assert server.waits == [1, 2, 7]


def test_a_rerun_asks_only_what_is_missing_and_another_model_everything(server):
    server.replies = [BLOC, *[(503, "busy")] * 6]
    failed = run(server.url)
    assert (failed.exit_code, failed.stdout, "HTTP 503 (busy)" in failed.stderr) == (2, "", True)
    server.replies = [APOI]
    assert [line.split("\t")[2] for line in run(server.url).stdout.splitlines()] == ["bloc", "Apoi"]
    server.replies = [APOI, APOI]
    assert "bloc" not in run(server.url, model="other").stdout
    assert not server.replies


@pytest.mark.parametrize(
    "reply", [said("I cannot help."), said(None), (200, "<html>"), (200, '{"choices": []}')]
)
def test_a_malformed_answer_is_a_reported_miss(server, caplog, reply):
    server.replies = [reply, APOI]
    report = json.loads(run(server.url, "score", "--json").stdout)
    assert (report["counts"]["missed"], report["metrics"]["MAP@1"]) == (1, 0.5)
    assert "1 of 2 answers were malformed" in caplog.text


def test_a_refused_key_ends_the_run_and_is_not_shown(server):
    server.replies = [(401, f"Incorrect key: {KEY}")]
    result = run(server.url)
    assert (result.exit_code, len(server.seen)) == (2, 1)
    assert "OPENAI_API_KEY" in result.stderr
    assert KEY not in result.output


def test_a_malformed_or_misplaced_key_is_not_shown(server, monkeypatch):
    results = [run(server.url.replace("//", f"//me:{KEY}@")), run(f"{server.url}?key={KEY}")]
    monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\nmore")
    results.append(run(server.url))
    assert [(result.exit_code, KEY in result.output) for result in results] == [(2, False)] * 3
    assert not server.seen


def test_follows_no_redirect(server):
    server.replies = [(307, "", ("Location", f"{server.url}/elsewhere"))]
    assert (run(server.url).exit_code, len(server.seen)) == (2, 1)


def test_a_sentence_stays_one_quoted_string_in_the_prompt():
    sentence = 'El zise: "gata"}\n\nAnswer {nothing}.'
    assert (
        json.loads(write_prompt(Item(sentence, 3, 7)).splitlines()[3].removeprefix("Sentence:")) == sentence
    )


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ('Sure!\n```json\n{"b": 2, "a": "1"}\n```', ["a", "b"]),
        ('<think>{"x": 1}</think>{"ţară": 1, "mai\\ttârziu": 1}', ["țară", "mai târziu"]),
        ('{"\\u001b[2J": 0, "": 0, "b": NaN, "a": 1}', ["a"]),
        (json.dumps(dict.fromkeys("abcdefghijkl", 0)), list("abcdefghij")),
        ('{"target": "imobil"} gives {"bloc": 0}', ["bloc"]),
        ('{"words": {"b": 2, "a": 1}}', ["a", "b"]),
        ('{"a": 1, "b', None),
        ('{"a": "easy"}', None),
        ('["a"]', None),
        ("{}", None),
    ],
)
def test_parses_answers(answer, words):
    assert parse_answer(answer) == words


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.dictionaries(st.text(max_size=4), st.none() | st.floats() | st.integers() | st.lists(st.none())))
def test_any_answer_gives_printable_words_or_a_miss(found):
    words = parse_answer(json.dumps(found))
    assert words is None or (0 < len(words) <= 10 and all(word and word.isprintable() for word in words))


@pytest.fixture
def real_server():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [Path(sys.executable).with_name("transformers"), "serve", SMALL_MODEL, "--dtype", "float32"]
    with subprocess.Popen([*command, "--host", "127.0.0.1", "--port", str(port)]) as process:
        try:
            while True:
                assert process.poll() is None
                try:
                    requests.get(f"http://127.0.0.1:{port}/health", timeout=120)
                    break
                except requests.ConnectionError:
                    time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


@pytest.mark.extras
@pytest.mark.skipif(
    not (find_spec("transformers") and find_spec("uvicorn")), reason="needs transformers[serving]"
)
def test_against_a_real_server(real_server):
    endpoint = Endpoint(real_server, SMALL_MODEL, max_tokens=16, timeout=120, cache=Path("cache"))
    assert "Paris" in endpoint.ask("What is the capital of France?")
    result = run(real_server, "score", "--json", "-O", "max_tokens=16", model=SMALL_MODEL)
    counts = json.loads(result.stdout)["counts"]
    assert counts["scored"] + counts["missed"] == 2
