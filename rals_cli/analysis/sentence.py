"""A sentence as a chain of tokens, which the grammar rewrites in place."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from rals_cli.edits import EditKind, NewWord
from rals_cli.spelling import strip_diacritics, word_key

NO_FEATURES: Mapping[str, str] = {}
# A part of speech and its features.
Tag = tuple[str, Mapping[str, str]]


class TreeNeeded(Exception):
    """Raised on asking an unparsed sentence for its tree. Most edits never do, and parsing is the dearest step."""


@lru_cache(maxsize=4096)
def parse_features(text: str) -> Mapping[str, str]:
    return dict(feature.split("=", 1) for feature in text.split("|") if "=" in feature)


@lru_cache(maxsize=20_000)
def spellings(text: str) -> tuple[str, str]:
    """A word's key, with diacritics and without."""
    key = word_key(text)
    return key, strip_diacritics(key)


class Token:
    """`text`, `key`, `bare` and `feats` follow the edits made so far; the `original` ones do not."""

    # Most tokens keep these defaults, which saves setting them on each.
    pos = ""
    feats = NO_FEATURES
    is_real = True
    # No edit may touch a locked token. A settled one is not replaced, but may be repaired.
    locked = False
    settled = False
    after_markup = False
    # What the tagger reads in place of a word that it does not know.
    stand_in: str | None = None
    # The lemma of the entry that this token was replaced as.
    replaced_lemma = ""
    change: "Rewrite | None" = None
    # Set on a replacement, so that a later repair can put it in another slot.
    reinflect: Callable[[str], tuple[NewWord, ...]] | None = None
    _head: "Token | None" = None
    _dep = ""
    prev: "Token"
    next: "Token"

    def __init__(self, sentence: "Sentence", text: str, start: int, end: int, index: int = -1) -> None:
        self.sentence = sentence
        # Its place in `sentence.tokens`, unless an edit added it.
        self.index = index
        self.original = self.text = text
        self.key, bare = spellings(text)
        self.original_bare = self.bare = bare
        self.start = start
        self.end = end

    def __repr__(self) -> str:
        return f"{self.text}/{self.pos}"

    @property
    def head(self) -> "Token":
        """The root's head is the edge of the sentence, which is not real."""
        if not self.sentence.parsed:
            raise TreeNeeded
        return self._head or self.sentence.edge

    @property
    def dep(self) -> str:
        if not self.sentence.parsed:
            raise TreeNeeded
        return self._dep

    def write(self, text: str) -> None:
        self.text = text
        self.key, self.bare = spellings(text)

    def unlink(self) -> None:
        self.prev.next, self.next.prev = self.next, self.prev
        self.locked = True

    def children(self, *relations: str) -> list["Token"]:
        """Those in any of `relations`, subtypes included; all of them if none is named."""
        return [
            token
            for token in self.sentence.edge.following()
            if token.head is self and (not relations or token.dep.partition(":")[0] in relations)
        ]

    def following(self) -> Iterator["Token"]:
        token = self.next
        while token.is_real:
            yield token
            token = token.next

    def preceding(self) -> Iterator["Token"]:
        token = self.prev
        while token.is_real:
            yield token
            token = token.prev

    @property
    def is_word(self) -> bool:
        return self.key[:1].isalnum() or self.key[1:2].isalnum()

    @property
    def gender(self) -> str:
        """`m`, `f`, or empty. A neuter is masculine in the singular and feminine in the plural."""
        return {"Masc": "m", "Fem": "f"}.get(self.feats.get("Gender", ""), "")

    @property
    def number(self) -> str:
        return {"Sing": "sg", "Plur": "pl"}.get(self.feats.get("Number", ""), "")

    @property
    def is_oblique(self) -> bool:
        return self.feats.get("Case") in ("Dat,Gen", "Gen", "Dat") and self.pos != "ADP"

    @property
    def is_definite(self) -> bool:
        return self.feats.get("Definite") == "Def"

    @property
    def is_participle(self) -> bool:
        return self.feats.get("VerbForm") == "Part"

    @property
    def is_finite(self) -> bool:
        return self.pos == "AUX" or self.feats.get("VerbForm") == "Fin"

    @property
    def is_main_verb(self) -> bool:
        """A finite verb that no relative pronoun comes just before."""
        return self.is_finite and not any(word.key in ("care", "ce") for word in islice(self.preceding(), 4))

    @property
    def is_modifier(self) -> bool:
        return self.pos == "ADJ" or (self.pos == "VERB" and self.is_participle)

    @property
    def is_nominal(self) -> bool:
        return self.pos in ("NOUN", "PROPN")


class Rewrite:
    """What happened to a token."""

    def __init__(self, kind: EditKind, group: int, words: tuple[NewWord, ...] = ()) -> None:
        self.kind = kind
        self.group = group
        self.words = words
        self.complexity: float | None = None
        self.confidence: float | None = None
        self.source: str | None = None
        self.alternatives: tuple[str, ...] = ()


class Sentence:
    """The chain is a ring through `edge`, so every token has a `prev` and a `next`."""

    parsed = False
    tagged = False
    # It has no letter with a diacritic; and it is also of a text that leaves them out.
    is_ascii = False
    no_diacritics = False
    # In capitals or Title Case, where a capital letter does not mark a name.
    is_title = False
    # The start of the next sentence, where a pronoun may point back.
    sequel = ""
    # What the tagger leaves for the parser.
    vectors: Any = None

    def __init__(self, words: Sequence[str], spans: Sequence[tuple[int, int]]) -> None:
        self.edge = last = Token(self, "", 0, 0)
        self.edge.is_real = False
        # As they were read: edits do not add to this list or take from it.
        self.tokens = [
            Token(self, words[index], start, end, index) for index, (start, end) in enumerate(spans)
        ]
        self.span = spans[0][0], spans[-1][1]
        # Every token that an edit has changed, added or removed.
        self.rewritten: list[Token] = []
        for token in (*self.tokens, self.edge):
            last.next, token.prev = token, last
            last = token

    def set_tags(self, tags: Iterable[Tag]) -> None:
        for token, tag in zip(self.tokens, tags, strict=True):
            token.pos, token.feats = tag
        self.tagged = True

    def set_tree(self, heads: Iterable[int], relations: Iterable[str]) -> None:
        """Each token's head, by its index. The root is its own head."""
        tokens = self.tokens
        for token, head, relation in zip(tokens, heads, relations, strict=True):
            token._head = None if head == token.index else tokens[head]
            token._dep = relation
        self.parsed = True

    def words_to_analyse(self) -> list[str]:
        """The words as read. A heading is given in ordinary case, or the tagger would take it for a name."""
        words = [token.stand_in or token.original for token in self.tokens]
        return [words[0].capitalize(), *map(str.lower, words[1:])] if self.is_title else words

    def release(self) -> None:
        """Break the ring, so that the tokens are freed at once and the garbage collector has nothing to trace."""
        for token in self.rewritten:
            token.__dict__.clear()
        gone: Any = None
        for token in (*self.tokens, self.edge):
            token.sentence = token.prev = token.next = gone
