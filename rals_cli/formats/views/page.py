"""`--to html`: one self-contained page on which an editor reviews the edits."""

import json
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from rals_cli.errors import RalsError
from rals_cli.formats.inert import inert, inert_line
from rals_cli.formats.units import Difficulty, Document, Outcome
from rals_cli.formats.views.base import Needs, View
from rals_cli.formats.views.records import EditRecords

MAX_PAGE_CHARACTERS = 5_000_000

_ASSETS = Path(__file__).parent


class Page(View):
    needs = Needs(kept=True, difficulty=True)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._view = EditRecords(document)
        self._jsonl: list[str] = []
        self._size = 0
        self._before = self._after = Difficulty()

    def show(self, outcome: Outcome) -> str:
        self._size += len(outcome.raw)
        if self._size > MAX_PAGE_CHARACTERS:
            raise RalsError(
                f"{self.document.name}:{outcome.line}: a review page holds up to {MAX_PAGE_CHARACTERS:,} "
                "characters; split the input, or use --to jsonl"
            )
        self._before = self._before.plus(outcome.before)
        self._after = self._after.plus(outcome.after)
        self._jsonl.append(self._view.show(outcome))
        return ""

    def finish(self) -> str:
        lines = "".join([*self._jsonl, self._view.finish()]).split("\n")[:-1]
        records = [json.loads(line) for line in lines]
        kept = sum(len(record["kept"]) for record in records)
        groups = {edit["group"] for record in records for edit in record["edits"]}
        script = _asset("page.js")
        data = f'{{"letters": {json.dumps(self._letters())}, "records": [{",".join(lines)}]}}'
        return Template(_asset("page.html")).substitute(
            name=_escape(inert_line(self.document.name)),
            words=f"{self._before.words:,}",
            before=f"{self._before.mean:.3f}",
            after=f"{self._after.mean:.3f}",
            hard_before=len(groups) + kept,
            hard_after=kept,
            text="".join(
                f'<p data-line="{record["line"]}">{"".join(_marked(record))}</p>\n' for record in records
            ),
            # No text can then close the element that holds it.
            data=data.replace("<", "\\u003c"),
            style=_asset("page.css"),
            script=script,
            script_hash=_sha256(script),
        )

    def _letters(self) -> str:
        """The characters of a one-byte encoding in byte order, since a browser can only encode UTF-8."""
        name = self.document.encoding.name
        letters = bytes(range(256)).decode(name, "replace")
        return letters if len(letters) == 256 and not name.startswith("utf") else ""


def _marked(record: dict[str, Any]) -> Iterator[str]:
    text = record["text"]
    # A kept word may still change to agree, and then the edit is what shows.
    edited = {offset for edit in record["edits"] for offset in range(edit["start"], edit["end"] + 1)}
    kept = [word for word in record["kept"] if edited.isdisjoint(range(word["start"] + 1, word["end"]))]
    copied = 0
    for item in sorted([*record["edits"], *kept], key=lambda item: (item["start"], item["end"])):
        yield _escape(text[copied : item["start"]])
        word = _escape(text[max(copied, item["start"]) : item["end"]])
        copied = max(copied, item["end"])
        if "replacement" in item:
            yield (
                f'<span class="edit {item["kind"]}" data-group="{item["group"]}">'
                f"<del>{word}</del><ins>{_escape(item['replacement'])}</ins></span>"
            )
        else:
            why = _escape(f"Complexity {item['complexity']:.2f}. Kept: {item['reason']}")
            yield f'<mark title="{why}">{word}</mark>'
    yield _escape(text[copied:])


def _escape(text: str) -> str:
    return escape(inert(text.replace("\r\n", "\n")))


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _sha256(script: str) -> str:
    return b64encode(sha256(script.encode()).digest()).decode()
