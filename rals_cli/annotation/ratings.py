"""Read people's ratings of words on the five levels from very familiar to very difficult."""

import re
from dataclasses import dataclass
from pathlib import Path

from rals_cli.annotation.sheets import Sheet, read_sheet
from rals_cli.errors import RalsError
from rals_cli.evaluation.items import essence, locate
from rals_cli.formats.spreadsheet import Record

LABELS = ("very familiar", "simple", "neutral", "difficult", "very difficult")
_LEVELS = {name: level / 4 for level, label in enumerate(LABELS) for name in (label, str(level + 1))}
_SHARE = re.compile(r"0|0?[.,][0-9]{1,20}|1(?:[.,]0{1,20})?")
_NOT_RATED = ("", "-", "na", "n/a")

_FIELDS = ("id", "language", "context", "target")
_OTHER_NAMES = {"text": "context", "sentence": "context", "token": "target", "word": "target"}
_RATING_COLUMN = re.compile(r"(?:rating|label|complexity)[ _-]?\d*")
_RATER_COLUMN = re.compile(r"(?:rater|annotator|worker)(?:[ _-]?id)?")


@dataclass(frozen=True, slots=True)
class RatedWord:
    # From 0 to 1.
    ratings: list[float]
    id: str
    language: str
    context: str
    target: str

    @property
    def complexity(self) -> float:
        return sum(self.ratings) / len(self.ratings)


def read_ratings(path: Path, scale: str = "1-5", encoding: str | None = None) -> list[RatedWord]:
    """Rows of `id, language, context, target, rating…`. Rows that agree in the first four cells are pooled.

    A rating is one of `LABELS`, or a number on `scale`, which is "1-5" or "0-1".
    """
    sheet = read_sheet(path, encoding, (*_FIELDS, *_OTHER_NAMES))
    fields, rating_columns = _header_layout(sheet) if sheet.header else _plain_layout(sheet)
    words: dict[tuple[str, ...], RatedWord] = {}
    for row in sheet.rows:
        cells = dict(enumerate(row.cells))
        named = [cells.get(fields[name], "") if name in fields else "" for name in _FIELDS]
        word = words.setdefault(tuple(map(essence, named)), RatedWord([], *named))
        written = [cells.get(column, "") for column in rating_columns]
        ratings = [_rating(cell, scale, sheet, row) for cell in written if cell.lower() not in _NOT_RATED]
        if not (word.context and word.target and ratings):
            raise sheet.fault(row, "the row needs a context, a target and a rating; complete or delete it")
        word.ratings.extend(ratings)
    return list(words.values())


def _header_layout(sheet: Sheet) -> tuple[dict[str, int], list[int]]:
    """The ratings are in the columns named so or, where columns bear the raters' names, in all the others."""
    names = [_OTHER_NAMES.get(name, name) for name in sheet.header]
    if "context" not in names or "target" not in names:
        raise RalsError(f"{sheet.name}: the header lacks context or target; name those two columns")
    others = [column for column, name in enumerate(names) if name and name not in _FIELDS]
    ratings = [column for column in others if _RATING_COLUMN.fullmatch(names[column])]
    return (
        {name: names.index(name) for name in _FIELDS if name in names},
        ratings or [column for column in others if not _RATER_COLUMN.fullmatch(names[column])],
    )


def _plain_layout(sheet: Sheet) -> tuple[dict[str, int], list[int]]:
    """The id and the language may be absent. Where the first row has its target tells."""
    first = [*sheet.rows[0].cells, "", "", ""]
    names = _FIELDS[2:] if locate(first[0], first[1]) and not locate(first[2], first[3]) else _FIELDS
    width = max(len(row.cells) for row in sheet.rows)
    return {name: column for column, name in enumerate(names)}, list(range(len(names), width))


def _rating(cell: str, scale: str, sheet: Sheet, row: Record) -> float:
    if scale == "0-1" and _SHARE.fullmatch(cell):
        return float(cell.replace(",", "."))
    # Spreadsheets write 3 as 3.0 in a column with gaps.
    name = re.sub(r"[.,]0+$", "", " ".join(cell.lower().replace("_", " ").split()))
    if name in (_LEVELS if scale == "1-5" else LABELS):
        return _LEVELS[name]
    other = "0-1" if scale == "1-5" else "1-5"
    raise sheet.fault(
        row,
        f"{cell[:40]!r} is no rating on the scale {scale} and none of {', '.join(LABELS)}; "
        f"correct it, or give --scale {other}",
    )
