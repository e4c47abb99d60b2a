"""Turn dexonline's `internalRep` markup into plain text."""

import re

from rals_cli.spelling import fold

_MARKUP = re.compile(
    r"""\\(?P<escaped>.)
    | \{\{(?:(?!\{\{).)*?\}\}             # a footnote
    | ▶[^▶◀]*◀                            # hidden text
    | \[\[\d+\]\] | \[\d+\*{0,2}\]        # a pointer to a tree or a sense
    | \|(?P<link>[^|]*)\|[^|]*\|
    | [\^_](?:\{[^{}]*\}|\d+)             # an index
    | (?<=[^\W\d])'(?=[aeiouyăâî])        # a stress mark
    | [@$%\#]
    """,
    re.VERBOSE | re.DOTALL,
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_ITALIC = re.compile(r"(?<!\\)\$((?:\\.|[^$\\])*)\$")
_DEFINED_PHRASE = re.compile(r"\$[^$=]*=")


def plain_text(markup: str) -> str:
    """
    >>> plain_text("@Pensulă@[12*] mare^1, #fig.# {{o notă/7}}100\\%")
    'Pensulă mare, fig. 100%'
    """
    return " ".join(_CONTROL.sub(" ", fold(_MARKUP.sub(_kept, markup)).text).split())


def _kept(match: re.Match[str]) -> str:
    return match["escaped"] or _MARKUP.sub(_kept, match["link"] or "")


def example_text(markup: str) -> str:
    """The quotation, which is in italics, without the citation that follows it."""
    return plain_text(" ".join(_ITALIC.findall(markup)) or markup)


def defines_a_phrase(markup: str) -> bool:
    """Whether this reads `$A induce în eroare$ = a înșela`, as expressions do even when filed as senses."""
    return _DEFINED_PHRASE.search(markup) is not None
