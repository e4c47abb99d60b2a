import json
import unicodedata
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

PAIRS = "1\tcasă\timobil\n1\tcasă\tlocuință\n1\tlocuință\timobil\n"
ITEMS = "Un imobil s-a vândut.\timobil\tlocuință\tcasă\nUlterior a plecat.\tUlterior\tapoi\n"
ROLS = Path(__file__).parents[3] / "shared" / "rals" / "ls-rols.tsv"


def cells(text):
    return [line.split("\t") for line in text.splitlines()]


def test_writes_scores_from_simplest_to_hardest(rals):
    assert cells(rals("rank", "pairs", pairs="7\tcasă\timobil\n").stdout) == [
        ["7", "casă", "0.20052907"],
        ["7", "imobil", "-0.20052907"],
    ]


@pytest.mark.parametrize(
    "saved",
    [
        "Round one\nItem\tWinner\tLoser\n" + PAIRS,
        "\ufeff" + PAIRS.replace("\n", "\r\n\r\n"),
        PAIRS.replace("\t", ";"),
        PAIRS.replace("ț", "ţ", 1),
        unicodedata.normalize("NFD", PAIRS),
        "judge,loser,item,winner\nA,imobil,1,casă\nB,locuință,1,casă\nA,imobil,1,locuință\n",
    ],
)
def test_reads_files_as_people_save_them(rals, saved):
    assert rals("rank", "saved", saved=saved).stdout == rals("rank", "clean", clean=PAIRS).stdout != ""


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "pairs: the file has no rows"),
        (PAIRS + "1\tcasă\n", "pairs:4: expected the cells"),
        (PAIRS + "1\tA\tcasă\timobil\n", "pairs:4: expected the cells"),
        (PAIRS + "1\tcasă\tcasă\n", "pairs:4: 'casă' is both winner and loser"),
        ("id\twinner\tloser\n" + PAIRS, "no column is named item"),
        ("item\twinner\twinner\n" + PAIRS, "pairs:1: two columns are named 'winner'"),
    ],
)
def test_refuses_bad_rows_by_line(rals, text, message):
    result = rals("rank", "pairs", pairs=text)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_lists_every_pair_once_with_its_sentences(rals):
    rows = cells(rals("rank", "--list-pairs", "items", items=ITEMS).stdout)
    assert [(item, {first, second}) for item, first, second, *_ in rows] == [
        ("1", {"imobil", "locuință"}),
        ("1", {"imobil", "casă"}),
        ("1", {"locuință", "casă"}),
        ("2", {"Ulterior", "apoi"}),
    ]
    assert dict(zip(rows[3][1:3], rows[3][3:], strict=True)) == {
        "Ulterior": "Ulterior a plecat.",
        "apoi": "Apoi a plecat.",
    }


def test_writes_gold_that_score_reads(rals):
    result = rals("rank", "pairs", "--gold", "items", pairs=PAIRS, items=ITEMS)
    assert result.stdout == "Un imobil s-a vândut.\timobil\tcasă\tlocuință\timobil\n"
    assert "left out 1 of 2" in result.stderr
    run = "Un imobil s-a vândut.\timobil\tlocuință\tcasă\n"
    scored = rals(
        "score", "gold", "--predictions", "run", "--protocol", "rals", "--json", gold=result.stdout, run=run
    )
    metrics = json.loads(scored.stdout)["metrics"]
    assert (metrics["MAP@1"], metrics["ACC@1@top_gold_1"], metrics["ACC@2@top_gold_1"]) == (1, 0, 1)


@pytest.mark.parametrize(
    ("row", "message"), [("3\ta\tb\n", "judged item '3'"), ("2\tcasă\tapoi\n", "items:2: 'casă'")]
)
def test_refuses_judgements_of_other_items(rals, row, message):
    assert message in rals("rank", "pairs", "--gold", "items", pairs=row, items=ITEMS).stderr


def test_never_writes_over_its_input(rals):
    assert rals("rank", "pairs", "-o", "pairs", pairs=PAIRS).exit_code == 2
    assert Path("pairs").read_text(encoding="utf-8") == PAIRS


PIECES = [
    *'\t\t\t\n\r;,"',
    "item",
    "winner",
    "loser",
    "context",
    "target",
    "rater",
    "1",
    "0,5",
    "a b",
    "b",
    "simple",
]


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gets_an_answer_or_one_line(rals, text):
    for command in (["rank"], ["rank", "--list-pairs"], ["aggregate"], ["aggregate", "--scale", "0-1"]):
        result = rals(*command, "file", file=text)
        assert result.exit_code == 0 or (result.exit_code, result.stderr.count("\n")) == (2, 1)


@pytest.mark.shared
@pytest.mark.skipif(not ROLS.exists(), reason="needs ../shared")
def test_recovers_the_order_of_rols_from_its_pairs(rals):
    rows = cells(ROLS.read_text(encoding="utf-8"))
    ranked = [list(dict.fromkeys(row[2:])) for row in rows]
    pairs = [f"{item}\t{a}\t{b}\n" for item, words in enumerate(ranked, 1) for a, b in combinations(words, 2)]
    gold = rals("rank", "pairs", "--gold", ROLS, pairs="".join(sorted(pairs))).stdout
    assert [row[2:] for row in cells(gold)] == [words for words in ranked if len(words) > 1]
