import pytest

from tests.cli.running import move_in


@pytest.fixture
def workplace(tmp_path_factory, monkeypatch):
    move_in(tmp_path_factory, monkeypatch)
