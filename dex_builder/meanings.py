"""Read each of dexonline's trees as a list of senses."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from dex_builder.dump import Dump, Meaning
from dex_builder.markup import defines_a_phrase, example_text, plain_text
from dex_builder.tags import Tagged, Tags

_SENSE, _EXAMPLE = 0, 2  # Meaning.type; the others are etymologies, comments and expressions
_SYNONYM, _ANTONYM = 1, 2  # Relation.type
_HIDDEN = 1  # Tree.status


class TreeSense(NamedTuple):
    gloss: str
    examples: str
    registers: set[str]
    verb_flags: set[str]
    synonym_trees: list[int]


def read_senses(dump: Dump, tags: Tags) -> dict[int, list[TreeSense]]:
    """The senses of each visible tree, in reading order. Nothing under an expression is among them."""
    children: dict[tuple[int, int], list[Meaning]] = defaultdict(list)
    for meaning in sorted(dump.meanings, key=lambda meaning: meaning.displayOrder):
        children[meaning.treeId, max(meaning.parentId, 0)].append(meaning)
    related: dict[tuple[int, int], list[int]] = defaultdict(list)
    for relation in dump.relations:
        related[relation.meaningId, relation.type].append(relation.treeId)

    def walk(tree: int, parent: int, registers: set[str], verb_flags: set[str]) -> Iterator[TreeSense]:
        # Popping visits each meaning once, even if its ancestors form a loop.
        for meaning in children.pop((tree, parent), ()):
            if (
                meaning.type != _SENSE
                or tags.mark_an_expression(meaning.id)
                or defines_a_phrase(meaning.internalRep)
            ):
                continue
            below = children.get((tree, meaning.id), ())
            antonyms = related.get((meaning.id, _ANTONYM), ())
            sense = TreeSense(
                plain_text(meaning.internalRep),
                " ".join(example_text(child.internalRep) for child in below if child.type == _EXAMPLE),
                registers | tags.registers(Tagged.MEANING, meaning.id),
                tags.verb_flags(meaning.id) or verb_flags,
                [other for other in related.get((meaning.id, _SYNONYM), ()) if other not in antonyms],
            )
            yield sense
            yield from walk(tree, meaning.id, sense.registers, sense.verb_flags)

    return {tree.id: list(walk(tree.id, 0, set(), set())) for tree in dump.trees if tree.status != _HIDDEN}
