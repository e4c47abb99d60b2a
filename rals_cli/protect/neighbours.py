"""Refuse an edit that would give a second pass something new to replace."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice

from rals_cli.analysis.sentence import Token, spellings
from rals_cli.grammar.plan import Plan
from rals_cli.grammar.refusal import Refusal
from rals_cli.table.cues import WINDOW
from rals_cli.table.entries import Entry, Reading


def check_neighbours(plan: Plan, neighbours: Sequence[tuple[Entry, Token, Token]]) -> None:
    """The edit may hide or bring a cue of `neighbours`: listed words, each with its first and last token."""
    site = plan.site
    near = [
        (entry, first, last)
        for entry, first, last in neighbours
        if (0 < first.index - site.last.index <= WINDOW or 0 < site.first.index - last.index <= WINDOW)
        and not (first.replaced_entry or last.replaced_entry or first.locked)
    ]
    before = [entry.selected_row(first, last) for entry, first, last in near]
    if all(row and row.options for row in before):
        return
    words = dict.fromkeys(site.tokens(), "")
    words |= {site.first: plan.words[0].form, site.last: plan.words[-1].form}
    with _read_as(words):
        for row, (entry, first, last) in zip(before, near, strict=True):
            if not (row and row.options) and (new := entry.selected_row(first, last)) and new.options:
                raise Refusal(f"it would change how '{first.original}' is read")


def check_no_new_phrase(plan: Plan, readings: Callable[[str], Sequence[Reading]]) -> None:
    """As "cu celeritate" would give "cu rapiditate", which is listed too."""
    new = [word.form for word in plan.words]
    phrases = [
        entry.expression
        for word in new
        for entry, _, _ in readings(word)
        if entry.replaceable and len(entry.expression.pieces) > len(new)
    ]
    for phrase in phrases:
        reach = len(phrase.pieces) - 1
        before = [token.key for token in islice(plan.site.first.preceding(), reach)][::-1]
        words = [*before, *new, *(token.key for token in islice(plan.site.last.following(), reach))]
        forms = [(piece,) if isinstance(piece, str) else piece.forms.values() for piece in phrase.pieces]
        for start in range(len(words) - reach):
            if all(word in allowed for word, allowed in zip(words[start:], forms, strict=False)):
                raise Refusal(f"it would make the phrase '{phrase.lemma}'")


@contextmanager
def _read_as(words: Mapping[Token, str]) -> Iterator[None]:
    originals = {token: token.original_bare for token in words}
    for token, word in words.items():
        token.original_bare = spellings(word)[1]
    try:
        yield
    finally:
        for token, bare in originals.items():
            token.original_bare = bare
