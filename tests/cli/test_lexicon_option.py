import json
import shutil
from pathlib import Path

import pytest

from tests.cli.running import HARD, SIMPLE, rals, refusal


@pytest.fixture
def lexicon(workplace):
    return Path(shutil.copytree(json.loads(rals("info", "--json"))["lexicon folder"], "lexicon"))


def test_a_read_only_lexicon_is_used_and_left_as_it_was(lexicon, monkeypatch):
    def state():
        return {path: path.stat().st_mtime_ns for path in (lexicon, *lexicon.rglob("*"))}

    before = state()
    for path in before:
        path.chmod(0o555)
    monkeypatch.setenv("RALS_LEXICON", "lexicon")
    assert rals(stdin=HARD).decode() == SIMPLE
    assert Path(json.loads(rals("info", "--json"))["lexicon folder"]).samefile(lexicon)
    assert state() == before


def test_a_missing_lexicon_is_named(workplace):
    assert "gone: no lexicon here" in refusal("--lexicon", "gone", stdin=HARD)


@pytest.mark.parametrize("name", ["manifest.json", "data.mdb"])
def test_a_damaged_lexicon_is_refused(lexicon, name):
    (file,) = lexicon.rglob(name)
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    assert "dex-builder" in refusal("--lexicon", lexicon, stdin=HARD)


def test_a_newer_lexicon_asks_for_an_upgrade(lexicon):
    manifest = lexicon / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"format_version": 999}))
    assert "upgrade" in refusal("--lexicon", lexicon, stdin=HARD)
