import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from rals_cli.cli.main import main

SHARED = Path(__file__).resolve().parents[3] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")

RATINGS = "a\tro\tE o casă.\tcasă\t0\nb\tro\tE un imobil.\timobil\t0.5\nc\tro\tE un edificiu.\tedificiu\t1\n"
SUBSTITUTES = "E un imobil.\timobil\tbloc\tcasă\tcasă\nE efemer.\tefemer\ttrecător\nE vast.\tvast\tmare\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(command, **files):
        for name, content in files.items():
            Path(name).write_text(content, "utf-8")
        return CliRunner().invoke(main, command.split())

    return invoke


def test_predictions_are_paired_in_any_order(run):
    answers = "c\tro\tE un edificiu.\tedificiu\t0.75\n" + "".join(RATINGS.splitlines(True)[:2])
    report = json.loads(run("score gold --predictions run --json", gold=RATINGS, run=answers).stdout)
    assert report["metrics"] == {"pearson": 0.982, "spearman": 1, "mae": 0.0833, "mse": 0.0208, "r2": 0.875}
    assert report["counts"] == {"rows": 3, "scored": 3, "missed": 0, "unmatched": 0, "trained_on": 0}
    assert "protocol:official|system:run|lexicon:none" in report["signature"]


def test_repeats_of_a_target_are_paired_by_id(run):
    first, second = "a\tro\tO casă, altă casă.\tcasă\t0\n", "b\tro\tO casă, altă casă.\tcasă\t1\n"
    result = run("score gold --predictions run --json", gold=first + second, run=second + first)
    assert json.loads(result.stdout)["metrics"]["mae"] == 0


def test_a_missing_row_is_a_miss_that_is_told_and_figures_are_floored(run):
    answers = "E un imobil.\timobil\tbloc\nE efemer.\tefemer\ttrecător\nE altceva.\taltceva\tx\n"
    result = run("score gold --predictions run --json --per-item items", gold=SUBSTITUTES, run=answers)
    report = json.loads(result.stdout)
    assert (report["metrics"]["MAP@1"], report["metrics"]["ACC@1@top_gold_1"]) == (0.6666, 0.3333)
    assert (report["counts"]["missed"], report["counts"]["unmatched"]) == (1, 1)
    assert "count as misses (the official scorer drops them): line 3" in result.stderr
    items = [json.loads(line) for line in Path("items").read_text("utf-8").splitlines()]
    assert [item["metrics"]["MAP@1"] for item in items] == [1, 1, 0]


def test_constant_predictions_have_no_correlation(run):
    constant = "".join(line.rpartition("\t")[0] + "\t0.1\n" for line in RATINGS.splitlines())
    assert "pearson   undefined" in run("score gold --predictions run", gold=RATINGS, run=constant).stdout
    report = json.loads(run("score gold --predictions run --predictions gold --json").stdout)
    assert report["metrics"]["pearson"] is report["comparison"]["differences"]["pearson"]["p"] is None


def test_the_paired_test_tells_a_real_gap_from_none(run):
    gold = "".join(f"Imobil {number}.\tImobil\tbloc\n" for number in range(40))
    command = "score gold --predictions run --predictions gold --json"
    same = json.loads(run(command, gold=gold, run=gold).stdout)["comparison"]["differences"]["MAP@1"]
    worse = json.loads(run(command, run=gold.replace("bloc", "x", 20)).stdout)["comparison"]["differences"][
        "MAP@1"
    ]
    assert (same["difference"], same["p"]) == (0, 1)
    assert worse["difference"] == 0.5 and worse["p"] < 0.01


def test_predict_reads_unlabelled_rows_and_its_output_scores_as_the_system_does(run):
    unlabelled = "".join(line.rpartition("\t")[0] + "\n" for line in RATINGS.splitlines())
    written = run("predict --task lcp test", test=unlabelled).stdout
    assert [line.rpartition("\t")[0] for line in written.splitlines()] == unlabelled.splitlines()
    report = json.loads(
        run("score gold --predictions run --system default --json", gold=RATINGS, run=written).stdout
    )
    assert report["metrics"] == pytest.approx(report["comparison"]["metrics"], abs=1e-3)
    assert report["metrics"]["spearman"] == 1


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("score ratings --predictions substitutes", "no complexity predictions"),
        ("score substitutes --predictions other", "no row has a context and target"),
        ("score substitutes --system ridge", "does not do substitution"),
        ("score substitutes --task lcp", "substitutes:1: the row has no complexity"),
        ("score ratings -O depth=2", "no chosen system has the option 'depth'"),
        ("score ratings --per-item ratings", "also the output"),
        ("score unlabelled", "rals predict"),
        ("score absent", "absent: cannot read"),
        ("predict --task lcp ratings -o ratings", "also the output"),
        ("train ratings -o model", "only 3 different sentences"),
    ],
)
def test_a_mistake_gets_one_line_and_loses_nothing(run, command, message):
    result = run(
        command, ratings=RATINGS, substitutes=SUBSTITUTES, other="Da.\tDa\tnu\n", unlabelled="Da.\tDa\n"
    )
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr
    assert Path("ratings").read_text("utf-8") == RATINGS


def test_train_learns_its_readers_and_scoring_on_its_rows_is_flagged(run):
    from rals_cli.complexity.model import ComplexityModel

    # Nurses: at home with medicine and lost in law.
    known = {"hemoragie": 0, "perfuzie": 0, "casă": 0, "ipotecă": 0.9, "litigiu": 0.9}
    ratings = "".join(f"Fișa {n} spune {word}.\t{word}\t{known[word]}\n" for word in known for n in range(8))
    report = json.loads(run("train gold -o model --json --folds 4", gold=ratings).stdout)
    assert report["metrics"]["mae"] < report["shipped"]["metrics"]["mae"] / 2
    assert report["counts"]["trained_on"] == 0
    nurses, shipped = ComplexityModel.load(Path("model")), ComplexityModel.load()
    assert nurses.word("hemoragie") < 0.15 < 0.75 < nurses.word("litigiu")
    assert nurses.word("hemoragiei") < shipped.word("hemoragiei")

    result = run("score gold --complexity-model model")
    assert "40 SEEN IN TRAINING" in result.stdout
    assert "trained on the sentences of 40 of these 40 rows" in result.stderr


def test_scoring_predictions_imports_no_model_library(run):
    run("score gold", gold=RATINGS)
    script = (
        "import sys; from rals_cli.cli.main import main;"
        "main('score gold --predictions gold'.split(), standalone_mode=False);"
        "print('heavy:', *{'scipy', 'sklearn', 'spacy', 'torch', 'wordfreq'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("heavy:\n")


@pytest.mark.shared
@needs_shared
@pytest.mark.parametrize(
    ("name", "official"),
    [
        ("en_UniHD_1", [7721, 5090, 3653, 2092, 8900, 9302, 9436, 4262, 5335, 5710]),
        ("en_UniHD_2", [8096, 5834, 4491, 2812, 9624, 9812, 9946, 4289, 6112, 6863]),
        ("es_UniHD_3", [6521, 4281, 3239, 1967, 8206, 8885, 9402, 3505, 5108, 5788]),
    ],
)
def test_the_official_tsar_figures_are_reproduced(name, official):
    gold, answers = (
        str(SHARED / "tsar" / f"tsar2022_{part}.tsv") for part in (f"{name[:2]}_test_gold", f"test_{name}")
    )
    result = CliRunner().invoke(main, ["score", gold, "--predictions", answers, "--json"])
    assert list(json.loads(result.stdout)["metrics"].values()) == [figure / 10_000 for figure in official]


@pytest.mark.shared
@needs_shared
@pytest.mark.parametrize(("name", "rows"), [("ht", 375), ("silver", 4270)])
def test_the_shipped_model_is_flagged_on_its_own_training_rows(name, rows):
    result = CliRunner().invoke(main, ["score", str(SHARED / "rals" / f"lcp-{name}.tsv"), "--json"])
    assert json.loads(result.stdout)["counts"]["trained_on"] == rows
