"""The outputs of `rals check` and `rals tag`: words, each with its place in the input."""

from collections.abc import Iterator, Sequence

from rals_cli.edits import Edit, Kept
from rals_cli.formats.inert import inert_line
from rals_cli.formats.units import Document, Outcome, Unit
from rals_cli.formats.views.base import Needs, View


class Findings(View):
    """`file:line:col: word (complexity) -> suggestions`, for each hard word."""

    needs = Needs(kept=True)

    def show(self, outcome: Outcome) -> str:
        found: list[Edit | Kept] = [edit for edit in outcome.edits if edit.kind == "substitution"]
        found = sorted([*found, *outcome.kept], key=lambda finding: finding.start)
        places = _places(self.document, outcome, [finding.start for finding in found])
        return "".join(
            f"{place}: {inert_line(_describe(finding))}\n"
            for place, finding in zip(places, found, strict=True)
        )


class FixableFindings(Findings):
    """Only the words that have a replacement."""

    needs = Needs()


class Tags(View):
    """Word, complexity and place, with tabs between them."""

    needs = Needs(edits=False, ratings=True)

    def show(self, outcome: Outcome) -> str:
        places = _places(self.document, outcome, [rated.start for rated in outcome.rated])
        return "".join(
            f"{inert_line(rated.word)}\t{rated.complexity:.3f}\t{place}\n"
            for place, rated in zip(places, outcome.rated, strict=True)
        )


def _places(document: Document, outcome: Outcome, offsets: Sequence[int]) -> Iterator[str]:
    if offsets:
        name = inert_line(document.name)
        for line, column in document.format.locate(Unit(outcome.raw, outcome.line, outcome.column), offsets):
            yield f"{name}:{line}:{column}"


def _describe(finding: Edit | Kept) -> str:
    if isinstance(finding, Kept):
        return f"{finding.word} ({finding.complexity:.2f}) kept: {finding.reason}"
    rating = "" if finding.complexity is None else f" ({finding.complexity:.2f})"
    suggestions = ", ".join([finding.replacement or "(delete)", *finding.alternatives])
    return f"{finding.original}{rating} -> {suggestions}"
