"""Show a user's text without letting it drive the terminal or reorder the page."""

import re

# C0 and C1 controls but tab and line feed, line separators, bidirectional overrides, and lone surrogates.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    r"""`text` with control characters spelled out. Tabs and line feeds stay.

    >>> print(inert("a\x1b[2Jb"))
    a\x1b[2Jb
    """
    return _ACTIVE.sub(lambda match: ascii(match.group())[1:-1], text)


def inert_line(text: str) -> str:
    """Like `inert`, for one field of one line."""
    return text if text.isprintable() else inert(text).replace("\n", "\\n").replace("\t", "\\t")


def inert_json(encoded: str) -> str:
    """JSON of the same value, with the control characters escaped that `json.dumps` lets through."""
    return _ACTIVE.sub(lambda match: f"\\u{ord(match.group()):04x}", encoded)
