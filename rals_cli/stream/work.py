"""The work on one batch of units. It is the same in this process and in a worker."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Protocol, TypeVar

from rals_cli.edits import Edit, Kept, Passage, Rated, Result
from rals_cli.formats.decoding import Encoding
from rals_cli.formats.units import Document, Outcome, Reading, Unit
from rals_cli.formats.views.base import Needs
from rals_cli.stream.difficulty import difficulties

Answer = TypeVar("Answer")

# The simplifier's memory grows with what it is given at once.
_CALL_CHARACTERS = 100_000


class Simplifies(Protocol):
    """The part of `Simplifier` that streaming uses."""

    def simplify_passages(self, passages: Sequence[Passage], kept: bool = True) -> list[Result]: ...

    def tag_passages(self, passages: Sequence[Passage]) -> list[list[Rated]]: ...


@dataclass(frozen=True, slots=True)
class Batch:
    document: Document
    needs: Needs
    units: list[Unit]
    spacy_model: str | None = None


def work(simplifier: Simplifies, batch: Batch) -> list[Outcome]:
    needs = batch.needs
    readings = [batch.document.format.read(unit) for unit in batch.units]
    passages = [passage for reading in readings for _, passage in reading.passages]
    if not needs.edits:
        ratings = _in_calls(simplifier.tag_passages, passages)
        return [_rated(unit, reading, ratings) for unit, reading in zip(batch.units, readings, strict=True)]

    results = _in_calls(lambda some: simplifier.simplify_passages(some, kept=needs.kept), passages)
    outcomes = [
        _edited(batch.document, unit, reading, results)
        for unit, reading in zip(batch.units, readings, strict=True)
    ]
    if needs.annotation:
        outcomes = _with_annotation(batch.spacy_model, readings, outcomes)
    return _with_difficulty(simplifier, readings, outcomes) if needs.difficulty else outcomes


def _in_calls(call: Callable[[Sequence[Passage]], list[Answer]], passages: list[Passage]) -> Iterator[Answer]:
    start = size = 0
    for stop, passage in enumerate(passages, 1):
        size += len(passage.text)
        if size >= _CALL_CHARACTERS or stop == len(passages):
            yield from call(passages[start:stop])
            start, size = stop, 0


def _rated(unit: Unit, reading: Reading, ratings: Iterator[list[Rated]]) -> Outcome:
    rated: list[Rated] = []
    for offset, _ in reading.passages:
        rated += (
            Rated(start + offset, end + offset, word, value) for start, end, word, value in next(ratings)
        )
    return Outcome(unit.raw, unit.line, unit.column, reading.text, unit.raw, rated=rated)


def _edited(document: Document, unit: Unit, reading: Reading, results: Iterator[Result]) -> Outcome:
    edits: list[Edit] = []
    kept: list[Kept] = []
    groups = 0
    for offset, _ in reading.passages:
        result = next(results)
        if not offset:
            edits += result.edits
            kept += result.kept
        else:
            edits += [
                replace(edit, start=edit.start + offset, end=edit.end + offset, group=edit.group + groups)
                for edit in result.edits
            ]
            kept += [replace(word, start=word.start + offset, end=word.end + offset) for word in result.kept]
        if result.edits:
            groups += max(edit.group for edit in result.edits) + 1
    if not edits:
        return Outcome(unit.raw, unit.line, unit.column, reading.text, unit.raw, (), kept)
    writable = _encodable(edits, document.encoding)
    written, made = document.format.write(unit, writable) if writable else (unit.raw, ())
    return Outcome(unit.raw, unit.line, unit.column, reading.text, written, _renumbered(made), kept)


def _encodable(edits: list[Edit], encoding: Encoding) -> list[Edit]:
    if encoding.name.startswith("utf"):
        return edits
    lost = {edit.group for edit in edits if not encoding.can_write(edit.replacement)}
    return [
        replace(edit, alternatives=tuple(filter(encoding.can_write, edit.alternatives)))
        for edit in edits
        if edit.group not in lost
    ]


def _renumbered(edits: Sequence[Edit]) -> list[Edit]:
    """Groups from 0, in the order that they appear, with no gaps."""
    numbers = {group: number for number, group in enumerate(dict.fromkeys(edit.group for edit in edits))}
    return [
        edit if edit.group == numbers[edit.group] else replace(edit, group=numbers[edit.group])
        for edit in edits
    ]


def _with_annotation(
    spacy_model: str | None, readings: list[Reading], outcomes: list[Outcome]
) -> list[Outcome]:
    from rals_cli.stream.annotate import annotate

    units = [
        list(_simplified(reading, outcome.edits)) for reading, outcome in zip(readings, outcomes, strict=True)
    ]
    found = _in_calls(lambda some: annotate(some, spacy_model), list(chain.from_iterable(units)))
    return [
        outcome._replace(annotated=list(chain.from_iterable(islice(found, len(passages)))))
        for outcome, passages in zip(outcomes, units, strict=True)
    ]


def _with_difficulty(
    simplifier: Simplifies, readings: list[Reading], outcomes: list[Outcome]
) -> list[Outcome]:
    originals = [[passage for _, passage in reading.passages] for reading in readings]
    simplified = [
        list(_simplified(reading, outcome.edits)) if outcome.edits else []
        for reading, outcome in zip(readings, outcomes, strict=True)
    ]
    before, after = (difficulties(simplifier.tag_passages, texts) for texts in (originals, simplified))
    return [
        outcome._replace(before=old, after=new if outcome.edits else old)
        for outcome, old, new in zip(outcomes, before, after, strict=True)
    ]


def _simplified(reading: Reading, edits: Sequence[Edit]) -> Iterator[Passage]:
    """A unit's passages with its edits made."""
    index = 0
    for offset, passage in reading.passages:
        own = []
        while index < len(edits) and edits[index].end <= offset + len(passage.text):
            own.append(
                replace(edits[index], start=edits[index].start - offset, end=edits[index].end - offset)
            )
            index += 1
        protected = []
        for start, end in passage.protected:
            growth = sum(len(edit.replacement) - len(edit.original) for edit in own if edit.end <= start)
            protected.append((start + growth, end + growth))
        yield Passage(Result(passage.text, tuple(own)).simplified, tuple(protected), style=passage.style)
