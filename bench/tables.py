"""Figures and tables as the docs write them."""

from collections.abc import Iterable, Sequence


def figure(value: float | None, decimals: int = 2) -> str:
    """With no leading zero, as in the paper."""
    return "undefined" if value is None else f"{value:.{decimals}f}".replace("0.", ".", 1)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()
