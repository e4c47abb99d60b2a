"""Read gold, predictions and unlabelled input in the layouts of TSAR, MLSP and the RALS release."""

import re
from dataclasses import dataclass
from pathlib import Path

from rals_cli.errors import RalsError
from rals_cli.evaluation.items import Dataset, Row, locate
from rals_cli.formats.decoding import open_source
from rals_cli.formats.spreadsheet import Record, split_records

MAX_CHARACTERS = 100_000_000
MAX_CELL_CHARACTERS = 20_000

# Where a header has two names for one thing, the earlier here wins.
_COLUMN_NAMES = {
    "context": ("text", "context", "sentence"),
    "target": ("token", "target", "word"),
    "complexity": ("complexity", "rating", "score", "prediction"),
    "id": ("id",),
    "language": ("language",),
}
_SUBSTITUTE_COLUMN = re.compile(r"(?:substitut(?:e|ion)|candidate)s?[ _-]?\d*")
_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d{1,2})?")
_ROWS_SAMPLED = 30


@dataclass(frozen=True, slots=True)
class Layout:
    """Which cell holds what. Cells from `width` on are substitutes, if the layout is `open_ended`."""

    columns: dict[str, int]
    width: int
    open_ended: bool = True
    substitutes: tuple[int, ...] = ()


def read_dataset(path: Path, encoding: str | None = None) -> Dataset:
    with open_source(path, encoding) as source:
        blocks, size = [], 0
        for block in source.blocks:
            blocks.append(block)
            if (size := size + len(block)) > MAX_CHARACTERS:
                raise RalsError(f"{source.name}: the file is over {MAX_CHARACTERS:,} characters; split it")
    return parse_dataset("".join(blocks), Path(source.name))


def parse_dataset(text: str, path: Path) -> Dataset:
    records = split_records(text, str(path))
    for record in records:
        if max(map(len, record.cells)) > MAX_CELL_CHARACTERS:
            raise RalsError(
                f"{path}:{record.line}: a cell is over {MAX_CELL_CHARACTERS:,} characters; shorten it"
            )
    layout, body = _find_header(records, path) or (_infer_layout(records[:_ROWS_SAMPLED]), records)
    if not body:
        raise RalsError(f"{path}: the file has no rows; give one for each target")
    return Dataset(path, tuple(_read_row(record, layout, path) for record in body))


def _find_header(records: list[Record], path: Path) -> tuple[Layout, list[Record]] | None:
    """Notes may stand above a header, but rows of data may not, for they would be lost."""
    for index, record in enumerate(records[:_ROWS_SAMPLED]):
        names = [cell.lower() for cell in record.cells]
        columns = {
            field: names.index(name)
            for field, known in _COLUMN_NAMES.items()
            if (name := next((name for name in known if name in names), None))
        }
        if "target" in columns and ("context" in columns or "complexity" in columns):
            for column in columns.values():
                if names.count(names[column]) > 1:
                    raise RalsError(
                        f"{path}:{record.line}: two columns are named {names[column]!r}; rename one"
                    )
            substitutes = tuple(
                column for column, name in enumerate(names) if _SUBSTITUTE_COLUMN.fullmatch(name)
            )
            layout = Layout(columns, len(names), len(names) - 1 in substitutes, substitutes)
            # Files joined by `cat` repeat their header.
            return layout, [row for row in records[index + 1 :] if row.cells != record.cells]
        if _target_follows(record, 0) or _target_follows(record, 2):
            break
    return None


def _target_follows(record: Record, context: int) -> bool:
    cells = record.cells[context : context + 2]
    return len(cells) == 2 and locate(*cells) is not None


def _infer_layout(sample: list[Record]) -> Layout:
    """MLSP's rows start with an id and a language, and TSAR's with the context. Most rows decide."""

    def fit(context: int) -> int:
        return sum(_target_follows(record, context) for record in sample)

    fields = ["id", "language", "context", "target"] if fit(2) > fit(0) else ["context", "target"]
    answers = [record.cells[len(fields)] for record in sample if len(record.cells) > len(fields)]
    if answers and sum(bool(_NUMBER.fullmatch(answer)) for answer in answers) * 2 >= len(answers):
        fields.append("complexity")
    return Layout({field: column for column, field in enumerate(fields)}, len(fields))


def _read_row(record: Record, layout: Layout, path: Path) -> Row:
    def fault(message: str) -> RalsError:
        return RalsError(f"{path}:{record.line}: {message}")

    cells = record.cells + [""] * (layout.width - len(record.cells))
    if len(cells) > layout.width and not layout.open_ended:
        raise fault(
            f"the row has {len(cells)} cells and the header {layout.width}; quote any that hold the separator"
        )
    values = {field: cells[column] for field, column in layout.columns.items()}
    for field in ("context", "target"):
        if values.get(field) == "":
            expected = ", ".join(sorted(layout.columns, key=layout.columns.__getitem__))
            raise fault(f"the row has no {field}; give it the cells {expected}, or delete it")
    rating = values.get("complexity", "")
    if rating and not (len(rating) < 40 and _NUMBER.fullmatch(rating)):
        raise fault(f"the complexity {rating[:40]!r} is not a number; write one from 0 to 1, such as 0.25")
    substitutes = [cells[column] for column in layout.substitutes] + cells[layout.width :]
    if rating and substitutes and substitutes[0].isdigit():
        raise fault(
            f"the complexity is followed by the number {substitutes[0][:40]}; write it as one cell, like 0.25"
        )
    return Row(
        record.line,
        values.get("context", values["target"]),
        values["target"],
        values.get("id", ""),
        values.get("language", ""),
        float(rating.replace(",", ".")) if rating else None,
        tuple(filter(None, substitutes)),
    )
