import pytest

from rals_cli.complexity.table import WordTable
from rals_cli.errors import RalsError


def test_values_survive_a_save_rounded_and_bounded(tmp_path):
    WordTable.build({"casă": 1.26, "casa": 0, "mare": 999, "mic": -1}, step=0.25).save(tmp_path / "table")
    table = WordTable.load(tmp_path / "table")
    assert [table.get(word) for word in ("casă", "casa", "mare", "mic")] == [1.25, 0, 63.75, 0]
    assert [table.get(word) for word in ("", "case", "\ud800")] == [None] * 3


def test_a_file_cut_anywhere_is_refused(tmp_path):
    path = tmp_path / "table"
    WordTable.build({"a": 1, "b": 2}, step=1).save(path)
    whole = path.read_bytes()
    for size in range(len(whole)):
        path.write_bytes(whole[:size])
        with pytest.raises(RalsError, match="reinstall"):
            WordTable.load(path)
