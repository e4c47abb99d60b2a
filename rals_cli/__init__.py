"""Replace hard Romanian words with simple ones. `docs/api.md` describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rals_cli.edits import Edit, Kept, Passage, Rated, Result
    from rals_cli.errors import RalsError
    from rals_cli.simplifier import Simplifier
    from rals_cli.stream.runner import Conversion, simplify_file

__all__ = [
    "Conversion",
    "Edit",
    "Kept",
    "Passage",
    "RalsError",
    "Rated",
    "Result",
    "Simplifier",
    "simplify_file",
]


def __getattr__(name: str) -> Any:
    """Import on first use, so that `rals --help` pays for none of them."""
    for module in ("errors", "edits", "stream.runner", "simplifier") if name in __all__ else ():
        if hasattr(found := import_module(f"rals_cli.{module}"), name):
            return getattr(found, name)
    raise AttributeError(f"module 'rals_cli' has no attribute '{name}'")
