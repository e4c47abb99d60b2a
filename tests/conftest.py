import signal

import pytest
from hypothesis import settings

from training.corpus import SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A run in the background ignores Ctrl-C, and the commands that it starts would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """No test reads or writes the user's cache, lexicon or settings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "data"))
        patch.delenv("RALS_LEXICON", raising=False)
        yield


def pytest_runtest_setup(item):
    if item.get_closest_marker("shared") and not SHARED.is_dir():
        pytest.skip("the data folder ../shared is absent")


@pytest.fixture(scope="session")
def simplifier(own_folders):
    from rals_cli import Simplifier

    return Simplifier(lexicon="core")


@pytest.fixture(scope="session")
def stand_in_lexicon(own_folders, tmp_path_factory):
    """The folder of a lexicon built from the stand-in dump. For `shared` tests."""
    from click.testing import CliRunner

    from dex_builder.cli import command

    folder = tmp_path_factory.mktemp("stand-in") / "lexicon"
    result = CliRunner().invoke(
        command, [str(SHARED / "dexonline" / "dex-database.sql.gz"), "-o", str(folder)]
    )
    assert result.exit_code == 0, result.output
    return folder
