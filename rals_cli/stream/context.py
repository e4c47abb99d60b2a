"""What an input has shown so far: how it is typed, and which terms it has defined."""

from dataclasses import replace

from rals_cli.edits import Style
from rals_cli.formats.units import Document, Unit
from rals_cli.protect.definitions import defined_terms
from rals_cli.style import detect_style

# The style is looked at again after this many characters, and sooner near the start.
_STYLE_WINDOW = 8000
# The oldest are forgotten, so that a stream of many laws does not fill the memory.
MAX_DEFINED_TERMS = 2000


class Context:
    """Gives each unit its context. That depends on the units before it alone, not on how they arrived."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._has_commas = document.encoding.can_write("șț")
        self._has_cedillas = document.encoding.can_write("şţă")
        self._style = self._writable(Style())
        self._window: list[str] = []
        self._window_size = 0
        self._next_look = 1
        self._terms: dict[str, None] = {}
        self._defined: frozenset[str] = frozenset()

    def look_ahead(self, units: list[Unit]) -> None:
        """Start from the style of a file's first block, so that its first lines need not guess."""
        self._look("".join(map(self._document.format.preview, units))[: 4 * _STYLE_WINDOW])
        self._next_look = _STYLE_WINDOW

    def add(self, units: list[Unit]) -> None:
        format = self._document.format
        for unit in units:
            text = format.preview(unit)
            terms = defined_terms(text)
            if terms or not format.is_one_document:
                self._define(terms)
            unit.style, unit.defined = self._style, self._defined
            self._window.append(text)
            self._window_size += len(text)
            if self._window_size >= self._next_look:
                self._look_back()

    def _look_back(self) -> None:
        self._look("".join(self._window)[-2 * _STYLE_WINDOW :])
        self._next_look = min(2 * self._window_size, _STYLE_WINDOW)
        if self._window_size >= _STYLE_WINDOW:
            self._window, self._window_size = [], 0

    def _look(self, text: str) -> None:
        self._style = self._writable(detect_style(text, self._style))

    def _writable(self, style: Style) -> Style:
        if self._has_commas:
            return style
        return replace(
            style, cedilla=True, decomposed=False, no_diacritics=style.no_diacritics or not self._has_cedillas
        )

    def _define(self, terms: set[str]) -> None:
        if not self._document.format.is_one_document:
            self._defined = frozenset(terms)
        elif not terms <= self._defined:
            self._terms = dict.fromkeys([*self._terms, *sorted(terms)][-MAX_DEFINED_TERMS:])
            self._defined = frozenset(self._terms)
