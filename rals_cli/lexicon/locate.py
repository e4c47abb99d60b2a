"""Choose the lexicon to use, and compile the core one on first use."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from rals_cli.errors import RalsError
from rals_cli.lexicon import layout
from rals_cli.lexicon.reader import Lexicon


def default_folder() -> Path:
    """Where dex-builder writes, and where rals looks first."""
    return platformdirs.user_data_path("rals", appauthor=False) / "lexicon"


def cache_folder() -> Path:
    return platformdirs.user_cache_path("rals", appauthor=False)


def open_lexicon(choice: str | Path | None, open_core: Callable[[], Lexicon]) -> Lexicon:
    """The first of: `choice`, `$RALS_LEXICON`, a lexicon in the default folder, and the core lexicon."""
    choice = choice or os.environ.get("RALS_LEXICON")
    if not choice and os.path.exists(default_folder() / layout.MANIFEST):
        choice = default_folder()
    if not choice or choice == "core":
        return open_core()
    return Lexicon(os.path.expanduser(choice))


def open_cached(key: str, write: Callable[[Path], object]) -> Lexicon:
    """The lexicon cached under `key`. If it is absent or damaged, one process writes it and the rest wait.

    Where the cache cannot be written, a temporary folder serves for as long as the process lives.
    """
    folder = cache_folder() / f"core-{layout.FORMAT_VERSION}-{key}"
    with suppress(RalsError):
        return Lexicon(folder)

    from filelock import FileLock

    with suppress(OSError, RalsError), FileLock(folder.with_suffix(".lock")):
        with suppress(RalsError):
            return Lexicon(folder)
        shutil.rmtree(folder, ignore_errors=True)
        write(folder)
        return Lexicon(folder)
    folder = _temporary_folder(folder.parent)
    write(folder)
    return Lexicon(folder)


def _temporary_folder(cache: Path) -> Path:
    try:
        folder = Path(tempfile.mkdtemp(prefix="rals-"))
    except OSError:
        raise RalsError(
            f"{cache}: cannot write the core lexicon here or in a temporary folder; set TMPDIR"
        ) from None
    owner = os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == owner:
            shutil.rmtree(folder, ignore_errors=True)

    return folder
