"""The view for each value of `--to`."""

from rals_cli.errors import RalsError
from rals_cli.formats.units import Format
from rals_cli.formats.views.base import OwnFormat, Prose, View
from rals_cli.formats.views.diff import Diff
from rals_cli.formats.views.page import Page
from rals_cli.formats.views.records import EditRecords
from rals_cli.formats.views.treebank import Treebank


def choose_view(to: str | type[View] | None, format: Format) -> type[View]:
    if isinstance(to, type):
        return to
    views: dict[str | None, type[View]] = {
        None: OwnFormat,
        "text": Prose if format.has_records else OwnFormat,
        "conllu": OwnFormat if format.name == "conllu" else Treebank,
        "jsonl": EditRecords,
        "diff": Diff,
        "html": Page,
    }
    if to not in views:
        raise RalsError(f"unknown output format {to!r}; use text, conllu, jsonl, diff or html")
    return views[to]
