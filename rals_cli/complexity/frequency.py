"""How often a word form is written, from the counts that training/complexity_counts.py makes."""

from functools import cache

from rals_cli.complexity.table import DATA, WordTable
from rals_cli.spelling import fold, word_key

FREQUENCIES = DATA / "frequency.bin"


@cache
def _table() -> WordTable:
    return WordTable.load(FREQUENCIES)


def zipf(word: str) -> float:
    """The base-10 logarithm of a form's uses per billion words, or 0 for a form that was never seen.

    Letter case, cedillas and pre-1993 spelling do not matter, but *fata* and *fată* are two forms. A value
    under about 2 rests on one or two uses, which may be misprints.

    >>> zipf("casă") > zipf("edificiu") > zipf("edificiuluilor") == 0
    True
    """
    return _table().get(word.lower() if word.isascii() else word_key(fold(word).text)) or 0.0
