import pytest
from click.testing import CliRunner

from rals_cli.cli.main import main


@pytest.fixture
def rals(tmp_path, monkeypatch):
    """Run the command in an empty folder. Each keyword is the name and the text of a file to put there."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)

    return run
