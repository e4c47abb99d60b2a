"""Find a shared task's targets in their tagged and parsed sentences."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rals_cli.analysis.pipeline import Analyser
from rals_cli.analysis.sentence import Token
from rals_cli.complexity.target import Item
from rals_cli.edits import Passage
from rals_cli.reading import PassageText

_BATCH_ITEMS = 64


class Target(NamedTuple):
    # The words that the item's span touches. There are none if it holds only punctuation.
    tokens: list[Token]

    @property
    def context(self) -> list[str]:
        """The keys of the sentence's other words."""
        others = self.tokens[0].sentence.tokens
        return [token.key for token in others if token.is_word and token not in self.tokens]

    def rewritten(self, replaced: Token, form: str) -> str:
        """The target in lower case, with `form` for one of its words."""
        pieces = (
            " " * (token.start > token.prev.end) + (form if token is replaced else token.key)
            for token in self.tokens
        )
        return "".join(pieces).strip()


def find_targets(items: Sequence[Item], analyser: Analyser) -> Iterator[Target]:
    for start in range(0, len(items), _BATCH_ITEMS):
        targets = [_find(item.folded()) for item in items[start : start + _BATCH_ITEMS]]
        if sentences := [target.tokens[0].sentence for target in targets if target.tokens]:
            analyser.tag(sentences)
            analyser.parse(sentences)
        yield from targets


def _find(item: Item) -> Target:
    for sentence in PassageText(Passage(item.context)).sentences(None):
        touched = (token for token in sentence.tokens if token.start < item.end and item.start < token.end)
        if tokens := [token for token in touched if token.is_word]:
            return Target(tokens)
    return Target([])
