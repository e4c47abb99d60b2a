import json

import pytest

from rals_cli.errors import RalsError
from tests.stream.fake import apply, convert

TEXT = "Acest\nedificiu survine.\nAm achiziționat prolegomene.\n"


def records(data=TEXT, name="in.txt"):
    return [json.loads(line) for line in convert(data, name, to="jsonl").splitlines()]


def applied(reviewed):
    return apply("".join(json.dumps(record) + "\n" for record in reviewed).encode())


def test_the_record_of_a_line():
    assert records()[2] == {
        "line": 3,
        "text": "Am achiziționat prolegomene.",
        "simplified": "Am obținut prolegomene.",
        "edits": [
            {
                "start": 3,
                "end": 15,
                "original": "achiziționat",
                "replacement": "obținut",
                "kind": "substitution",
                "group": 2,
                "group_size": 1,
                "complexity": 0.6,
                "confidence": 0.95,
                "source": "core",
                "alternatives": [],
            }
        ],
        "kept": [{"start": 16, "end": 27, "word": "prolegomene", "complexity": 0.9, "reason": "no synonym"}],
        "file": "in.txt",
        "version": 1,
    }


@pytest.mark.parametrize("line", [0, 1])
def test_removing_one_edit_removes_its_group_across_lines(line):
    reviewed = records()
    del reviewed[line]["edits"][0]
    assert applied(reviewed).decode() == "Acest\nedificiu se întâmplă.\nAm obținut prolegomene.\n"


def test_a_record_needs_only_text_and_edits():
    edit = {"start": 2, "end": 3, "original": "b", "replacement": "ș"}
    assert applied([{"text": "😀 b", "edits": [edit]}]).decode() == "😀 ș\n"


def test_a_typed_replacement_is_written_in_the_originals_encoding():
    reviewed = records("Şi un edificiu.\r\n".encode("cp1250"))
    reviewed[0]["edits"][0]["replacement"] = "locuință"
    assert applied(reviewed) == "Şi un locuinţă.\r\n".encode("cp1250")
    reviewed[0]["edits"][0]["replacement"] = "😀"
    with pytest.raises(RalsError, match=":1: the original's encoding, cp1250, has no"):
        applied(reviewed)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: record.update(text="Eu am achiziționat."), "no longer matches"),
        (lambda record: record["edits"][0].update(start=-25), "no longer matches"),
        (lambda record: record["edits"][0].update(start="3"), "`start` must be a whole number"),
        (lambda record: record["edits"][0].update(replacement="a\nb"), "line break"),
        (lambda record: record["edits"][0].update(kind="x"), "no kind of edit"),
        (lambda record: record["edits"].append(record["edits"][0]), "overlap"),
        (lambda record: record["edits"].append(3), "must be an object"),
        (lambda record: record.update(version=2), "upgrade rals"),
        (lambda record: record.update(encoding="hex"), "unknown encoding"),
        (lambda record: record.update(format="conllu"), "`raw` must be a string"),
        (lambda record: record.update(format="jsonl", raw='{"text": "x"}'), "no longer matches `raw`"),
        (lambda record: record.update(format="jsonl", raw="x"), "in `raw`, not JSON"),
        (lambda record: record.pop("edits"), "rals --to jsonl"),
    ],
)
def test_a_bad_record_is_refused_with_its_line(change, message):
    reviewed = records()
    change(reviewed[2])
    with pytest.raises(RalsError, match=f"edits.jsonl:3: .*{message}"):
        applied(reviewed)


@pytest.mark.parametrize("name", ["in.txt", "in.md"])
@pytest.mark.parametrize(
    ("order", "at", "due"), [([0, 2], 2, 2), ([1, 2], 1, 1), ([0, 2, 1], 2, 2), ([0, 1, 1, 2], 3, 3)]
)
def test_a_deleted_moved_or_repeated_line_is_refused(name, order, at, due):
    reviewed = records(name=name)
    with pytest.raises(RalsError, match=f"edits.jsonl:{at}: .* line {due} must come here.*empty its `edits`"):
        applied([reviewed[index] for index in order])


def test_each_file_counts_its_own_lines():
    assert applied(records() + records() + records(name="b.txt")) == convert(TEXT) * 3
    with pytest.raises(RalsError, match=r":3: .* line 1 must come here"):
        applied(records()[:2] + records(name="b.txt")[2:])


def test_the_records_of_a_corpus_may_be_dropped_and_reordered():
    first, _, third = records('{"text": "a"}\n{"text": "b"}\n{"text": "c"}\n', "in.jsonl")
    assert applied([third, first]) == b'{"text": "c"}\n{"text": "a"}\n'


def test_records_may_pass_through_a_data_frame():
    blanks = {"eol": None, "continues": None, "bom": None}
    reviewed = [blanks | record | {"version": 1.0} for record in records()]
    reviewed[0]["continues"] = 1.0
    assert applied(reviewed) == convert(TEXT)


def test_a_json_array_is_refused_with_the_remedy():
    array = json.dumps(records(), indent=2).encode()
    for read in (apply, lambda data: convert(data, "in.jsonl")):
        with pytest.raises(RalsError, match=r":1: a JSON array.* jq -c"):
            read(array)


def test_pretty_printed_json_is_refused():
    with pytest.raises(RalsError, match=r":1: not JSON .* on one line"):
        apply(json.dumps(records()[0], indent=2).encode())
