"""Tell a word in another language from the Romanian one that is spelled the same: major, evident, similar."""

import re
from functools import lru_cache
from itertools import islice

from rals_cli.analysis.sentence import Token
from rals_cli.complexity.frequency import zipf

_REACH = 7
# Function words of English, French, German, Italian, Spanish and Latin that are not Romanian words.
_FOREIGN = frozenset(
    "the of and to is was were be been it its that this for on by from at not but has had have his "
    "her he she you we our their there if so no do does did can may must any all into about more most "
    "some than then les et une dans pour qui que avec aux der die das und ist ein eine nicht von den "
    "di il del della che los las por y ad quod".split()
)
_ROMANIAN = frozenset(
    "si sau cu pe din pentru este sunt fost se nu mai care sa au prin dupa fara catre iar dar unei "
    "unui lui al ale va vor acest aceasta aceste cel cea o de la un e ca ce foarte".split()
)
_FOREIGN_SPELLING = re.compile(
    r"[wyqéèàçäöüßñ]|th|sh|ph|ck|ll|ss|tt|ff|pp|mm|oo(?![pr])|(?:tion|ing|ed|ous|ts|ns|rs)s?$"
)
_ROMANIAN_SPELLING = re.compile(r"[ăâîșț]|(?:ul|ului|lor|ele|eaza|ii|iei|rea|uri|urile|esc|tate|tatea|ez)$")


@lru_cache(maxsize=8192)
def _leaning(key: str, bare: str, capitalised: bool) -> int:
    if bare in _ROMANIAN or _ROMANIAN_SPELLING.search(key):
        return 1 if bare in ("o", "de", "la", "un", "e", "care", "se") else 2
    if key in _FOREIGN:
        return -2
    # A foreign name in a Romanian sentence is no sign of its language.
    return -1 if not capitalised and _FOREIGN_SPELLING.search(key) else 0


def is_foreign(token: Token) -> bool:
    """Whether the words around `token` are more likely another language's."""
    if not token.key.isascii():
        return False
    titled = token.sentence.is_title
    near = (token, *islice(token.preceding(), _REACH), *islice(token.following(), _REACH))
    leanings = [
        _leaning(word.key, word.bare, not titled and word.text[0].isupper()) for word in near if word.text
    ]
    flanked = token.prev.key in _FOREIGN or token.next.key in _FOREIGN
    if sum(leanings) < 0 or (flanked and leanings[0] <= 0):
        return True
    if max(leanings) > 0 or not token.sentence.is_ascii:
        return False
    return sum(_romanian_lead(word.key) for word in near if word.key.isalpha()) < 1


@lru_cache(maxsize=2048)
def _romanian_lead(key: str) -> float:
    """How much commoner a word is in Romanian than in English. Asked only when spelling gives no sign."""
    from wordfreq import zipf_frequency

    return zipf(key) - max(zipf_frequency(key, "en", wordlist="small"), 2.0) if len(key) > 1 else 0.0
