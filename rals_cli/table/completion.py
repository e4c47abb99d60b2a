"""Fill in what a two-column glossary leaves out: parts of speech, principal parts, braces and frames."""

from collections.abc import Iterator
from typing import NamedTuple

from rals_cli.complexity.frequency import zipf
from rals_cli.grammar.open_class import adjective_paradigm
from rals_cli.grammar.slots import PREPOSITIONS
from rals_cli.inflection.guess import guess_word
from rals_cli.lexicon.reader import Lexicon
from rals_cli.lexicon.records import Lexeme, PartOfSpeech
from rals_cli.table.lookup import Table

_INFLECTING: tuple[PartOfSpeech, ...] = ("verb", "adj", "noun")
_KINDS = {"verb": "v"}
# A listed word outweighs any guess, whose weight is a Zipf frequency.
_LISTED = 8.0


class Bare(NamedTuple):
    """A cell as a person writes it: `a se deplasa`, `unitate sanitară`."""

    words: list[str]
    is_verb: bool
    reflexive: str

    @classmethod
    def of(cls, cell: str) -> "Bare":
        words = cell.replace("a-și", "a își").split()
        is_verb = len(words) > 1 and words[0] == "a"
        words = words[is_verb:]
        reflexive = words[0] if len(words) > 1 and words[0] in ("se", "își") else ""
        return cls(words[bool(reflexive) :], is_verb or bool(reflexive), reflexive)


class WordFinder:
    """Paradigms from the core table, else the lexicon, else a guess."""

    def __init__(self, table: Table, lexicon: Lexicon) -> None:
        self._table = table
        self._lexicon = lexicon

    def find(self, lemma: str, pos: PartOfSpeech) -> Lexeme | None:
        return self.weigh(lemma, pos)[0] if pos in _INFLECTING else self._table.word(lemma, pos)

    def weigh(self, lemma: str, pos: PartOfSpeech) -> tuple[Lexeme | None, float]:
        listed = self._table.word(lemma, pos) or next(
            map(self._lexicon.lexeme, self._lexicon.find(lemma, pos)), None
        )
        if listed:
            return listed, _LISTED
        return (guess_word(lemma, pos) if lemma.isalpha() else None) or (None, 0.0)

    def complete(self, word: str, replacements: list[str]) -> Iterator[list[str]]:
        """The full table lines that a bare pair stands for."""
        source, targets = Bare.of(word), [Bare.of(cell) for cell in replacements if cell != "-"]
        for pos in self._parts_of_speech(source, targets):
            marked = self._mark(source, pos)
            kind = _KINDS.get(pos, pos)
            if pos == "noun":
                kind = (self.find(source.words[0], pos) or Lexeme("", pos, "n", {})).gender
            frame = source.reflexive or ("+gen" if pos == "prep" and _governs_genitive(source) else "")
            options = "; ".join(
                self._mark(target, pos) + _own_frame(source, target, pos) for target in targets
            )
            yield [f"{marked}, {kind}", options or "-", "", frame]

    def _parts_of_speech(self, source: Bare, targets: list[Bare]) -> list[PartOfSpeech]:
        words = source.words
        if source.is_verb or any(target.is_verb for target in targets):
            return ["verb"]
        if words[0] in PREPOSITIONS or words[0] in ("ca", "conform", "potrivit"):
            return ["prep" if words[-1] in PREPOSITIONS or _governs_genitive(source) else "adv"]
        inflecting = [
            target.words[0]
            for target in targets[:1]
            if target.words[0] not in PREPOSITIONS | {"mai", "foarte"}
        ]
        weights = {
            pos: self.weigh(words[0], pos)[1] + sum(self.weigh(lemma, pos)[1] for lemma in inflecting)
            for pos in _INFLECTING
            if self.find(words[0], pos)
            and all(self.find(lemma, pos) for lemma in inflecting)
            and (inflecting or pos == "adj" or not targets)
        }
        best = max(weights, key=lambda pos: (weights[pos], pos == "noun"), default=None)
        is_adverb = any(
            entry.expression.pos == "adv" for entry, _, _ in self._table.readings(" ".join(words))
        )
        if best is None or (is_adverb and not inflecting):
            return ["adv"]
        return ["adj", "adv"] if best == "adj" and len(words) == 1 else [best]

    def _mark(self, cell: Bare, pos: PartOfSpeech) -> str:
        words = list(cell.words)
        at = 1 if pos == "adj" and words[0] in ("foarte", "mai") and len(words) > 1 else 0
        if pos not in _INFLECTING or words[at] in PREPOSITIONS:
            return " ".join(words)
        words[at] = f"{{{words[at]}}}"
        for index in range(1, len(words) if pos == "noun" else 0):
            forms = adjective_paradigm(words[index])
            if (
                forms is None
                or words[index] not in (forms["m.sg.nom"], forms["f.sg.nom"])
                or words[index] in PREPOSITIONS
            ):
                break
            words[index] = f"{{{forms['m.sg.nom']}}}"
        return " ".join(words)


def _governs_genitive(cell: Bare) -> bool:
    """Phrases such as "în vederea" and "ca urmare a" end in an article."""
    last = cell.words[-1]
    has_article = last.endswith(("ul", "ea", "ia")) or (last.endswith("a") and zipf(last[:-1] + "ă") > 0)
    return last in ("a", "conform", "potrivit") or (
        len(cell.words) > 1 and has_article and last not in PREPOSITIONS
    )


def _own_frame(source: Bare, target: Bare, pos: PartOfSpeech) -> str:
    if pos == "prep" and _governs_genitive(source) != _governs_genitive(target):
        return " (+acc)" if _governs_genitive(source) else " (+gen)"
    if pos == "verb" and source.reflexive != target.reflexive:
        return f" ({target.reflexive or 'intr'})"
    return ""
