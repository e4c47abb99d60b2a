"""Fold the many ways Romanian is typed into one, and write new words back in the text's own way."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass

# One character for one, so offsets survive. ã and ǎ are what old fonts and keyboards give for ă.
_SAME_LENGTH = dict(zip("şţŞŢãÃǎǍ\u2010\u2011\u00a0\u202f", "șțȘȚăĂăĂ--  ", strict=True))
_VARIANT = re.compile(f"[{''.join(_SAME_LENGTH)}]")
_LENGTH_CHANGING_CHARACTER = re.compile("[\u0300-\u036f\u00ad\u200b\u2060\ufeff]")
# A soft hyphen before a line break joins the two halves of one word.
_LENGTH_CHANGING = re.compile("\u00ad(?:\r?\n)?|[\u200b\u2060\ufeff]|[^\\W\\d][\u0300-\u036f]{1,8}")
_BARE = str.maketrans("ăâîșțĂÂÎȘȚ", "aaistAAIST")
# î stays after a prefix (neîncetat, reîntors, bineînțeles) and at either end of a word.
_PREFIXED = re.compile(r"(?:\w*[aeio]|sub|a?tot)î(?=[nm][^aeiouăî]|n[aăouie])(?!ndu?$)")
_INNER_I_CIRCUMFLEX = re.compile(r"(?<=[^\W\d])î(?=[^\W\d])")


@dataclass(frozen=True, slots=True)
class Folded:
    """Text in comma-below NFC spelling, with the way back to the original's offsets."""

    text: str
    # From folded offset `breaks[i]` on, the original lies `shifts[i]` further right.
    breaks: tuple[int, ...] = ()
    shifts: tuple[int, ...] = ()
    # Folded offsets at which characters were dropped, and how many.
    dropped: tuple[tuple[int, int], ...] = ()

    def original_start(self, offset: int) -> int:
        passed = bisect_right(self.breaks, offset)
        return offset + self.shifts[passed - 1] if passed else offset

    def original_end(self, offset: int) -> int:
        """Like `original_start`, but leaves out invisible characters that follow the span."""
        after = bisect_right(self.dropped, (offset, 0))
        skipped = (
            self.dropped[after][1] if after < len(self.dropped) and self.dropped[after][0] == offset else 0
        )
        return self.original_start(offset) - skipped


def fold(text: str) -> Folded:
    """Give `text` comma-below letters, composed accents, plain hyphens and spaces, and no soft hyphens.

    Letter case and pre-1993 spelling are left alone: see `word_key`.

    >>> fold("s\u0327i ţa\u00adra").text
    'și țara'
    """
    if not _LENGTH_CHANGING_CHARACTER.search(text):
        return Folded(_fold_variants(text))
    pieces: list[str] = []
    breaks: list[int] = []
    shifts: list[int] = []
    dropped: dict[int, int] = {}
    copied = shift = 0
    for match in _LENGTH_CHANGING.finditer(text):
        found = match.group()
        composed = unicodedata.normalize("NFC", found) if found[0].isalpha() or found[0] == "_" else ""
        pieces += text[copied : match.start()], composed
        copied = match.end()
        shift += len(found) - len(composed)
        breaks.append(copied - shift)
        shifts.append(shift)
        if not composed:
            dropped[breaks[-1]] = dropped.get(breaks[-1], 0) + len(found)
    pieces.append(text[copied:])
    return Folded(_fold_variants("".join(pieces)), tuple(breaks), tuple(shifts), tuple(dropped.items()))


def _fold_variants(text: str) -> str:
    # `str.replace` runs at memory speed, where `str.translate` looks every character up.
    for variant in set(_VARIANT.findall(text)):
        text = text.replace(variant, _SAME_LENGTH[variant])
    return text


def word_key(word: str) -> str:
    """The lower-case, post-1993 spelling under which a folded word is looked up.

    >>> word_key("Cînd"), word_key("sînt"), word_key("neîncetat")
    ('când', 'sunt', 'neîncetat')
    """
    word = word.lower()
    if "î" not in word[1:-1]:
        return word
    if word in ("sînt", "sîntem", "sînteți"):
        return word.replace("î", "u")
    prefix = _PREFIXED.match(word)
    kept = prefix.end() - 1 if prefix else 0
    return word[:kept] + _INNER_I_CIRCUMFLEX.sub("â", word[kept:])


def strip_diacritics(text: str) -> str:
    """`text` as typed on a keyboard with no Romanian letters. Expects folded text."""
    return text if text.isascii() else text.translate(_BARE)


def match_case(word: str, model: str, title: bool = False) -> str:
    """Write `word` in the letter case of `model`. In a `title`, every word of it is capitalised.

    >>> match_case("mai târziu", "Ulterior")
    'Mai târziu'
    """
    if len(model) > 1 and model.isupper():
        return word.upper()
    if not model[:1].isupper():
        return word
    return " ".join(map(_capitalise, word.split(" "))) if title else _capitalise(word)


def _capitalise(word: str) -> str:
    return word[:1].upper() + word[1:]


def spelled_bare(word: str) -> str:
    """The key of a folded word, without diacritics."""
    return strip_diacritics(word_key(word))
