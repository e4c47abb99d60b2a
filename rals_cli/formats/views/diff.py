"""`--to diff`: the text with each edit shown in place, as in `git diff --word-diff`."""

from rals_cli.formats.inert import inert
from rals_cli.formats.units import Outcome
from rals_cli.formats.views.base import View


class Diff(View):
    removed = "[-{}-]"
    added = "{{+{}+}}"

    def show(self, outcome: Outcome) -> str:
        pieces = []
        copied = 0
        for edit in outcome.edits:
            pieces.append(_shown(outcome.text[copied : edit.start]))
            if edit.original:
                pieces.append(self.removed.format(inert(edit.original)))
            if edit.replacement:
                pieces.append(self.added.format(inert(edit.replacement)))
            copied = edit.end
        pieces.append(_shown(outcome.text[copied:]))
        if self.document.format.has_records and outcome.text:
            pieces.append("\n")
        return "".join(pieces)


class ColourDiff(Diff):
    # The marks stay, for those who cannot tell red from green.
    removed = f"\x1b[31m{Diff.removed}\x1b[0m"
    added = f"\x1b[32m{Diff.added}\x1b[0m"


def _shown(text: str) -> str:
    return inert(text.replace("\r\n", "\n").replace("\r", "\n"))
