"""Tell how a text is typed, and type new words the same way."""

import re
import unicodedata

from rals_cli.edits import Style
from rals_cli.spelling import strip_diacritics, word_key

_PLAIN = Style()
# Words and endings that are never right without diacritics.
_BARE_WORD = re.compile(
    r"\b(?:si|in|fara|dupa|catre|cand|daca|isi|intr|intre|inca|insa|fata de)\b|eaza\b", re.I
)
_INNER_I = re.compile(r"\b\w{1,20}î\w{1,20}")
_INNER_A = re.compile(r"(?<![Rr]om)â")
_CEDILLA = str.maketrans("șțȘȚ", "şţŞŢ")


def detect_style(text: str, default: Style = _PLAIN) -> Style:
    """The style that most of `text` shows, and `default` for what it does not show.

    >>> detect_style("şi ţara").cedilla, detect_style("si tara").no_diacritics
    (True, True)
    """

    def count(characters: str) -> int:
        return sum(map(text.count, characters))

    def most(these: int, those: int, otherwise: bool) -> bool:
        return these > those if these != those else otherwise

    composed = count("ăâîșțşţĂÂÎȘȚŞŢ")
    combining = count("\u0302\u0306\u0326\u0327")
    # A few diacritics may be those of a name in a text that has none.
    bare = len(_BARE_WORD.findall(text)) if (composed + combining) * 100 <= len(text) else 0
    spelled = unicodedata.normalize("NFC", text) if combining else text
    old = (
        # Many names keep the old spelling.
        sum(word_key(word) != word.lower() for word in _INNER_I.findall(spelled) if not word.istitle())
        if _has_inner_i(spelled)
        else 0
    )
    return Style(
        cedilla=most(count("şţŞŢ\u0327"), count("șțȘȚ\u0326"), default.cedilla),
        decomposed=most(combining, composed, default.decomposed),
        no_diacritics=most(bare, composed + combining, default.no_diacritics),
        pre_1993=most(old, len(_INNER_A.findall(spelled)), default.pre_1993),
    )


def _has_inner_i(text: str) -> bool:
    return text.count("î") > text.count(" î")


def in_style(text: str, style: Style) -> str:
    """Type folded `text` in `style`.

    >>> in_style("mai târziu și", Style(cedilla=True, pre_1993=True))
    'mai tîrziu şi'
    """
    if text.isascii():
        return text
    if style.no_diacritics:
        return strip_diacritics(text)
    if style.pre_1993:
        text = _INNER_A.sub("î", text).replace("Â", "Î")
    if style.cedilla:
        text = text.translate(_CEDILLA)
    return unicodedata.normalize("NFD", text) if style.decomposed else text
