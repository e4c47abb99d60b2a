"""Write an edited CoNLL-U sentence: new IDs, and all that refers to them or to the text."""

import re
from collections import defaultdict
from dataclasses import dataclass

from rals_cli.formats.conllu_sentence import (
    DEPREL,
    DEPS,
    FORM,
    HEAD,
    ID,
    MISC,
    NO_SPACE,
    TEXT_COMMENT,
    Row,
    Sentence,
)

_SPACES = re.compile(r"\s*")


@dataclass(slots=True, eq=False)
class Node:
    """A word of the edited sentence, or one that was taken out of it."""

    row: Row
    # Which word of the original it is or replaces.
    origin: int | None
    head: "Node | None" = None
    # Who took its dependents, if it was taken out.
    heir: "Node | None" = None
    # Its ID and its span in the edited text. The ID stays 0 if it was taken out.
    number: int = 0
    start: int = 0
    end: int = 0

    def depth(self) -> int:
        depth, node = 0, self
        while node.head is not None:
            depth, node = depth + 1, node.head
        return depth


def write_sentence(sentence: Sentence, old: list[Node], nodes: list[Node], text: str) -> str | None:
    """`sentence` with `nodes` for its `old` words, or None if they do not spell `text`."""
    if not _place(sentence, nodes, text):
        return None
    ranges = _ranges(sentence, old, nodes, text)
    empty_nodes, new_ids = _renumber(sentence, old)
    has_deps = any(row[DEPS] != "_" for row in sentence.rows)

    rows = list(empty_nodes[0])
    for node in nodes:
        if node.number in ranges:
            rows.append(ranges[node.number])
        node.row[ID] = str(node.number)
        if node.head is not None:
            node.row[HEAD] = str(node.head.number)
        if node.origin is not None:
            node.row[DEPS] = _renumbered_deps(node.row, new_ids)
        elif has_deps and node.head is not None:
            node.row[DEPS] = f"{node.row[HEAD]}:{node.row[DEPREL]}"
        rows += [node.row, *empty_nodes[node.number]]
    for group in empty_nodes.values():
        for row in group:
            row[DEPS] = _renumbered_deps(row, new_ids)
    return _assemble(sentence, rows, text)


def _place(sentence: Sentence, nodes: list[Node], text: str) -> bool:
    position = 0
    for number, node in enumerate(nodes, 1):
        form = node.row[FORM]
        if node.origin is not None and _is_fused(sentence, node.origin):
            form = sentence.text[sentence.starts[node.origin] : sentence.ends[node.origin]]
        start = text.find(form, position)
        if start < 0 or text[position:start].strip():
            return False
        position = start + len(form)
        node.number, node.start, node.end = number, start, position
    return not text[position:].strip()


def _is_fused(sentence: Sentence, word: int) -> bool:
    return any(start <= sentence.starts[word] < end for start, end in sentence.fused)


def _ranges(sentence: Sentence, old: list[Node], nodes: list[Node], text: str) -> dict[int, Row]:
    """The multi-word tokens that still are one, by their first ID. Also brings SpaceAfter up to date."""
    ranges: dict[int, Row] = {}
    inside: set[int] = set()
    was_inside: set[int] = set()
    for first, (stop, row) in sentence.ranges.items():
        was_inside.update(range(first, stop))
        numbers = [node.number for node in old[first:stop] if node.number]
        members = nodes[min(numbers) - 1 : max(numbers)] if numbers else []
        form = text[members[0].start : members[-1].end] if members else ""
        if len(members) > 1 and (form == row[FORM] or len(form.split()) == 1):
            row = ranges[members[0].number] = [
                f"{members[0].number}-{members[-1].number}",
                form,
                *row[FORM + 1 :],
            ]
            inside.update(member.number for member in members)
            _set_space_after(row, text, members[-1].end, sentence, stop - 1)
    for node in nodes:
        if node.number not in inside:
            _set_space_after(
                node.row, text, node.end, sentence, None if node.origin in was_inside else node.origin
            )
    return ranges


def _set_space_after(row: Row, text: str, end: int, sentence: Sentence, origin: int | None) -> None:
    follows = _what_follows(text, end)
    if origin is not None and follows == _what_follows(sentence.text, sentence.ends[origin]):
        return
    items = [
        item
        for item in row[MISC].split("|")
        if item != "_" and not item.startswith(("SpaceAfter=", "SpacesAfter="))
    ]
    row[MISC] = "|".join([*items, NO_SPACE] if follows == "" else items) or "_"


def _what_follows(text: str, end: int) -> str | None:
    """The white space after a token, or None at the end of the text."""
    spaces = _SPACES.match(text, end)
    return spaces.group() if spaces and end < len(text) else None


def _renumber(sentence: Sentence, old: list[Node]) -> tuple[dict[int, list[Row]], dict[str, str]]:
    """The empty nodes by the ID that they now follow, and the new ID for each old one."""
    new_ids = {}
    for node in old:
        heir = node
        while heir.heir is not None:
            heir = heir.heir
        new_ids[node.row[ID]] = str(heir.number)
    empty_nodes: dict[int, list[Row]] = defaultdict(list)
    follows = 0
    word_at = dict(zip(sentence.row_lines, old, strict=True))
    for index, line in enumerate(sentence.lines):
        if index in word_at:
            follows = word_at[index].number or follows
        elif not line.startswith("#") and "." in line.partition("\t")[0]:
            row = line.rstrip("\r\n").split("\t")
            empty_nodes[follows].append(row)
            new_ids[row[ID]] = f"{follows}.{len(empty_nodes[follows])}"
            row[ID] = new_ids[row[ID]]
    return empty_nodes, new_ids


def _renumbered_deps(row: Row, new_ids: dict[str, str]) -> str:
    if row[DEPS] == "_":
        return "_"
    before = [edge.partition(":")[::2] for edge in row[DEPS].split("|")]
    edges = [(new_ids.get(head, head), relation) for head, relation in before]
    if edges == before:
        return row[DEPS]
    # Two words that became one would point at themselves.
    kept = [edge for edge in dict.fromkeys(edges) if edge[0] != row[ID]] or [(row[HEAD], row[DEPREL])]
    kept.sort(key=lambda edge: [(len(part), part) for part in edge[0].split(".")])
    return "|".join(map(":".join, kept))


def _assemble(sentence: Sentence, rows: list[Row], text: str) -> str:
    lines = list(sentence.lines)
    if sentence.text_line is not None:
        lines[sentence.text_line] = TEXT_COMMENT.sub(
            lambda match: match[1] + text + match[3], lines[sentence.text_line]
        )
    body = [index for index, line in enumerate(lines) if not line.startswith("#") and not line.isspace()]
    comments = [line for line in lines[: body[-1]] if line.startswith("#")]
    line_end = _line_end(lines[0]) or "\n"
    written = line_end.join("\t".join(row) for row in rows) + _line_end(lines[body[-1]])
    return "".join([*comments, written, *lines[body[-1] + 1 :]])


def _line_end(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]
