"""Parse one CoNLL-U sentence, and find each word in its text.

The `conllu` package is too slow for a filter, and does not keep a line as it was written.
"""

import re
from dataclasses import dataclass, field
from itertools import repeat

from rals_cli.edits import Span, Word
from rals_cli.formats.decoding import split_lines
from rals_cli.formats.units import Unit, UnitError

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(len(COLUMNS))
NO_SPACE = "SpaceAfter=No"
TEXT_COMMENT = re.compile(r"(#\s*text\s*=\s*)(.*?)(\s*)\Z", re.DOTALL)

Row = list[str]

_UNSPECIFIED = {"_": ""}
_RANGE_ID = re.compile(r"([0-9]{1,6})-([0-9]{1,6})")
_EMPTY_NODE_ID = re.compile(r"[0-9]{1,6}\.[0-9]{1,6}")


@dataclass(slots=True)
class Sentence:
    """A sentence's lines, and its words, which are counted from 0."""

    lines: list[str]
    rows: list[Row] = field(default_factory=list)
    # The index in `lines` of each word, and of `# text`.
    row_lines: list[int] = field(default_factory=list)
    text_line: int | None = None
    # Multi-word tokens, by their first word: the word after their last, and their row.
    ranges: dict[int, tuple[int, Row]] = field(default_factory=dict)
    # The root is its own head.
    heads: list[int | None] = field(default_factory=list)
    text: str = ""
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    # Multi-word tokens that are not their words put together, so that no word has a span of its own.
    fused: tuple[Span, ...] = ()

    def words(self) -> tuple[Word, ...]:
        # By column, which keeps the loop over the words out of Python.
        columns = list(zip(*self.rows, strict=False))
        lemmas, upos, xpos, feats, deprels = (
            map(_UNSPECIFIED.get, columns[at], columns[at]) for at in (LEMMA, UPOS, XPOS, FEATS, DEPREL)
        )
        fields = zip(self.starts, self.ends, lemmas, upos, xpos, feats, self.heads, deprels, strict=True)
        return tuple(map(tuple.__new__, repeat(Word), fields))


def parse_sentence(unit: Unit) -> Sentence:
    sentence = Sentence(split_lines(unit.raw))
    rows = sentence.rows
    next_id = "1"
    for index, line in enumerate(sentence.lines):
        row = line.rstrip("\r\n").split("\t")
        if row[ID] == next_id and len(row) > MISC and row[FORM]:
            rows.append(row)
            sentence.row_lines.append(index)
            next_id = f"{len(rows) + 1}"
        elif line.startswith("#"):
            _read_comment(sentence, index, unit.line + index)
        elif not line.isspace():
            _read_other_row(sentence, row, unit.line + index)
    if any(stop > len(rows) for stop, _ in sentence.ranges.values()):
        raise UnitError(unit.line, "a range in this sentence runs past its last word; correct the IDs")
    sentence.heads = _read_heads(sentence, unit.line)
    _find_words(sentence)
    return sentence


def _read_comment(sentence: Sentence, index: int, line_number: int) -> None:
    comment = sentence.lines[index]
    name, equals, value = comment[1:].partition("=")
    if equals and name.strip() == "text" and sentence.text_line is None:
        sentence.text_line, sentence.text = index, value.strip()
    elif name.strip() == "global.columns" and tuple(value.split()[: len(COLUMNS)]) != COLUMNS:
        raise UnitError(
            line_number, "the first ten columns are not those of CoNLL-U; put them in the usual order"
        )


def _read_other_row(sentence: Sentence, row: Row, line_number: int) -> None:
    """Take a range or an empty node, and refuse the rest."""
    expected = len(sentence.rows) + 1
    if len(row) < len(COLUMNS):
        raise UnitError(
            line_number,
            f"CoNLL-U needs 10 columns with tabs between them, and this line has {len(row)}; "
            "write _ in an empty column, or use --from text for plain text",
        )
    if not row[FORM]:
        raise UnitError(line_number, "the FORM column is empty; write the word there")
    span = _RANGE_ID.fullmatch(row[ID])
    covered = max((stop for stop, _ in sentence.ranges.values()), default=0) if span else 0
    if span and covered < expected == int(span[1]) <= int(span[2]):
        sentence.ranges[expected - 1] = int(span[2]), row
    elif not _EMPTY_NODE_ID.fullmatch(row[ID]):
        raise UnitError(
            line_number,
            f"the ID is {row[ID][:20]!r} where word {expected} should come; "
            "number the words from 1, with a blank line after each sentence",
        )


def _read_heads(sentence: Sentence, first_line: int) -> list[int | None]:
    index_of: dict[str, int | None] = {row[ID]: index for index, row in enumerate(sentence.rows)}
    index_of["_"] = index_of[""] = None
    heads: list[int | None] = []
    for index, row in enumerate(sentence.rows):
        head = index_of.get(row[HEAD], index)
        if head == index and row[HEAD] != "0":
            message = (
                f"the HEAD {row[HEAD][:20]!r} is not another word of this sentence; correct it or write _"
            )
            raise UnitError(first_line + sentence.row_lines[index], message)
        heads.append(head)
    # Each walk to the root marks its words with its own number, and stops at any marked word.
    walked = [-1] * len(heads)
    for start in range(len(heads)):
        word = start
        while walked[word] < 0:
            walked[word] = start
            head = heads[word]
            if head is None or head == word:
                break
            if walked[head] == start:
                raise UnitError(
                    first_line + sentence.row_lines[word], "the HEADs form a cycle; correct the tree"
                )
            word = head
    return heads


def _find_words(sentence: Sentence) -> None:
    """Use `# text`, which may hold spacing that the tokens do not, unless it disagrees with them."""
    tokens = _surface_tokens(sentence)
    starts = _token_starts(sentence.text, tokens)
    if starts is None:
        spaced = (row[FORM] if NO_SPACE in row[MISC] else row[FORM] + " " for row in tokens[:-1])
        sentence.text = "".join(spaced) + (tokens[-1][FORM] if tokens else "")
        starts = _token_starts(sentence.text, tokens)
        assert starts is not None
    if not sentence.ranges:
        sentence.starts = starts
        sentence.ends = [start + len(row[FORM]) for start, row in zip(starts, tokens, strict=True)]
        return
    for start, token in zip(starts, tokens, strict=True):
        first = len(sentence.starts)
        stop = sentence.ranges[first][0] if first in sentence.ranges else first + 1
        forms = [row[FORM] for row in sentence.rows[first:stop]]
        end = start + len(token[FORM])
        if "".join(forms) != token[FORM]:
            sentence.fused += ((start, end),)
            share = max(len(token[FORM]) // len(forms), 1)
            forms = ["?" * share] * (len(forms) - 1) + [token[FORM]]
        for form in forms:
            sentence.starts.append(min(start, end - 1))
            start = min(start + len(form), end)
            sentence.ends.append(start)


def _surface_tokens(sentence: Sentence) -> list[Row]:
    tokens = list(sentence.rows)
    for first, (stop, row) in reversed(sentence.ranges.items()):
        tokens[first:stop] = [row]
    return tokens


def _token_starts(text: str, tokens: list[Row]) -> list[int] | None:
    starts = []
    position = 0
    for row in tokens:
        form = row[FORM]
        start = text.find(form, position)
        if start != position and not (start > 0 and text[position:start].isspace()):
            return None
        starts.append(start)
        position = start + len(form)
    return starts if position == len(text) else None
