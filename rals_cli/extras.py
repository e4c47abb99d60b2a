"""Optional dependencies."""

from collections.abc import Iterator
from contextlib import contextmanager

from rals_cli.errors import RalsError


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Put this around the imports that only the package's `extra` provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise RalsError(
            f"this needs {error.name}; in the source folder, run: pip install '.[{extra}]'"
        ) from None
