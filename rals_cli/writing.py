"""Turn a rewritten sentence into edits of the original text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rals_cli.analysis.sentence import Sentence, Token
from rals_cli.edits import Edit, Passage
from rals_cli.reading import PassageText
from rals_cli.spelling import strip_diacritics
from rals_cli.style import in_style

_SPACES = " \t"
_LINE_BREAK = re.compile(r"[ \t]*(?:\r\n?|[\n\v\f\x85\u2028\u2029])\s*")


def sentence_edits(source: PassageText, sentence: Sentence, first_group: int) -> list[Edit]:
    """The sentence's edits in order, with groups numbered from `first_group`."""
    if not sentence.rewritten:
        return []
    style = source.style_of(sentence)
    text = source.passage.text
    groups: dict[int, int] = {}
    edits: list[Edit] = []
    for token in sorted(sentence.rewritten, key=lambda token: (token.start, token.end)):
        change = token.change
        same = (
            strip_diacritics(token.text) == token.original
            if style.no_diacritics
            else token.text == token.original
        )
        if change is None or (same and change.kind != "substitution"):
            continue
        start, end, lead, trail = _span(source, token, edits[-1].end if edits else 0)
        edit = Edit(
            start,
            end,
            text[start:end],
            lead + in_style(token.text, style) + trail,
            change.kind,
            groups.setdefault(change.group, first_group + len(groups)),
            change.complexity and round(change.complexity, 3),
            change.confidence and round(change.confidence, 3),
            change.source,
            tuple(lead + in_style(other, style) + trail for other in change.alternatives),
            tuple(
                word._replace(form=in_style(form, style))
                for word, form in zip(change.words, _forms(token), strict=False)
            ),
        )
        edits += _line_by_line(edit, source.passage)
    return edits


def _forms(token: Token) -> Iterator[str]:
    """The token's new words in the letter case of its text."""
    assert token.change
    rest = token.text
    for word in token.change.words:
        rest = rest.lstrip()
        yield rest[: len(word.form)]
        rest = rest[len(word.form) :]


def _span(source: PassageText, token: Token, earliest: int) -> tuple[int, int, str, str]:
    """The original characters to replace, and any space that the new text needs before and after it."""
    # Markup is masked in the folded text, so no part of it passes for a space.
    folded = source.folded.text
    start = source.folded.original_start(token.start)
    end = max(start, source.folded.original_end(token.end))
    old, new = folded[token.start : token.end], token.text
    if not old and token.prev.end == token.start and token.prev.is_word and not token.prev.key.endswith("-"):
        return start, end, "" if new[0] == "-" else " ", ""
    if not old:
        return start, end, "", "" if "-" in (new[:1], new[-1:]) else " "
    after = folded[token.end : token.end + 8]
    space_after = len(after) - len(after.lstrip(_SPACES))
    if not new:
        if (old[0] == "-" and old[-1] != "-") or old[-1] == "-":
            return start, end, "", ""
        if space_after:
            return start, end + space_after, "", ""
        return start - (start > earliest and folded[token.start - 1] in _SPACES), end, "", ""
    lead = " " if old[0] == "-" and new[0] != "-" else ""
    trail = " " if old[-1] == "-" and new[-1] != "-" else ""
    return start, end + space_after * (new[-1] == "-" and old[-1] != "-"), lead, trail


def _line_by_line(edit: Edit, passage: Passage) -> list[Edit]:
    """An edit that spans a line break becomes one for each line, so the break stays where it is."""
    text = passage.text
    breaks = list(_LINE_BREAK.finditer(text, edit.start, edit.end))
    if not breaks:
        return [edit]
    bounds = [edit.start, *(offset for match in breaks for offset in match.span()), edit.end]
    spans = list(zip(bounds[::2], bounds[1::2], strict=True))
    # The new words go on the first line, unless that would leave punctuation to open the last.
    if _is_space(passage, edit.end):
        holder = 0
        spans[-1] = spans[-1][0], edit.end + 1
    else:
        holder = len(spans) - 1
        spans[0] = edit.start - _is_space(passage, edit.start - 1), spans[0][1]
    return [
        replace(edit, start=start, end=end, original=text[start:end])
        if index == holder
        else Edit(start, end, text[start:end], "", "continuation", edit.group)
        for index, (start, end) in enumerate(spans)
    ]


def _is_space(passage: Passage, at: int) -> bool:
    """A format may hand over its markup as spaces."""
    return passage.text[at : at + 1] == " " and not any(start <= at < end for start, end in passage.protected)
