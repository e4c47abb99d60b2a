"""Refuse a replacement that would echo a word near it: "greșeli și greșeli", "cererea cerută"."""

from itertools import islice

from rals_cli.grammar.plan import Plan, spell
from rals_cli.grammar.refusal import Refusal
from rals_cli.spelling import strip_diacritics
from rals_cli.table.entries import Entry

_CONTENT = ("NOUN", "ADJ", "VERB", "ADV", "X")
# How many tokens away the same word, and a word of the same family, is heard as an echo.
_SAME_WORD_REACH = 8
_FAMILY_REACH = 3


def check_repetition(plan: Plan, entry: Entry) -> None:
    first, _, last, _ = plan.site
    if spell(plan.words) == first.key and first is last:
        raise Refusal("the replacement has the same form")
    if plan.words[-1].form == last.next.key or plan.words[0].form == first.prev.key:
        raise Refusal(f"it would repeat '{plan.words[0].form}'")
    words = [
        word for word in plan.words if word.upos in _CONTENT and len(word.lemma) > 2 and word.lemma != "mai"
    ]
    kept = {token.bare for token in plan.site.tokens()}
    for word in words:
        bare = strip_diacritics(word.form)
        if bare in kept:
            continue
        for side in (first.preceding(), last.following()):
            for distance, token in enumerate(islice(side, _SAME_WORD_REACH), 1):
                # The same hard word twice was a repetition already.
                if token.pos not in _CONTENT or token.replaced_lemma == entry.expression.lemma:
                    continue
                for other in token.bare.split():
                    same = other == bare or (token.pos == word.upos and _stem(other) == _stem(bare))
                    if same or (distance <= _FAMILY_REACH and _same_family(other, bare)):
                        raise Refusal(f"it would repeat '{token.text}'")


def _stem(bare: str) -> str:
    for ending in (
        "urilor",
        "urile",
        "ului",
        "ilor",
        "elor",
        "este",
        "easca",
        "eaza",
        "uri",
        "ile",
        "ele",
        "esc",
        "ul",
    ):
        if bare.endswith(ending) and len(bare) > len(ending) + 2:
            return bare.removesuffix(ending).rstrip("aei")
    return bare.rstrip("aei")


def _same_family(one: str, other: str) -> bool:
    shorter, longer = sorted(
        (
            _stem(one).removesuffix("ut").removesuffix("at"),
            _stem(other).removesuffix("ut").removesuffix("at"),
        ),
        key=len,
    )
    return (
        len(shorter) >= 3
        and longer[:6].startswith(shorter[:6])
        and (len(shorter) > 3 or longer[3:] in ("", "er", "ir", "ar"))
    )
