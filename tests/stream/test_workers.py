import io
import multiprocessing
import os
import signal

import pytest

from rals_cli.errors import RalsError
from rals_cli.stream.runner import Conversion, simplify_stream
from rals_cli.stream.workers import Workers
from tests.stream.fake import FakeSimplifier

TEXT = "Acest\nedificiu survine ulterior, cu prolegomene.\nŞi am achiziţionat.\n" * 3000


class Dying(FakeSimplifier):
    def simplify_passages(self, passages, kept=True):
        if any("fatal" in passage.text for passage in passages):
            os.kill(os.getpid(), signal.SIGKILL)
        return super().simplify_passages(passages, kept)


def refuse_to_load():
    raise RalsError("lexicon: damaged")


@pytest.fixture
def run(tmp_path):
    def run(simplifier, *texts, **conversion):
        paths = [tmp_path / str(number) for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        sink = io.BytesIO()
        simplify_stream(simplifier, paths, sink, Conversion(**conversion))
        return sink.getvalue()

    return run


def test_the_output_is_that_of_one_job(run):
    with Workers(FakeSimplifier, 2) as workers:
        for to in (None, "jsonl"):
            assert run(workers, TEXT, "", "edificiu", to=to) == run(
                FakeSimplifier(), TEXT, "", "edificiu", to=to
            )


def test_a_dead_worker_is_an_error(run):
    with pytest.raises(RalsError, match="killed by signal 9"), Workers(Dying, 2) as workers:
        run(workers, TEXT + "fatal.\n" + TEXT)
    assert not multiprocessing.active_children()


def test_a_worker_that_cannot_load_says_why():
    with pytest.raises(RalsError, match="lexicon: damaged"), Workers(refuse_to_load, 2):
        pass


@pytest.mark.parametrize(("text", "message"), [("1\tx\n", "0:1: CoNLL-U needs"), ("# a\n\n\0", "0:3: a NUL")])
def test_bad_input_is_reported_as_with_one_job(run, text, message):
    with pytest.raises(RalsError, match=message), Workers(FakeSimplifier, 2) as workers:
        run(workers, text, from_format="conllu", encoding="utf-8")
