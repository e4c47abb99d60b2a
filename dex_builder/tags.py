"""What dexonline's tags say about a word or a meaning. Tags are known by their text and their ancestors."""

from collections import defaultdict
from enum import IntEnum

from dex_builder.dump import Dump, Tag
from rals_cli.spelling import fold

# A tag is a register if it or an ancestor is one of these.
_REGISTERS = frozenset(
    {"registru stilistic", "rar", "regional", "ieșit din uz", "neobișnuit", "impropriu"}
    | {"învechit", "arhaizant", "dialectal", "popular", "familiar", "argou", "argotic", "vulgar", "obscen"}
)
_VERB_FLAGS = {"tranzitiv": "tr", "intranzitiv": "intr", "reflexiv": "refl"}
_EXPRESSIONS = ("expresie", "locuțiune", "sintagmă", "compus")


class Tagged(IntEnum):
    LEXEME = 2
    MEANING = 3
    ENTRY = 6
    TREE = 7


class Tags:
    def __init__(self, dump: Dump) -> None:
        self._tags = {tag.id: tag._replace(value=fold(tag.value).text.lower().strip()) for tag in dump.tags}
        self._registers = {tag.id for tag in self._tags.values() if self._is_register(tag)}
        self._on: dict[tuple[int, int], list[Tag]] = defaultdict(list)
        for kind, object_id, tag_id in dump.object_tags:
            if tag_id in self._tags:
                self._on[kind, object_id].append(self._tags[tag_id])

    def texts(self, kind: Tagged, object_id: int) -> list[str]:
        return [tag.value for tag in self._on.get((kind, object_id), ())]

    def registers(self, kind: Tagged, object_id: int) -> set[str]:
        return {tag.value for tag in self._on.get((kind, object_id), ()) if tag.id in self._registers}

    def verb_flags(self, meaning_id: int) -> set[str]:
        words = (word for text in self.texts(Tagged.MEANING, meaning_id) for word in text.split())
        return {_VERB_FLAGS[word] for word in words if word in _VERB_FLAGS}

    def mark_an_expression(self, meaning_id: int) -> bool:
        texts = self.texts(Tagged.MEANING, meaning_id)
        return any(keyword in text for text in texts for keyword in _EXPRESSIONS)

    def _is_register(self, tag: Tag | None) -> bool:
        seen = set()
        while tag and tag.id not in seen:
            if any(name.strip() in _REGISTERS for name in tag.value.split(";")):
                return True
            seen.add(tag.id)
            tag = self._tags.get(tag.parentId)
        return False
