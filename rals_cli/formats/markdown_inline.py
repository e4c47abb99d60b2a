"""Find what is not prose inside a Markdown paragraph."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt, rules_inline
from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import StateInline

from rals_cli.edits import Span
from rals_cli.formats.wrapping import hyphenated_words

Rule = Callable[[StateInline, bool], bool]

# Quote marks, bullets, numbers, heading marks and check boxes.
_LINE_PREFIX = re.compile(r"(?:^|(?<=[\r\n]))(?:[ \t>]|(?:[-+*]|\d{1,9}[.)]|#{1,6}|\[[ xX]\])(?=[ \t]))++")
_NEEDS_PARSER = re.compile(r"[`<\[&\\]")
# Emphasis, a hard space, and the label of a reference link or a footnote.
_SILENT = re.compile(r"\*+|~~+|_+|&nbsp;|\[\^[^\[\]\s]{1,99}\]:?|\]\[[^\[\]]{1,999}\]")
# What CommonMark takes for text, though changing it would break something.
_OPAQUE = re.compile(
    r"""\[ (?<!\]\[) (?!\^) [^\[\]]{1,999} \] (?: \[\] | (?![(\[]) )   # text that is its own link label
      | <(code|kbd|samp|var|tt|pre|script|style)\b .{0,2000}? </\1>
      | \{\{ [^{}]{0,999} \}\} | \{% [^{}]{0,999} %\} | \{[#:.] [^{}]{0,999} \}   # templates and attributes
      | \$\$ [^$]{1,2000} \$\$ | \$ (?!\s) [^$\n]{1,999} (?<!\s) \$ (?!\d)
      | https?://\S+ | www\.\S+""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_WORD_END = re.compile(r"[^\W_]{1,64}\Z")
_WORD_START = re.compile(r"[^\W_]{1,64}")
_VISIBLE = re.compile(r"[^\r\n]")


class Masked(NamedTuple):
    """A paragraph with spaces in place of its markup, and the spans of all that must not change, in order."""

    text: str
    protected: list[Span]

    def within(self, start: int, end: int) -> tuple[Span, ...]:
        """The protected spans of a part of the text, counted from its start."""
        first = bisect_right(self.protected, start, key=lambda span: span[1])
        last = bisect_left(self.protected, end, key=lambda span: span[0])
        return tuple(
            (max(low, start) - start, min(high, end) - start) for low, high in self.protected[first:last]
        )


class _Found(NamedTuple):
    source: str
    # Markup that a reader does not see, and things such as code that stand in the sentence like a word.
    silent: list[Span]
    opaque: list[Span]


def mask_markup(paragraph: str) -> Masked:
    """Hide the markup of `paragraph` from the language analysis, without moving any offset.

    >>> mask_markup("- un [edificiu](a.md) și `cod`")
    Masked(text='  un  edificiu        și `cod`', protected=[(0, 2), (5, 6), (14, 21), (25, 30)])
    """
    prefixes = [match.span() for match in _LINE_PREFIX.finditer(paragraph)]
    found = _Found(_blanked(paragraph, prefixes), [], [])
    if _NEEDS_PARSER.search(found.source):
        parser = _inline_parser()
        parser.inline.tokenize(StateInline(found.source, parser, {"found": found}, []))
    # A link's target is gone before these look for addresses.
    visible = _blanked(found.source, _merged(found.silent))
    opaque = [*found.opaque, *hyphenated_words(visible)]
    opaque += (
        match.span()
        for match in _OPAQUE.finditer(found.source)
        if visible[match.end() - 1] != " " or match[1]
    )
    silent = _merged([*found.silent, *(match.span() for match in _SILENT.finditer(found.source))])
    opaque += _broken_words(paragraph, [*silent, *found.opaque])
    return Masked(_blanked(found.source, silent), _merged([*prefixes, *silent, *opaque]))


def _broken_words(text: str, spans: Iterable[Span]) -> Iterator[Span]:
    """Words with markup inside them, such as `re**facere**` or `nume_lung`: a part is no word."""
    for start, end in spans:
        is_entity = text[start] == "&"
        if text.startswith(("&nbsp;", "<br"), start):
            continue
        after = _WORD_START.match(text, end)
        before = _WORD_END.search(text, max(0, start - 64), start) if after or is_entity else None
        if (before and after) or is_entity:
            yield before.start() if before else start, after.end() if after else end


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _blanked(text: str, spans: Iterable[Span]) -> str:
    pieces: list[str] = []
    copied = 0
    for start, end in spans:
        pieces += text[copied:start], _VISIBLE.sub(" ", text[start:end])
        copied = end
    return "".join(pieces) + text[copied:]


class _InlineParser(MarkdownIt):
    """Takes any link for one: nothing here will be followed."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


@cache
def _inline_parser() -> MarkdownIt:
    """markdown-it gives no offsets inside a paragraph, so each of its rules is made to note what it took."""
    parser = _InlineParser("commonmark").disable("emphasis")
    rules: dict[str, Rule] = {
        "text": rules_inline.text,
        "escape": rules_inline.escape,
        "backticks": rules_inline.backtick,
        "link": rules_inline.link,
        "image": rules_inline.image,
        "autolink": rules_inline.autolink,
        "html_inline": rules_inline.html_inline,
        "entity": rules_inline.entity,
    }
    for name, rule in rules.items():
        parser.inline.ruler.at(name, _noting(name, rule))
    return parser


def _noting(name: str, rule: Rule) -> Rule:
    def noting_rule(state: StateInline, only_looking: bool) -> bool:
        start = state.pos
        # The parser collects text in a string, which would take quadratic time on a very long line.
        state.pending = ""
        if not rule(state, only_looking):
            return False
        found: _Found = state.env["found"]
        # An image's description is parsed as a text of its own.
        if only_looking or name == "text" or state.src is not found.source:
            return True
        if name == "link":
            found.silent.extend([(start, start + 1), (parseLinkLabel(state, start, True), state.pos)])
        else:
            (found.silent if name == "html_inline" else found.opaque).append((start, state.pos))
        return True

    return noting_rule
