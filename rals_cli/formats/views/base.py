"""What a view is, and the two that show the simplified text and nothing else."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from rals_cli.edits import apply_edits
from rals_cli.formats.decoding import Encoding
from rals_cli.formats.units import Document, Outcome


@dataclass(frozen=True, slots=True)
class Needs:
    """What has to be worked out for a view. Each costs time."""

    edits: bool = True
    kept: bool = False
    ratings: bool = False
    difficulty: bool = False
    annotation: bool = False


class View(ABC):
    """Writes one document, a unit at a time."""

    needs: ClassVar[Needs] = Needs()

    def __init__(self, document: Document) -> None:
        self.document = document
        self.encoding = Encoding()
        self.format_name = "text"
        # How many sentences or groups have been given a number, also in the output's earlier documents.
        self.numbered = 0

    @abstractmethod
    def show(self, outcome: Outcome) -> str: ...

    def finish(self) -> str:
        return ""


class OwnFormat(View):
    """The input again, with the edits made."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.encoding = document.encoding
        self.format_name = document.format.name

    def show(self, outcome: Outcome) -> str:
        return outcome.written


class Prose(View):
    """The text of each record, without the record around it."""

    def show(self, outcome: Outcome) -> str:
        return apply_edits(outcome.text, outcome.edits) + "\n" if outcome.text else ""
