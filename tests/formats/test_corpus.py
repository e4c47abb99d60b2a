import pytest

from rals_cli.errors import RalsError
from rals_cli.formats.views.findings import Findings
from tests.stream.fake import convert


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            '{"id":1.10,"text":"un edificiu","t":"edificiu"}\r\n',
            '{"id":1.10,"text":"un clădire","t":"edificiu"}\r\n',
        ),
        (
            r'{"text": "\u0103 \ud83d\ude00\n\"edificiu\/"}',
            r'{"text": "\u0103 \ud83d\ude00\n\"cl\u0103dire\/"}',
        ),
        (r'{"text": "ă \ud83d achizi\u021bionat"}', r'{"text": "ă \ud83d obținut"}'),
        (
            ' { "a" : {"text": "edificiu"} , "text" : "edificiu" } ',
            ' { "a" : {"text": "edificiu"} , "text" : "clădire" } ',
        ),
        ('{"text": "edificiu", "text": "edificiu"}', '{"text": "edificiu", "text": "clădire"}'),
        ('\n{"text": null}\n\n', '\n{"text": null}\n\n'),
    ],
)
def test_only_the_edited_words_change(line, expected):
    assert convert(line, "in.jsonl").decode() == expected


def test_another_field_can_be_chosen_and_written_as_text():
    assert (
        convert('{"body": "un edificiu"}\n', "in.jsonl", field="body", to="text").decode() == "un clădire\n"
    )


def test_places_count_in_the_raw_line():
    assert convert('\n{"text": "\\u0103 edificiu"}', "in.jsonl", to=Findings).startswith(
        b"in.jsonl:2:18: edificiu"
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"body": "a", "id": 1}', "no field 'text'.*--field: body$"),
        ('{"text": ["a"]}', "not a string"),
        ('["a"]', "not a JSON object"),
        ('{"text": "a"', "not JSON at column 13"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_is_refused_with_its_line(line, cause):
    with pytest.raises(RalsError, match=f"in.jsonl:2: .*{cause}"):
        convert('{"text": ""}\n' + line, "in.jsonl")
