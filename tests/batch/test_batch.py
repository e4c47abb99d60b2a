import gzip
import json
import shutil
import signal
from pathlib import Path

import pytest
from click.testing import CliRunner

from rals_cli.batch.job import Job, SetupError
from rals_cli.batch.receipts import receipt_path, settings_digest
from rals_cli.batch.tree import scan
from rals_cli.cli.main import main
from rals_cli.default_lexicon import load_lexicon
from rals_cli.settings import Settings
from rals_cli.stream.runner import Conversion


def test_mirrors_the_tree_as_the_filter_would_and_survives_a_bad_file(corpus):
    corpus.write("bad.txt", "Un rând.\nUn\0altul.\n")
    status, stdout, stderr = corpus.run("dst", "-j", "2")
    summary = json.loads(stdout)
    assert (status, summary["written"], summary["failed"]) == (2, 2, 1)
    assert stderr.startswith("rals: src/bad.txt:")
    assert summary["failures"] == [stderr.splitlines()[0].removeprefix("rals: ")]
    assert summary["words"] > summary["edits"] >= summary["substitutions"] > 0
    assert summary["difficulty_after"] < summary["difficulty_before"]
    outputs = {name: content for name, content in corpus.contents("dst").items() if name[0] != "."}
    assert outputs == {
        name: CliRunner().invoke(main, [f"src/{name}", "--lexicon", "core"]).stdout_bytes
        for name in ("a.txt", "deep/er/b.md")
    }


def test_a_killed_run_resumes_to_the_same_bytes(corpus):
    corpus.enlarge()
    unbroken = json.loads(corpus.run("unbroken", "-j", "2")[1])
    process = corpus.start("dst", "-j", "1")
    corpus.wait_for_output(process, "dst")
    while not list(Path("dst/.rals-batch").glob("*.json")):
        assert process.poll() is None
    process.kill()
    assert corpus.finish(process)[0] == -signal.SIGKILL
    whole = corpus.contents("unbroken")
    assert all(whole[name] == text for name, text in corpus.contents("dst").items() if name.endswith(".txt"))

    status, stdout, _ = corpus.run("dst", "-j", "1")
    resumed = json.loads(stdout)
    assert (status, resumed["skipped"] > 0, resumed["written"] > 0) == (0, True, True)
    assert resumed | {"written": 14, "skipped": 0} == unbroken
    assert corpus.contents("dst") == whole


def test_bad_settings_are_one_message(corpus):
    status, stdout, stderr = corpus.run("dst", "--spacy-model", "no_such_model", "-j", "1")
    assert (status, stdout, stderr.count("\n")) == (2, "", 1)
    assert "no_such_model" in stderr


def redone(to=None, **changes):
    """The names of the files that a run in this process writes."""
    settings = Settings(**changes)
    job = Job(Path("src"), Path("dst"), settings, settings_digest(settings), Conversion(to=to))
    Path("dst/.rals-batch").mkdir(parents=True, exist_ok=True)
    reports = {file.source.name: job(file) for file in scan(job.source, job.destination, (), to).files}
    assert not any(report.fault for report in reports.values())
    return sorted(name for name, report in reports.items() if not report.skipped)


def test_redoes_what_has_changed_and_nothing_else(corpus):
    assert (redone(), redone()) == (["a.txt", "b.md"], [])
    for spoil in (
        lambda: corpus.write("a.txt", "Ulterior a plecat.\n"),
        lambda: Path("dst/a.txt").write_text("Cut sh"),
        lambda: Path("dst/a.txt").unlink(),
        lambda: receipt_path(Path("dst"), Path("a.txt")).write_text('{"counts": 1'),
    ):
        spoil()
        assert redone() == ["a.txt"]
    assert redone(threshold=0.9) == ["a.txt", "b.md"]


def test_a_file_that_it_never_wrote_fails_unless_overwritten(corpus):
    corpus.write("other.txt", "Nimic.\n")
    Path("dst/.rals-batch").mkdir(parents=True)
    Path("dst/other.txt").write_text("notes\n")
    status, stdout, stderr = corpus.run("dst", "-j", "1")
    assert (status, json.loads(stdout)["written"], Path("dst/other.txt").read_text()) == (2, 2, "notes\n")
    assert "dst/other.txt: `rals batch` did not write this; move it away, or give --overwrite" in stderr
    assert corpus.run("dst", "-j", "1", "--overwrite")[0] == 0
    assert Path("dst/other.txt").read_text() == "Nimic.\n"


def test_an_output_whose_receipt_was_never_written_is_no_conflict(corpus):
    Path("src/c.txt.gz").write_bytes(gzip.compress(Path("src/a.txt").read_bytes()))
    redone()
    whole = corpus.contents("dst")
    shutil.rmtree("dst/.rals-batch")
    assert redone() == ["a.txt", "b.md", "c.txt.gz"]
    assert corpus.contents("dst") == whole


def test_a_word_list_counts_by_its_contents(corpus):
    keep = Path("keep")
    keep.write_text("imobil\n")
    redone(keep=keep)
    assert "Ulterior" not in Path("dst/a.txt").read_text(encoding="utf-8")
    keep.write_text("ulterior\n")
    assert redone(keep=keep) == ["a.txt", "b.md"]
    assert "Ulterior" in Path("dst/a.txt").read_text(encoding="utf-8")


def test_another_lexicon_redoes_all(corpus):
    shutil.copytree(load_lexicon("core").path, "lexicon")
    manifest = Path("lexicon/manifest.json")
    redone()
    assert redone(lexicon="lexicon") == []
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"dump_hash": "other"}))
    assert redone(lexicon="lexicon") == ["a.txt", "b.md"]


def test_a_worker_with_other_settings_ends_the_run(corpus):
    job = Job(Path("src"), Path("dst"), Settings(lexicon="core"), "made elsewhere", Conversion())
    with pytest.raises(SetupError, match="make them alike"):
        job(scan(job.source, job.destination, (), None).files[0])
