"""The grammar in which one verb may stand for another."""

from collections.abc import Sequence

from rals_cli.dictionary.graph import Graph
from rals_cli.table.entries import Frame

_FRAMES = {
    # Never with *se*, which nothing here can tell from a reflexive use with another meaning.
    "tr": (Frame(frozenset({"tr", "act"})), Frame(frozenset({"tr", "part"}))),
    "intr": (Frame(frozenset({"intr"})),),
    "se": (Frame(frozenset({"se"})),),
}
_VOICES = frozenset({"tr", "intr", "refl"})


def shared_frames(graph: Graph, word: int, other: int, judged: Sequence[str]) -> list[Frame]:
    """Those `judged` safe for the pair, or else those that the lexicon allows both words."""
    if graph.word(word).pos != "verb":
        return [Frame()]
    listing = [sense.labels for sense in graph.senses(word).values() if other in sense.synonyms]
    all_its = [sense.labels for sense in graph.senses(other).values()]
    mine, its = _voices(graph.word(word).labels, listing), _voices(graph.word(other).labels, all_its)
    if not mine and not its:
        # A lexicon that marks no verb says nothing; the confidence model has learnt the risk.
        mine = its = {"tr", "intr"}
    names = judged or [name for name in ("tr", "intr") if name in (mine or {"intr"}) & (its or {"intr"})]
    return [frame for name in names for frame in _FRAMES[name]]


def _voices(of_word: tuple[str, ...], of_senses: list[tuple[str, ...]]) -> set[str]:
    """A sense's own marks are finer than the word's."""
    return {label for labels in of_senses for label in labels if label in _VOICES} or set(
        _VOICES & {*of_word}
    )
