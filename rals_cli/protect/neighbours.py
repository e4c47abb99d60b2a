"""Refuse an edit that would give a second pass something new to replace."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice

from rals_cli.analysis.sentence import Token, spellings
from rals_cli.grammar.plan import Plan
from rals_cli.grammar.refusal import Refusal
from rals_cli.settings import DEFAULT_MIN_CONFIDENCE
from rals_cli.table.cues import WINDOW
from rals_cli.table.entries import Entry, Reading


def check_neighbours(plan: Plan, neighbours: Sequence[tuple[Entry, Token, Token]]) -> None:
    """The edit may hide or bring a cue of `neighbours`: listed words, each with its first and last token."""
    site = plan.site
    near = [
        (entry, first, last)
        for entry, first, last in neighbours
        if (0 < first.index - site.last.index <= WINDOW or 0 < site.first.index - last.index <= WINDOW)
        and not (first.replaced_lemma or last.replaced_lemma or first.locked)
    ]
    before = [_confidence(*each) for each in near]
    if all(confidence >= DEFAULT_MIN_CONFIDENCE for confidence in before):
        return
    words = dict.fromkeys(site.tokens(), "")
    words |= {site.first: plan.words[0].form, site.last: plan.words[-1].form}
    with _read_as(words):
        for confidence, (entry, first, last) in zip(before, near, strict=True):
            if _confidence(entry, first, last) > confidence:
                raise Refusal(f"it would change how '{first.original}' is read")


def _confidence(entry: Entry, first: Token, last: Token) -> float:
    row = entry.selected_row(first, last)
    return row.options[0].confidence if row and row.options else 0.0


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
        forms = phrase.forms_of_pieces()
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
