from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rals_cli.errors import RalsError
from rals_cli.evaluation.items import Dataset, Row, locate
from rals_cli.evaluation.readers import parse_dataset, read_dataset
from rals_cli.evaluation.runs import prediction_lines

PATH = Path("gold.tsv")
SAID = 'El zice "da", apoi pleacă.'
CELL = '"El zice ""da"", apoi pleacă."'


def rows(text):
    return [(r.context, r.target, r.complexity, r.substitutes) for r in parse_dataset(text, PATH).rows]


@pytest.mark.parametrize(
    "text",
    [
        f"1\tro\t{SAID}\tzice\t0.25\n",
        f"1\tro\t{CELL}\tzice\t0.25",
        f'"1"\t"ro"\t{CELL}\t"zice"\t"0.25"\r\n',
        f"\n1\tro\t{SAID}\t zice \t0,25\t\t\r\t\t\t\r",
        f"{SAID}\tzice\t.25\n",
        f"1,ro,{CELL},zice,0.25\n",
        f"1;ro;{CELL};zice;0,25\n",
        f",token,sentence,text,complexity,notes\n0,zice,He says,{CELL},2.5e-1,\n",
        f"sep=;\nNote;;\n;;\nText;Token;Complexity\n{CELL};zice;0,25\nText;Token;Complexity\n",
        f"Clasa a V-a\n\ncomplexity\ttarget\tcontext\n0.25\tzice\t{SAID}\n",
    ],
)
def test_ratings_read_the_same_however_they_were_saved(text):
    assert rows(text) == [(SAID, "zice", 0.25, ())]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "gold.tsv").write_text(f"{SAID}\tpleacă\t0.5\n", encoding)
    assert read_dataset(tmp_path / "gold.tsv").rows == (Row(1, SAID, "pleacă", complexity=0.5),)


def test_prose_does_not_decide_the_separator():
    assert rows("o casă;,casă,0.5\no masă; un pat;,masă,1\n")[1] == ("o masă; un pat;", "masă", 1, ())
    assert rows("Da, o casă;casă;bloc\nNu, un pat;pat;divan;sofa\n")[0] == (
        "Da, o casă",
        "casă",
        None,
        ("bloc",),
    )


def test_bare_quotes_never_swallow_a_row():
    text = '"Da, vin.\tvin\tsosesc\nȘi plec."\tplec\t"merg"\tfug\n"Nu" zise el\tzise\tspuse\n'
    assert rows(text) == [
        ('"Da, vin.', "vin", None, ("sosesc",)),
        ('Și plec."', "plec", None, ('"merg"', "fug")),
        ('"Nu" zise el', "zise", None, ("spuse",)),
    ]


@pytest.mark.parametrize("separator", ",;\t")
def test_line_breaks_inside_quotes_keep_the_line_numbers(separator):
    text = 'text|token|complexity\n"Un rând\nși altul."|altul|0\nAl treilea.|treilea|1\n'.replace(
        "|", separator
    )
    first, second = parse_dataset(text, PATH).rows
    assert (first.line, first.context, second.line) == (2, "Un rând\nși altul.", 4)


@pytest.mark.parametrize(
    ("text", "tasks"),
    [
        ("1\tro\tE o casă.\tcasă\t0.1\tlocuință\n", ["lcp", "ls"]),
        ("text,token,substitution_1,substitution_2\nE o casă.,casă,locuință,\n", ["ls"]),
        ("word,rating\ncasă,0.1\n", ["lcp"]),
        ("1\tro\tE o casă.\tcasă\n", []),
        ("E o casă.\tcasă\n", []),
    ],
)
def test_the_task_is_recognised(text, tasks):
    dataset = parse_dataset(text, PATH)
    assert (dataset.tasks, dataset.items()[0].target) == (tasks, "casă")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("3\tro\tE o casă.", "no target"),
        ("3\tro\tE o casă.\tcasă", "no complexity"),
        ("3\tro\tE o casă.\tcasă\tgreu", "not a number"),
        ("3\tro\tE o casă.\tcasă\tnan", "not a number"),
        ("3\tro\tE o casă.\tcasă\t4", "off the scale"),
        ("3\tro\tE o casă.\tcasă\t0\t25", "followed by"),
        ("3\tro\tE o casă.\tmasă\t0.5", "not in its context"),
        (f"3\tro\t{'casă ' * 5000}\tcasă\t0.5", "20,000 characters"),
    ],
    ids=range(8),
)
def test_a_malformed_row_is_an_error_with_its_line(row, cause):
    with pytest.raises(RalsError, match=rf"^gold\.tsv:3: .*{cause}"):
        dataset = parse_dataset("1\tro\tE o casă.\tcasă\t0.5\n" * 2 + row, PATH)
        dataset.ratings(), dataset.items()


@pytest.mark.parametrize("row", ['"E o casă.,casă,0.5', "Da, e o casă.,casă,0.5", "E o casă.,casă,0,5"])
def test_a_malformed_csv_row_is_an_error_with_its_line(row):
    with pytest.raises(RalsError, match=r"^gold\.tsv:2: "):
        parse_dataset(f"text,token,complexity\n{row}\n", PATH)


@pytest.mark.parametrize("text", ["", "\n\t\n", "text,token,complexity\n"])
def test_a_file_with_no_rows_is_an_error(text):
    with pytest.raises(RalsError, match="no rows"):
        parse_dataset(text, PATH)


@pytest.mark.parametrize(
    ("marked", "target"),
    [
        ("Cartea e o [carte], o carte.", "carte"),
        ("Un prim-ministru și un [ministru].", "ministru"),
        ("Marea e [Mare].", "mare"),
        ("[Dându]-i pace.", "Dându"),
        ("E ne[clar].", "clar"),
        ("Vine [de  la] mare.", "de la"),
        ("S\u0327i [t\u0327ara] mea.", "țara"),
        ("Cost ([a+b]).", "a+b"),
    ],
)
def test_the_target_is_located(marked, target):
    assert locate(marked.replace("[", "").replace("]", ""), target) == (
        marked.index("["),
        marked.index("]") - 1,
    )


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.lists(st.sampled_from([*'\t\t\n\r",; ă\u0327(', "text", "token", "score", "0.5", "sep="]), max_size=25)
)
def test_any_text_is_read_or_refused(pieces):
    try:
        dataset = parse_dataset("".join(pieces), PATH)
        assert len(dataset.items()) == len(dataset.rows) > 0
    except RalsError as error:
        assert str(error).startswith("gold.tsv")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.text('ab ",;\n', max_size=12), min_size=1, max_size=4), st.sampled_from(["lcp", "ls"]))
def test_written_predictions_read_back(starts, task):
    written = Dataset(PATH, tuple(Row(1, f"{start} casă {start}".strip(), "casă") for start in starts))
    answer, expected = (0.5, (0.5, ())) if task == "lcp" else (["bloc"], (None, ("bloc",)))
    text = "".join(prediction_lines(written, [answer] * len(starts), task))
    assert rows(text) == [(row.context, "casă", *expected) for row in written.rows]
