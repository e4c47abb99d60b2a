"""Cues: the words around a hard word that select or forbid one of its senses."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from rals_cli.analysis.segment import tokenize
from rals_cli.analysis.sentence import Token
from rals_cli.spelling import fold, spelled_bare

WINDOW = 8
_WHOLE_SENTENCE = 1000
_FAR_CUE = re.compile(r"(?<![^,])\s*~[^,]*")
# Cues ignore diacritics, except between these everyday words.
_TWINS = {"sa": "să", "ca": "că", "sau": "său"}
WORD_KINDS: dict[str, Callable[[Token], bool]] = {
    "?": lambda token: token.is_real,
    "@number": lambda token: token.pos == "NUM" or token.original[:1].isdigit(),
    "@name": lambda token: token.pos == "PROPN" or (token.original[:1].isupper() and token.index > 0),
    "@noun": lambda token: token.pos == "NOUN",
    "@verb": lambda token: token.pos in ("VERB", "AUX"),
    "@adj": lambda token: token.pos == "ADJ",
    "@genitive": lambda token: token.is_oblique,
    "@punct": lambda token: not any(map(str.isalnum, token.original[:2])),
}


@dataclass(frozen=True, slots=True)
class WordTest:
    """Passes any of some words, stems and kinds of word."""

    words: frozenset[str]
    stems: tuple[str, ...]
    kinds: tuple[str, ...]

    @classmethod
    def of(cls, items: list[str]) -> "WordTest":
        return cls(
            frozenset(items),
            tuple(item[:-1] for item in items if item.endswith("*")),
            tuple(item for item in items if item in WORD_KINDS),
        )

    def passes(self, token: Token) -> bool:
        bare = token.original_bare
        if bare in _TWINS:
            spelled = (bare, _TWINS[bare]) if token.sentence.no_diacritics else (token.original.lower(),)
            if not self.words.isdisjoint(spelled):
                return True
        # An abbreviation's token holds its dot.
        elif (
            bare in self.words
            or bare.startswith(self.stems)
            or (bare[-1:] == "." and bare[:-1] in self.words)
        ):
            return True
        return bool(self.kinds) and any(WORD_KINDS[kind](token) for kind in self.kinds)


@dataclass(frozen=True, slots=True)
class Cue:
    """Words in a row: right beside the hard word if `anchored`, and otherwise, as `after`, anywhere near it."""

    # Nearest first.
    before: tuple[WordTest, ...]
    after: tuple[WordTest, ...]
    anchored: bool
    # How many words away an unanchored cue may be.
    reach: int = WINDOW
    needs_tags: bool = field(init=False)

    def __post_init__(self) -> None:
        kinds = {kind for test in (*self.before, *self.after) for kind in test.kinds}
        object.__setattr__(self, "needs_tags", bool(kinds - {"?", "@punct"}))

    def found(self, first: Token, last: Token) -> bool:
        """Cues are sought in the sentence as it was read, so that no edit hides one."""
        tokens = first.sentence.tokens
        if self.anchored:
            return _in_a_row(self.before, tokens, first.index, -1) and _in_a_row(
                self.after, tokens, last.index, 1
            )
        start, rest = self.after[0], self.after[1:]
        near = tokens[max(0, first.index - self.reach) : first.index]
        near += tokens[last.index + 1 : last.index + 1 + self.reach]
        return any(_in_a_row(rest, tokens, token.index, 1) for token in filter(start.passes, near))


def _in_a_row(tests: tuple[WordTest, ...], tokens: list[Token], index: int, step: int) -> bool:
    for test in tests:
        index += step
        if not 0 <= index < len(tokens):
            return "@punct" in test.kinds and test is tests[-1]
        if not test.passes(tokens[index]):
            return False
    return True


@lru_cache(maxsize=8192)
def cue_words(text: str) -> tuple[str, ...]:
    """The words of a cue or a term, split and spelled as tokens are compared: `într-un` is two."""
    words = []
    for word in fold(text).text.split():
        if word[0] in "@_?" or "-" not in word.strip("-"):
            words.append(word)
        else:
            words += tokenize(word.rstrip("*"))
            words[-1] += "*" * word.endswith("*")
    return tuple(word if word[0] == "@" or word in _TWINS.values() else spelled_bare(word) for word in words)


class CueParser:
    """Parses a table's cues, each word and each named set once. A set that is not known raises ValueError."""

    def __init__(self, named_set: Callable[[str], str | None]) -> None:
        self._named_set = named_set
        self._test = lru_cache(maxsize=2048)(self._make_test)
        self._members = lru_cache(maxsize=1024)(self._expand_set)

    def parse(self, text: str) -> tuple[Cue, ...]:
        """Patterns that differ in one word alone become one cue, which tests for any of those words."""
        alike: dict[tuple[int, tuple[str, ...]], list[str]] = {}
        far = [cue.strip()[1:] for cue in text.split(",") if cue.strip().startswith("~")]
        for words in self._expand(_FAR_CUE.sub("", text) if far else text):
            varying = len(words) - 1 if words[-1] != "_" else 0
            alike.setdefault((varying, words[:varying] + words[varying + 1 :]), []).append(words[varying])
        cues = [replace(cue, reach=_WHOLE_SENTENCE) for cue in self.parse(",".join(far))] if far else []
        for (varying, others), choices in alike.items():
            words = (*others[:varying], ",".join(choices), *others[varying:])
            tests = tuple(map(self._test, words))
            at = words.index("_") if "_" in others else -1
            cues.append(Cue(tests[: max(at, 0)][::-1], tests[at + 1 :], anchored=at >= 0))
        return tuple(cues)

    def _make_test(self, words: str) -> WordTest:
        return WordTest.of([item[0] for item in self._expand(words) if len(item) == 1])

    def _expand(self, text: str, depth: int = 0) -> list[tuple[str, ...]]:
        patterns = []
        for words in filter(None, map(cue_words, text.split(","))):
            if len(words) > 1 or words[0][0] != "@" or words[0] in WORD_KINDS:
                patterns.append(words)
            else:
                patterns += self._members(words[0], depth)
        return patterns

    def _expand_set(self, name: str, depth: int) -> list[tuple[str, ...]]:
        if depth > 4 or (members := self._named_set(name[1:])) is None:
            raise ValueError(f"there is no set of cues named '{name}'")
        return self._expand(members, depth + 1)
