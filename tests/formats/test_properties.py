"""What holds for every format."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rals_cli.formats.choose import format_by_content, make_format
from tests.stream.fake import apply, convert, source_in_blocks

HARD = ["Acest edificiu", "edificiu", "survine", "ulterior", "achiziţionat", "prolegomene"]
PLAIN = ["Acest", "şi", "de", "Ion", "art.", ".", ",", "-", '"', "\\", "1."]
SPACES = [" ", " ", "\n", "\n", "\n\n", "\r\n", "\r", "\t", "\u00a0"]
MARKUP = [
    "`",
    "```",
    "*",
    "_",
    "[",
    "]",
    "](a)",
    "]: a",
    "<b>",
    "<div>",
    "<!--",
    "-->",
    "> ",
    "- ",
    "# ",
    "    ",
]
MARKUP += ["|", "|-|", "---", "===", "a: b", "&amp;", "!"]
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1250"])


def prose(words):
    return st.lists(st.tuples(st.sampled_from(words), st.sampled_from([*SPACES, ""])), max_size=25).map(
        lambda pairs: "".join(word + space for word, space in pairs)
    )


def corpus(words):
    records = st.lists(st.tuples(prose(words), st.booleans()), max_size=4)
    return records.map(lambda rs: "\r\n".join(json.dumps({"a": t, "text": t}, ensure_ascii=e) for t, e in rs))


def treebank(words):
    def sentence(forms):
        rows = [f"{n}\t{form}\tx\tX\t_\t_\t{n - 1}\tdep\t_\t_\n" for n, form in enumerate(forms, 1)]
        return f"# text = {' '.join(forms)}\n" + "".join(rows)

    return st.lists(st.lists(st.sampled_from(words), max_size=6).map(sentence), max_size=4).map("\n".join)


DOCUMENTS = {
    "text": prose,
    "markdown": lambda words: prose(words + MARKUP),
    "jsonl": corpus,
    "conllu": treebank,
}
every_format = pytest.mark.parametrize("name", DOCUMENTS)
quick = settings(derandomize=True, deadline=None, max_examples=80)


@every_format
@quick
@given(st.data(), ENCODINGS)
def test_no_edits_means_identical_bytes(name, data, encoding):
    saved = data.draw(DOCUMENTS[name](PLAIN)).encode(encoding)
    assert convert(saved, from_format=name, encoding=encoding) == saved


@every_format
@quick
@given(st.data(), ENCODINGS)
def test_applying_the_jsonl_gives_the_direct_output(name, data, encoding):
    saved = data.draw(DOCUMENTS[name](PLAIN + HARD)).encode(encoding)
    options = {"from_format": name, "encoding": encoding}
    assert apply(convert(saved, to="jsonl", **options)) == convert(saved, **options)


@pytest.mark.parametrize("name", ["text", "markdown"])
@quick
@given(st.data())
def test_there_is_a_record_for_each_line_and_as_many_lines_out_as_in(name, data):
    saved = data.draw(DOCUMENTS[name](PLAIN + HARD)).encode()
    records = [json.loads(line) for line in convert(saved, from_format=name, to="jsonl").splitlines()]
    assert [record["line"] for record in records] == list(range(1, len(saved.splitlines()) + 1))
    assert [record["simplified"].encode() for record in records] == convert(
        saved, from_format=name
    ).splitlines()


@every_format
@quick
@given(st.data(), st.integers(1, 30))
def test_passages_do_not_depend_on_how_the_input_arrives(name, data, size):
    text = data.draw(DOCUMENTS[name](PLAIN + HARD))

    def prose_units(size):
        units = [unit for units in make_format(name).split(source_in_blocks(text, size)) for unit in units]
        assert "".join(unit.raw for unit in units) == text
        return [unit for unit in units if unit.kind != "opaque"]

    assert prose_units(size) == prose_units(10_000)


@pytest.mark.parametrize("size", [1, 1000])
@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("\n# any comment\n1\ta" + "\t_" * 8, "conllu"),
        ("# sent_id = 1\n1 a _ _\n", "conllu"),
        ("# Titlu\n1\tUn rând.\n", "text"),
        ("", "text"),
    ],
)
def test_the_format_is_told_by_content(text, name, size):
    found, source = format_by_content(source_in_blocks(text, size))
    assert (found, "".join(source.blocks)) == (name, text)
