"""Edit a CoNLL-U sentence so that it stays a valid tree and untouched words keep their relations."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from rals_cli.edits import Edit, NewWord, apply_edits
from rals_cli.formats.conllu_sentence import DEPREL, FEATS, FORM, HEAD, LEMMA, UPOS, XPOS, Row, Sentence
from rals_cli.formats.conllu_writing import Node, write_sentence
from rals_cli.formats.units import Written

# What stands between a preposition and the head of its phrase.
_MODIFIERS = frozenset({"advmod", "amod", "aux", "case", "cop", "det", "expl", "fixed", "mark", "nummod"})
_INTRODUCES_PHRASE = frozenset({"case", "mark"})
_HYPHENS = "-\u2010\u2011"
_ALLOWED_IN_FORM = re.compile(r"\S+(?: \S+)*")


class _Unwritable(Exception):
    """The format cannot hold this edit."""


@dataclass(slots=True)
class _Change:
    """An edit, widened to the whole words from `first` up to `stop`."""

    edit: Edit
    first: int
    stop: int


def edit_sentence(sentence: Sentence, edits: Sequence[Edit]) -> Written:
    try:
        return Written(_Surgery(sentence, edits).written(), edits)
    except _Unwritable:
        pass
    written = Written("".join(sentence.lines), ())
    groups: set[int] = set()
    for group in dict.fromkeys(edit.group for edit in edits):
        chosen = [edit for edit in edits if edit.group == group or edit.group in groups]
        try:
            written = Written(_Surgery(sentence, chosen).written(), chosen)
        except _Unwritable:
            continue
        groups.add(group)
    return written


class _Surgery:
    def __init__(self, sentence: Sentence, edits: Sequence[Edit]) -> None:
        self.sentence = sentence
        self.text = apply_edits(sentence.text, edits)
        self.old = [Node(list(row), index) for index, row in enumerate(sentence.rows)]
        for node, head in zip(self.old, sentence.heads, strict=True):
            node.head = None if head is None or head == node.origin else self.old[head]
        self.nodes: list[Node] = []
        # The word that each group is about, and new words that have yet to be hung on something.
        self.anchors: dict[int, Node] = {}
        self.loose: list[tuple[Node, _Change]] = []

        changes = [self._widened(edit) for edit in edits]
        if any(before.stop > after.first for before, after in pairwise(changes)):
            raise _Unwritable
        copied = 0
        for change in changes:
            self.nodes += self.old[copied : change.first]
            self._make(change)
            copied = change.stop
        self.nodes += self.old[copied:]
        for node, change in self.loose:
            self._hang(node, self._host(node, change))
        if not self.nodes:
            raise _Unwritable

    def written(self) -> str:
        written = write_sentence(self.sentence, self.old, self.nodes, self.text)
        if written is None:
            raise _Unwritable
        return written

    def _widened(self, edit: Edit) -> _Change:
        sentence = self.sentence
        if any(start < edit.end and edit.start < end for start, end in sentence.fused):
            raise _Unwritable
        first = sum(end <= edit.start for end in sentence.ends)
        stop = max(first, sum(start < edit.end for start in sentence.starts))
        if first < stop:
            before = sentence.text[sentence.starts[first] : edit.start]
            after = sentence.text[edit.end : sentence.ends[stop - 1]]
            if before or after:
                edit = replace(edit, replacement=before + edit.replacement + after)
        return _Change(edit, first, stop)

    def _make(self, change: _Change) -> None:
        edit = change.edit
        words = _new_words(edit)
        unused = sorted(self.old[change.first : change.stop], key=Node.depth)
        top = unused[0] if unused else None
        heirs = _match_words(words, unused)

        nodes = []
        for index, word in enumerate(words):
            node = heirs.get(index) or Node(["_"] * len(self.sentence.rows[0]), None)
            self._annotate(node, word, edit)
            nodes.append(node)
        self.nodes += nodes
        anchor = top if nodes else None
        if nodes and top is None:
            anchor = next(
                (node for node, word in zip(nodes, words, strict=True) if not word.deprel), nodes[-1]
            )
            self.loose.append((anchor, change))
        if anchor and top and edit.kind == "substitution":
            self.anchors.setdefault(edit.group, anchor)
        for node in nodes:
            if anchor and node.origin is None and node is not anchor:
                self._hang(node, anchor)
        for node in unused:
            self._remove(node, anchor or node.head)

    def _annotate(self, node: Node, word: NewWord, edit: Edit) -> None:
        row = node.row
        is_same_word = row[FORM] == word.form
        is_new_lemma = edit.kind in ("substitution", "preposition") and not is_same_word
        given = {
            LEMMA: word.lemma or ("_" if is_new_lemma else ""),
            UPOS: word.upos,
            FEATS: word.feats,
            DEPREL: word.deprel if node.origin is None else "",
        }
        before = row[UPOS], row[FEATS]
        row[FORM] = word.form
        for column, value in given.items():
            # A column that the sentence leaves empty stays empty.
            if value and _is_annotated(self.sentence.rows, column):
                row[column] = value
        # The treebank's own tag set is not ours to guess.
        if before != (row[UPOS], row[FEATS]):
            row[XPOS] = "_"

    def _remove(self, node: Node, heir: Node | None) -> None:
        """Take a word out of the tree, and give its dependents to `heir`."""
        if heir is None and node.row[HEAD] == "0":
            raise _Unwritable
        node.heir = heir
        for other in self.old:
            if other.head is node:
                other.head = heir

    def _hang(self, node: Node, head: Node | None) -> None:
        while head is not None and head.heir is not None:
            head = head.heir
        if _is_annotated(self.sentence.rows, HEAD):
            node.head = head
            if node.row[DEPREL] == "_" and _is_annotated(self.sentence.rows, DEPREL):
                node.row[DEPREL] = "dep"

    def _host(self, node: Node, change: _Change) -> Node:
        """The head of a new word: for a preposition the phrase after it, else the group's word."""
        anchor = self.anchors.get(change.edit.group)
        introduces = _relation(node) in _INTRODUCES_PHRASE or change.edit.kind == "preposition"
        if anchor and not introduces:
            return anchor
        host = self.old[min(change.stop, len(self.old) - 1)]
        while host.head and (host.head.origin or 0) >= change.stop and _relation(host) in _MODIFIERS:
            host = host.head
        return host


def _relation(node: Node) -> str:
    return node.row[DEPREL].partition(":")[0]


def _is_annotated(rows: list[Row], column: int) -> bool:
    return any(row[column] != "_" for row in rows)


def _new_words(edit: Edit) -> list[NewWord]:
    """The edit's own words, unless they do not spell its replacement, as after a person has changed it."""
    forms = edit.replacement.split()
    words = list(edit.words)
    if "".join(forms) != "".join(part for word in words for part in word.form.split()):
        if len(forms) == len(words):
            words = [
                word if word.form == form else word._replace(form=form, lemma="")
                for word, form in zip(words, forms, strict=True)
            ]
        else:
            words = [NewWord(form) for form in forms]
    if not all(_ALLOWED_IN_FORM.fullmatch(word.form) for word in words):
        raise _Unwritable
    return words


def _match_words(words: list[NewWord], unused: list[Node]) -> dict[int, Node]:
    """The old word whose place each new word takes. Those leave `unused`, which has the highest first."""
    heirs: dict[int, Node] = {}
    if not unused or not words:
        return heirs
    wanting = [index for index, word in enumerate(words) if not word.deprel] or [len(words) - 1]
    # Of several that could take the top, one that is no old word again does: "făcându" rather than "-l".
    below = {_bare(node.row[FORM]) for node in unused[1:]}
    leader = max(wanting, key=lambda index: (_bare(words[index].form) not in below, len(words[index].form)))
    heirs[leader] = unused.pop(0)
    for index, word in enumerate(words):
        same = next((node for node in unused if _bare(node.row[FORM]) == _bare(word.form)), None)
        if same and index not in heirs:
            heirs[index] = same
            unused.remove(same)
    for index in wanting:
        if unused and index not in heirs:
            heirs[index] = unused.pop(0)
    return heirs


def _bare(form: str) -> str:
    return form.strip(_HYPHENS).lower()
