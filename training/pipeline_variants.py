"""Vary training sentences with the core table's words, which are too rare in text for the tagger to learn."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from rals_cli.grammar.slots import agreeing_gender
from rals_cli.lexicon.records import Lexeme
from rals_cli.table.compile import compile_core

_SWAPPED = 0.3
# A word this common may be part of a fixed phrase, in which no other fits.
_COMMON = 150
_VERB_TAGS = {
    "inf": "Vmnp", "ger": "Vmg", "subj.3sg": "Vmsp3", "impf.3sg": "Vmii3s", "impf.3pl": "Vmii3p",
    "pres.1sg": "Vmip1s", "pres.2sg": "Vmip2s", "pres.3sg": "Vmip3s", "pres.1pl": "Vmip1p", "pres.2pl": "Vmip2p",
    "pres.3pl": "Vmip3p", "plup.3sg": "Vmil3s", "imp.2pl": "Vmm-2p", "part.m.sg.nom": "Vmp--sm",
    "part.f.sg.nom": "Vmp--sf", "part.m.pl.nom": "Vmp--pm", "part.f.pl.nom": "Vmp--pf",
}  # fmt: skip


def tagged_forms(word: Lexeme) -> Iterator[tuple[str, str]]:
    """Each form with its tag in the treebanks' MULTEXT-East set."""
    for slot, form in word.forms.items():
        if word.pos == "adv":
            yield "Rgp", form
        elif word.pos == "verb" and slot in _VERB_TAGS:
            shows_no_number = slot.startswith("pres.3") and word.forms["pres.3sg"] == word.forms["pres.3pl"]
            yield "Vmip3" if shows_no_number else _VERB_TAGS[slot], form
        elif word.pos in ("noun", "adj"):
            gender, number, case, *article = (f"{word.gender}.{slot}" if word.gender else slot).split(".")
            shown = agreeing_gender(gender, number) + number[0]
            marked = {"nom": "r", "gen": "o"}[case] if article or shown == "fs" else "-"
            yield ("Nc" if word.gender else "Afp") + shown + marked + ("y" if article else "n"), form


class Variants:
    def __init__(self, sentences: Sequence[Sequence[Sequence[Any]]]) -> None:
        self._counts = Counter(token[0].lower() for tokens in sentences for token in tokens)
        self._forms: dict[str, list[str]] = defaultdict(list)
        for word in compile_core().lexemes:
            for tag, form in dict.fromkeys(tagged_forms(word)):
                self._forms[tag].append(form)

    def of(self, tokens: Sequence[Sequence[Any]]) -> list[list[Any]]:
        """The same tags and tree, over other words."""
        return [[self._vary(form, tag), lemma, tag, *rest] for form, lemma, tag, *rest in tokens]

    def _vary(self, form: str, tag: str) -> str:
        # Only a few common adjectives ever stand before a noun in the texts.
        is_leading_adjective = tag.startswith("Afp") and tag.endswith("y")
        is_free = form.isalpha() and (is_leading_adjective or self._counts[form.lower()] < _COMMON)
        if not is_free or tag not in self._forms or random.random() > _SWAPPED + 0.5 * is_leading_adjective:
            return form
        other = random.choice(self._forms[tag])
        return other.capitalize() if form[0].isupper() else other
