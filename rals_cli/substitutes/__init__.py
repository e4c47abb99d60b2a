"""Rank substitutes for a given word, as the shared tasks ask. Unlike the filter, this never abstains."""

from collections.abc import Sequence

from rals_cli.complexity.target import Item
from rals_cli.settings import Settings


def suggest(items: Sequence[Item], settings: Settings | None = None) -> list[list[str]]:
    """Up to ten inflected substitutes for each item, best first and in lower case."""
    from rals_cli.substitutes.ranker import Suggester

    return Suggester(settings or Settings()).suggest(items)
