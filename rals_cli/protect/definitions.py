"""Find the terms that a text defines. Such a term means what its definition says, so no synonym will do."""

import re

from rals_cli.analysis.sentence import Token
from rals_cli.spelling import fold, spelled_bare

_TERM = r"""[„“"«*]{0,2}([^\W\d][\w-]{1,30}(?:\s[\w-]{1,30}){0,5}?)[”“"»*]{0,2}"""
_DEFINITIONS = [
    re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for pattern in (
        rf"\bprin\s(?:(?:termenul|expresia|no[tț]iunea)\s(?:de\s)?)?{_TERM}\sse\s(?:va\s)?[iî]n[tț]eleg",
        rf"""\bcontinuare,?\s{_TERM}\s?[,;.)]""",
        rf"""(?=[„“"«]){_TERM}\s[iî]nseamn[aă]\b""",
        # An item in a list of definitions: "a) operator - persoana care..."
        rf"(?:^|[;:]\s)\s{{0,9}}(?:\w{{1,2}}(?:\^\d)?\)|\d{{1,3}}(?:\.\d{{1,3}})?\.)\s{{1,3}}{_TERM}\s{{1,2}}[-–—]\s{{1,2}}[^\W\d]",
    )
]
_HINTS = ("eleg", "ELEG", "continuare", "nseamn")
_DASH = re.compile(r"[-–—\u2010\u2011]\s(?<=\s.\s)")
_ENDING = re.compile(r"(?:ului|urilor|urile|uri|ilor|elor|iile|ile|ele|iei|ul|ii|ei|ea|ia|ie|[aei])$")


def defined_terms(text: str) -> set[str]:
    """Each term as the stems of its words.

    >>> defined_terms("Prin autoritate publică se înțelege orice organ.")
    {'autoritat public'}
    """
    if not any(hint in text for hint in _HINTS) and not _DASH.search(text):
        return set()
    text = fold(text).text
    found = (match[1] for index, pattern in enumerate(_DEFINITIONS) for match in pattern.finditer(text)
             if index != 1 or "numit" in text[max(0, match.start() - 24) : match.start()])  # fmt: skip
    return {" ".join(_stem(spelled_bare(word)) for word in term.split()) for term in found}


def _stem(bare: str) -> str:
    return _ENDING.sub("", bare) if len(bare) > 3 else bare


def is_defined(first: Token, last: Token, terms: frozenset[str]) -> bool:
    """Whether one of `terms` is, or holds, the tokens from `first` to `last`."""
    if not terms:
        return False
    before = [token for token, _ in zip(first.preceding(), range(5), strict=False)][::-1]
    after = [token for token, _ in zip(first.following(), range(5), strict=False)]
    stems = [_stem(spelled_bare(token.original)) for token in (*before, first, *after)]
    shortest = len(before) + 1 + (after.index(last) + 1 if last in after else 0)
    return any(
        " ".join(stems[start:end]) in terms
        for start in range(len(before) + 1)
        for end in range(shortest, len(stems) + 1)
    )
