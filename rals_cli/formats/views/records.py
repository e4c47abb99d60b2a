"""`--to jsonl`: one object for each line or record of the input. docs/formats.md describes the fields."""

import json
from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from rals_cli.edits import Edit, Kept, Rated, apply_edits
from rals_cli.errors import RalsError
from rals_cli.formats.corpus import Corpus
from rals_cli.formats.decoding import MAX_LINE_CHARACTERS, split_lines
from rals_cli.formats.inert import inert_json
from rals_cli.formats.input import STDIN_NAME
from rals_cli.formats.units import Document, Outcome
from rals_cli.formats.views.base import Needs, View

VERSION = 1

Item = TypeVar("Item", Edit, Kept, Rated)
Fields = dict[str, Any]

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class _Part(NamedTuple):
    """What a unit holds of one line. Its text starts at `start` in the unit, and at `column` in the line."""

    text: str
    start: int
    column: int
    # None if the line goes on in the next unit.
    line_end: str | None


class _Records(View):
    """Gathers the parts of each line, already encoded, which keeps a very long line small."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._encoded: dict[str, list[str]] = defaultdict(list)
        self._brackets: dict[str, tuple[str, str]] = {}
        self._line = 0

    @abstractmethod
    def _fields(self, outcome: Outcome, parts: list[_Part]) -> Iterator[tuple[Fields, Fields]]:
        """For each part: its strings and lists, which add up over a line, and its other fields."""

    def _origin(self, outcome: Outcome | None, line_end: str) -> Fields:
        """What the record says of the input that it came from."""
        return {} if self.document.name == STDIN_NAME else {"file": self.document.name}

    def show(self, outcome: Outcome) -> str:
        if outcome.column > MAX_LINE_CHARACTERS:
            raise RalsError(
                f"{self.document.name}:{outcome.line}: the line has over {MAX_LINE_CHARACTERS:,} characters, "
                "too many for one JSON object; split it"
            )
        parts = self._parts(outcome)
        records = []
        for number, (part, (contents, extra)) in enumerate(
            zip(parts, self._fields(outcome, parts), strict=True)
        ):
            self._line = outcome.line + number
            if part.line_end is None or self._encoded:
                self._gather(contents)
                contents = {}
            if part.line_end is not None:
                records.append(self._record(contents, {**extra, **self._origin(outcome, part.line_end)}))
        return "".join(records)

    def finish(self) -> str:
        return self._record({}, self._origin(None, "")) if self._encoded else ""

    def _parts(self, outcome: Outcome) -> list[_Part]:
        if self.document.format.has_records:
            return [_Part(outcome.text, 0, 0, "\n")]
        parts = []
        start = 0
        for line in split_lines(outcome.text):
            text = line.rstrip("\r\n")
            parts.append(_Part(text, start, 0 if start else outcome.column, line[len(text) :] or None))
            start += len(line)
        return parts

    def _gather(self, contents: Fields) -> None:
        for key, value in contents.items():
            self._brackets[key] = ('"', '"') if isinstance(value, str) else ("[", "]")
            self._encoded[key] += [inert_json(_encode(value)[1:-1])] if value else []

    def _record(self, contents: Fields, extra: Fields) -> str:
        if not self._encoded:
            return inert_json(_encode({"line": self._line, **contents, **extra, "version": VERSION})) + "\n"
        pieces = [f'{{"line": {self._line}']
        while self._encoded:
            key = next(iter(self._encoded))
            opening, closing = self._brackets[key]
            pieces += (
                f', "{key}": {opening}',
                (", " if opening == "[" else "").join(self._encoded.pop(key)),
                closing,
            )
        pieces += ", ", inert_json(_encode({**extra, "version": VERSION}))[1:], "\n"
        return "".join(pieces)


class EditRecords(_Records):
    needs = Needs(kept=True)

    def _fields(self, outcome: Outcome, parts: list[_Part]) -> Iterator[tuple[Fields, Fields]]:
        sizes = Counter(edit.group for edit in outcome.edits)
        unseen = dict(sizes)
        first_group = self.numbered
        self.numbered += len(sizes)
        open_groups: set[int] = set()
        for part, edits, kept in zip(
            parts, _share(outcome.edits, parts), _share(outcome.kept, parts), strict=True
        ):
            for edit in edits:
                unseen[edit.group] -= 1
                (open_groups.add if unseen[edit.group] else open_groups.discard)(edit.group)
            if part.start:
                edits = [
                    replace(edit, start=edit.start - part.start, end=edit.end - part.start) for edit in edits
                ]
            contents = {
                "text": part.text,
                "simplified": apply_edits(part.text, edits),
                "edits": [self._edit(edit, part.column, first_group, sizes[edit.group]) for edit in edits],
                "kept": [{**_word(word, part), "reason": word.reason} for word in kept],
            }
            yield contents, {"continues": True} if open_groups else {}

    def _edit(self, edit: Edit, shift: int, first_group: int, group_size: int) -> Fields:
        fields: Fields = {
            "start": edit.start + shift,
            "end": edit.end + shift,
            "original": edit.original,
            "replacement": edit.replacement,
            "kind": edit.kind,
            "group": first_group + edit.group,
            "group_size": group_size,
        }
        if edit.kind == "substitution":
            fields["complexity"] = _rounded(edit.complexity)
            fields["confidence"] = _rounded(edit.confidence)
            fields["source"] = edit.source
            fields["alternatives"] = edit.alternatives
        if edit.words and self.document.format.name == "conllu":
            fields["words"] = [word._asdict() for word in edit.words]
        return fields

    def _origin(self, outcome: Outcome | None, line_end: str) -> Fields:
        """All that `rals apply` needs to write the input again, unless it is plain UTF-8 with LF."""
        fields = super()._origin(outcome, line_end)
        document = self.document
        if document.format.name != "text":
            fields["format"] = document.format.name
        if isinstance(document.format, Corpus):
            fields["field"] = document.format.field
        if outcome and document.format.has_records:
            fields["raw"] = outcome.raw
        if line_end != "\n":
            fields["eol"] = line_end
        if document.encoding.name != "utf-8":
            fields["encoding"] = document.encoding.name
        if document.encoding.bom and self._line == 1:
            fields["bom"] = True
        return fields

    def finish(self) -> str:
        if self._line == 0 and self.document.encoding.bom:  # Notepad's empty file.
            self._line = 1
            fields = {
                key: value for key, value in self._origin(None, "").items() if key not in ("format", "field")
            }
            return self._record({"text": "", "simplified": "", "edits": [], "kept": []}, fields)
        return super().finish()


class TagRecords(_Records):
    needs = Needs(edits=False, ratings=True)

    def _fields(self, outcome: Outcome, parts: list[_Part]) -> Iterator[tuple[Fields, Fields]]:
        for part, words in zip(parts, _share(outcome.rated, parts), strict=True):
            yield {"text": part.text, "words": [_word(word, part) for word in words]}, {}


def _share(items: Sequence[Item], parts: list[_Part]) -> list[Sequence[Item]]:
    """The items that start in each part."""
    if len(parts) == 1:
        return [items]
    shares: list[list[Item]] = [[] for _ in parts]
    index = 0
    for item in items:
        while index + 1 < len(parts) and item.start >= parts[index + 1].start:
            index += 1
        shares[index].append(item)
    return list(shares)


def _word(word: Kept | Rated, part: _Part) -> Fields:
    """A word that runs over a line break ends, here, with its first line."""
    shift = part.column - part.start
    return {
        "start": word.start + shift,
        "end": min(word.end, part.start + len(part.text)) + shift,
        "word": word.word,
        "complexity": _rounded(word.complexity),
    }


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(float(number), 3)
