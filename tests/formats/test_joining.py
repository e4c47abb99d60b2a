import io
import json
import re

import pytest

from rals_cli.errors import RalsError
from rals_cli.stream.runner import Conversion, simplify_stream
from tests.stream.fake import FakeSimplifier, apply

SENTENCE = b"# text = Da\n1\tDa\tda\tADV\t_\t_\t0\troot\t_\t_\n"


@pytest.fixture
def joined(tmp_path):
    def join(files, to=None):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        sink = io.BytesIO()
        simplify_stream(FakeSimplifier(), [tmp_path / name for name in files], sink, Conversion(to=to))
        return sink.getvalue()

    return join


@pytest.fixture(params=["directly", "through a review"])
def written(request, joined):
    return joined if request.param == "directly" else lambda files: apply(joined(files, "jsonl"))


@pytest.mark.parametrize("first", ["utf-16", "utf-8-sig", "utf-8"])
@pytest.mark.parametrize("second", ["utf-16", "utf-8-sig", "utf-8", "cp1250"])
def test_the_first_input_decides_the_encoding(written, first, second):
    files = {"a.txt": "Și el.\n".encode(first), "b.md": "Încă o casă.\n".encode(second)}
    assert written(files) == "Și el.\nÎncă o casă.\n".encode(first)


def test_a_narrow_encoding_takes_only_what_it_can_hold(written):
    first = {"a.txt": "Încă o casă.\n".encode("cp1250")}
    assert written(first | {"b.txt": "Două.\n".encode()}) == "Încă o casă.\nDouă.\n".encode("cp1250")
    with pytest.raises(RalsError, match=r"made the output cp1250.*save them all as UTF-8"):
        written(first | {"b.txt": "Și el.\n".encode()})


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("records", [("b.conllu", SENTENCE), ("b.jsonl", b'{"text": "Da"}\n')])
def test_records_do_not_mix_with_text(written, joined, records, order):
    files = dict([("a.txt", b"Da\n"), records][::order])
    with pytest.raises(RalsError, match=r"cannot follow .* --to text"):
        written(files)
    assert joined(files, "text") == b"Da\nDa\n"


def test_an_unclosed_last_record_does_not_run_into_the_next_input(written):
    assert written({"a.conllu": SENTENCE, "b.conllu": SENTENCE}) == SENTENCE + b"\n" + SENTENCE
    record = b'{"text": "Da"}'
    assert written({"a.jsonl": record, "empty.txt": b"", "b.jsonl": record}) == record + b"\n" + record


def test_sentences_and_groups_are_numbered_through_all_inputs(joined):
    files = {"a.txt": b"Un edificiu.\n", "b.conllu": SENTENCE, "c.txt": b"Alt edificiu.\n"}
    assert re.findall(rb"sent_id = (.*)", joined(files, "conllu")) == [b"1", b"2"]
    records = map(json.loads, joined(files, "jsonl").splitlines())
    assert [edit["group"] for record in records for edit in record["edits"]] == [0, 1]
