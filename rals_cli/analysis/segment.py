"""Split folded text into sentences and tokens, the way the Romanian UD treebanks do."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rals_cli.spelling import strip_diacritics

# Longer stretches are cut at a space, which bounds the memory that analysis needs.
MAX_SENTENCE_CHARACTERS = 2000

_ABBREVIATIONS = (
    "alin|aprox|art|bd|bl|cap|cca|cf|col|conf|dl|dna|dr|dvs|ed|etc|ex|fig|gen|ing|jud|lit|mil|mld|nr|"
    "pag|par|pct|pr|prof|sec|sf|str|tel|univ|vol|vs"
)
_BOUNDARY = re.compile(
    r"""(?: [.!?…]{1,9} ["”»')\]]{0,3} (?= \s{1,99} [-–—"„“«(\[]? \s? [A-ZĂÂÎȘȚ] | \s{1,99} \(?\d{1,3}[.)] )
          | ; | : (?= \s{1,99} (?: ["„“«] | \(?\w{1,2}[.)]\s ) ) ) \s+
        | \n[ \t\r]{0,99}\n\s*""",
    re.VERBOSE,
)
_ENDS_IN_ABBREVIATION = re.compile(rf"(?<![\w-])(?:(?i:{_ABBREVIATIONS})|[A-ZĂÂÎȘȚ])$")
_TOKEN = re.compile(
    rf"""(?: https?:// | www\. ) \S*[\w/]
       | \w{{1,64}} (?: [.+-]\w{{1,64}} ){{0,5}} @ [\w-]+ (?: \.[\w-]+ )+
       | (?i: {_ABBREVIATIONS} ) \. (?= \s?[\w(] )
       | (?: [A-ZĂÂÎȘȚ] \. )+ (?! \w\w )
       | \d+ (?: [.,:/^]\d+ )+
       | \w+ (?: [-'’]\w+ )*
       | \.{{2,}} | \S""",
    re.VERBOSE,
)

# Words that lean on their neighbour through a hyphen. They are listed without diacritics to match both spellings.
_ENCLITICS = frozenset("i l o le li ma mi ne ni se si te ti va vi n s".split())
_PROCLITICS = frozenset("c ce de dac dintr i intr l le m mi n ne p pe printr s se si te ti v".split())
_STARTS_WITH_VOWEL = frozenset("a ai ale al am ar as ati au o un una unul e".split())
# What may carry an enclitic though it could lean forward itself: și-l, mi-l, de-i, ce-ți.
_HOSTS = frozenset("ce de si mi ti ne le i se te pe".split())


def split_sentences(text: str) -> Iterator[tuple[int, int]]:
    """The spans of the sentences of `text`. A semicolon ends one too: laws chain long lists with it."""
    start = 0
    for boundary in _BOUNDARY.finditer(text):
        stop = boundary.start()
        if text[stop] == "." and _ENDS_IN_ABBREVIATION.search(text, max(start, stop - 6), stop):
            continue
        yield from _bounded(text, start, boundary.end())
        start = boundary.end()
    yield from _bounded(text, start, len(text))


def _bounded(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > MAX_SENTENCE_CHARACTERS:
        limit = start + MAX_SENTENCE_CHARACTERS
        middle = start + MAX_SENTENCE_CHARACTERS // 2
        cut = text.rfind(", ", middle, limit) + 1 or text.rfind(" ", middle, limit) + 1 or limit
        yield start, cut
        start = cut
    if end > start:
        yield start, end


def tokenize(sentence: str) -> list[str]:
    """The tokens of `sentence`. They hold all its characters but white space.

    >>> tokenize("S-a dus făcându-și griji social-economice.")
    ['S-', 'a', 'dus', 'făcându', '-și', 'griji', 'social-economice', '.']
    """
    tokens: list[str] = _TOKEN.findall(sentence)
    if "-" not in sentence:
        return tokens
    return [piece for token in tokens for piece in (_split_clitics(token) if "-" in token else (token,))]


def token_starts(sentence: str, tokens: list[str]) -> list[int]:
    starts = []
    position = 0
    for token in tokens:
        position = sentence.index(token, position)
        starts.append(position)
        position += len(token)
    return starts


@lru_cache(maxsize=4096)
def _split_clitics(token: str) -> tuple[str, ...]:
    parts = token.split("-")
    bare = strip_diacritics(token.lower()).split("-")
    if not 2 <= len(parts) <= 4 or not all(part.isalpha() for part in parts):
        return (token,)
    leaning = len(parts)
    while leaning > 1 and bare[leaning - 1] in _ENCLITICS:
        leaning -= 1
    if bare[0] in _PROCLITICS and (leaning > 1 or bare[0] not in _HOSTS or bare[1] in _STARTS_WITH_VOWEL):
        return (parts[0] + "-", *_split_clitics("-".join(parts[1:])))
    if leaning == 1 or (leaning == 2 and bare[1] in _STARTS_WITH_VOWEL):
        return (parts[0], *("-" + part for part in parts[1:]))
    if leaning == 2 and parts[1][0] in "nm" and bare[1][1:2] not in "aeiou":  # să-nțeleagă
        return (parts[0], "-" + "-".join(parts[1:]))
    return (token,)
