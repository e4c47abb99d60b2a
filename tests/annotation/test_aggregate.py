import json
from pathlib import Path

import pytest

FIRST, SECOND = "a\tromanian\tEl a efectuat plata.\tefectuat", "b\tromanian\tAna are mere.\tmere"
WIDE = f"{FIRST}\t4\t5\t3\n{SECOND}\t1\t2\n"
COMPLEXITY = f"{FIRST}\t0.7500\n{SECOND}\t0.1250\n"
HEADER = "id\tlanguage\tcontext\ttarget"
HT = Path(__file__).parents[3] / "shared" / "rals" / "lcp-ht.tsv"


@pytest.mark.parametrize(
    "text",
    [
        WIDE,
        f"{FIRST}\t4\n{SECOND}\t1\n{FIRST}\t5\n{FIRST}\t3\n{SECOND}\t2\n",
        f"{FIRST}\tDifficult\tvery_difficult\tneutral\n{SECOND}\tvery familiar\t\tsimple\n",
        f"{HEADER}\tAna\tIon\tDan\n{FIRST}\t4.0\t5\t3\n{SECOND}\t1\tNA\t2\n",
        f"{HEADER}\tannotator\tx\ty\tz\n{FIRST}\t1\t4\t5\t3\n{SECOND}\t2\t1\t2\n",
        f"{HEADER}\tseconds\trating 1\trating 2\trating 3\n{FIRST}\t1\t4\t5\t3\n{SECOND}\t2\t1\t2\n",
        WIDE.replace("\t", ";"),
    ],
)
def test_averages_the_five_levels_in_any_layout(rals, text):
    assert rals("aggregate", "ratings", ratings=text).stdout == COMPLEXITY


def test_reads_shares_only_when_told_to(rals):
    text = f"{FIRST}\t1\t0,75\t.5\n{SECOND}\t0\t0.25\n"
    assert "ratings:1: '0,75'" in (message := rals("aggregate", "ratings", ratings=text).stderr)
    assert "--scale 0-1" in message
    assert rals("aggregate", "ratings", "--scale", "0-1").stdout == COMPLEXITY
    assert "--scale 1-5" in rals("aggregate", "wide", "--scale", "0-1", wide=WIDE).stderr


def test_numbers_rows_that_have_no_id(rals):
    result = rals("aggregate", "ratings", ratings="Ana are mere.\tmere\t1\t2\n")
    assert result.stdout == "1\tromanian\tAna are mere.\tmere\t0.1250\n"


@pytest.mark.parametrize("row", [f"{SECOND}\t6", SECOND, f"{SECOND}\thard", "b\tromanian\t\tmere\t1"])
def test_refuses_bad_rows_by_line(rals, row):
    result = rals("aggregate", "ratings", ratings=f"{WIDE}{row}\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("rals: ratings:3: ")


def test_describes_the_data_set(rals):
    assert json.loads(rals("aggregate", "ratings", "--json", ratings=WIDE).stdout) == pytest.approx(
        {
            **{"items": 2, "sentences": 2, "distinct_targets": 2, "ratings": 5, "alpha": 1 - 8 / 25},
            **{"sentence_length_mean": 3.5, "sentence_length_deviation": 0.5**0.5},
            **{"sentence_length_min": 3, "sentence_length_max": 4},
            **{"complexity_mean": 0.4375, "complexity_deviation": 0.625 / 2**0.5},
            **{"complexity_min": 0.125, "complexity_max": 0.75},
            **{"items_very_familiar": 0, "items_simple": 1, "items_neutral": 0},
            **{"items_difficult": 1, "items_very_difficult": 0},
        }
    )
    assert "alpha\t0.68\n" in rals("aggregate", "ratings", "--stats").stdout


def test_agreement_on_pairs_is_nominal(rals):
    pairs = "1\ta\tb\n1\ta\tb\n1\tc\ta\n1\tc\ta\n2\ta\tb\n2\tb\ta\n"
    figures = json.loads(rals("aggregate", "pairs", "--pairs", "--json", pairs=pairs).stdout)
    assert figures == pytest.approx({"items": 2, "pairs": 3, "judgements": 6, "alpha": 4 / 9})


@pytest.mark.shared
@pytest.mark.skipif(not HT.exists(), reason="needs ../shared")
def test_describes_a_released_file(rals):
    values = [float(line.split("\t")[4]) for line in HT.read_text(encoding="utf-8").splitlines()]
    figures = json.loads(rals("aggregate", HT, "--scale", "0-1", "--json").stdout)
    assert (figures["items"], figures["alpha"]) == (len(values), None)
    assert figures["complexity_mean"] == pytest.approx(sum(values) / len(values))
