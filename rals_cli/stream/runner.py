"""Stream inputs through a simplifier to one output."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol, runtime_checkable

from rals_cli.errors import RalsError
from rals_cli.formats.choose import format_by_content, format_by_extension, make_format, refuse_markup
from rals_cli.formats.decoding import Encoding, open_source
from rals_cli.formats.joining import CannotJoin, Joiner
from rals_cli.formats.output import Sink, open_output
from rals_cli.formats.units import Difficulty, Document, Outcome, UnitError
from rals_cli.formats.views.base import View
from rals_cli.formats.views.choose import choose_view
from rals_cli.stream.context import Context
from rals_cli.stream.work import Batch, Simplifies, work

StrPath = str | os.PathLike[str]
Answered = Iterator[tuple[Batch, Callable[[], list[Outcome]]]]


@runtime_checkable
class Pool(Protocol):
    """Simplifiers in other processes: see `rals_cli.stream.workers.Workers`."""

    def map(self, batches: Iterable[Batch]) -> Answered: ...


@dataclass(frozen=True, slots=True)
class Conversion:
    """How to read and what to write. None means what the command does without that option."""

    from_format: str | None = None
    # A value of `--to`, or a view of your own.
    to: str | type[View] | None = None
    field: str = "text"
    encoding: str | None = None
    # Whether to fill in the summary's difficulty.
    measure_difficulty: bool = False
    # The pipeline that annotates text for CoNLL-U output.
    spacy_model: str | None = None
    # Write UTF-8 whatever the input's encoding, as a terminal needs.
    for_terminal: bool = False


@dataclass(slots=True)
class Summary:
    """What a run did. `before.words` is the number of words, where difficulty was measured."""

    substitutions: int = 0
    edits: int = 0
    # Hard words left alone, if the output lists them.
    kept: int = 0
    before: Difficulty = field(default_factory=Difficulty)
    after: Difficulty = field(default_factory=Difficulty)

    def add(self, outcome: Outcome) -> None:
        self.kept += len(outcome.kept)
        if outcome.edits:
            self.edits += len(outcome.edits)
            self.substitutions += len({edit.group for edit in outcome.edits})
        if outcome.before.words:
            self.before = self.before.plus(outcome.before)
            self.after = self.after.plus(outcome.after)


def simplify_file(
    simplifier: Simplifies | Pool, source: StrPath, target: StrPath, conversion: Conversion | None = None
) -> Summary:
    """Simplify `source` into `target`, which appears only when it is whole. "-" is a standard stream."""
    with open_output(target, [source]) as sink:
        return simplify_stream(simplifier, [source], sink, conversion or Conversion())


def simplify_stream(
    simplifier: Simplifies | Pool,
    sources: Sequence[StrPath],
    sink: Sink,
    conversion: Conversion,
    summary: Summary | None = None,
) -> Summary:
    """Write each of `sources` to `sink` in turn, and flush whenever all that has arrived is answered."""
    summary = summary or Summary()
    batches = (batch for source in sources for batch in _read(source, conversion))
    if isinstance(simplifier, Pool):
        answered = simplifier.map(batches)
    else:
        answered = ((batch, partial(work, simplifier, batch)) for batch in batches)
    # Only a lone surrogate from a JSON escape, or from a file's name, can fail to encode.
    output = Joiner(sink, "backslashreplace")
    view: View | None = None
    for batch, wait in answered:
        if view is None or view.document is not batch.document:
            numbered = view.numbered if view else 0
            view = choose_view(conversion.to, batch.document.format)(batch.document)
            view.numbered = numbered
            output.start(Encoding() if conversion.for_terminal else view.encoding, view.format_name)
        with _naming(batch.document):
            outcomes = wait()
        for outcome in outcomes:
            summary.add(outcome)
        try:
            output.write("".join(map(view.show, outcomes)) if batch.units else view.finish())
        except CannotJoin as error:
            raise RalsError(f"{batch.document.name}: {error}") from None
        sink.flush()
    return summary


def _read(path: StrPath, conversion: Conversion) -> Iterator[Batch]:
    """An input's batches. The last one, and no other, is empty."""
    with open_source(path, conversion.encoding) as source:
        name = conversion.from_format or format_by_extension(source.name)
        if name is None:
            refuse_markup(source.name)
            name, source = format_by_content(source)
        document = Document(source.name, source.encoding, make_format(name, conversion.field))
        needs = choose_view(conversion.to, document.format).needs
        needs = replace(needs, difficulty=needs.difficulty or conversion.measure_difficulty)
        context = Context(document)
        with _naming(document):
            for number, units in enumerate(filter(None, document.format.split(source))):
                if number == 0 and source.is_regular_file:
                    context.look_ahead(units)
                context.add(units)
                yield Batch(document, needs, units, conversion.spacy_model)
        yield Batch(document, needs, [])


@contextmanager
def _naming(document: Document) -> Iterator[None]:
    try:
        yield
    except UnitError as error:
        raise RalsError(f"{document.name}:{error.line}: {error.message}") from None
