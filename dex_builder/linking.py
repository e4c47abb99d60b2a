"""Join words to their senses and synonyms, and decide which words may be offered.

The path is lexeme → entry → tree → meaning → relation → another tree → its headwords.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dex_builder.dump import Dump
from dex_builder.meanings import TreeSense, read_senses
from dex_builder.paradigms import Word, make_words
from dex_builder.tags import Tagged, Tags
from rals_cli.lexicon.records import Contents, Lexeme, Sense

OBSCENE = "obscen"
VARIANT = "variantă"
UNRECOMMENDED = "nerecomandat"
_STRUCTURED = (3, 4)  # Entry.structStatus


class _Member(NamedTuple):
    """A word's place in a tree."""

    word: int
    tree: int
    is_headword: bool
    # What forbids offering the word with this tree's meanings.
    registers: set[str]


def link(dump: Dump) -> Contents:
    tags = Tags(dump)
    words = make_words(dump, tags)
    return _Linker(dump, tags, words).contents()


class _Linker:
    def __init__(self, dump: Dump, tags: Tags, words: list[Word]) -> None:
        self._words = words
        self._tags = tags
        self._senses = read_senses(dump, tags)
        self._headwords: dict[int, list[_Member]] = defaultdict(list)
        self._places: dict[int, list[_Member]] = defaultdict(list)
        # What each of a word's entries says against it, whether or not the entry has a tree.
        self._entry_registers: dict[int, list[set[str]]] = defaultdict(list)
        for member in self._members(dump):
            self._places[member.word].append(member)
            if member.is_headword:
                self._headwords[member.tree].append(member)
        self._registers = [self._word_registers(word) for word in range(len(words))]

    def contents(self) -> Contents:
        contents = Contents(verbs=dict(self._verbs()))
        for word_id, word in enumerate(self._words):
            trees = dict.fromkeys(member.tree for member in self._places.get(word_id, ()))
            senses = [(tree, sense) for tree in trees for sense in self._senses[tree]]
            contents.lexemes.append(self._labelled(word_id, [sense for _, sense in senses]))
            contents.other_forms += ((form, word_id, slot) for slot, form in word.other_forms)
            for index, (tree, sense) in enumerate(senses):
                contents.senses.setdefault(word_id, []).append(self._sense(word, tree, sense))
                if sense.examples:
                    contents.examples[word_id, index] = sense.examples
        return contents

    def _members(self, dump: Dump) -> Iterator[_Member]:
        words_of = defaultdict(list)
        for word_id, word in enumerate(self._words):
            words_of[word.source].append(word_id)
        entries = {entry.id: entry for entry in dump.entries}
        in_entry = defaultdict(list)
        for entry_id, lexeme_id, main in dump.entry_lexemes:
            if entry := entries.get(entry_id):
                registers = self._tags.registers(Tagged.ENTRY, entry_id)
                registers.update([OBSCENE] * (entry.adult > 0), [VARIANT] * (not main))
                for word_id in words_of.get(lexeme_id, ()):
                    in_entry[entry_id].append(
                        (word_id, bool(main) and entry.structStatus in _STRUCTURED, registers)
                    )
                    self._entry_registers[word_id].append(registers)
        in_tree: dict[int, list[tuple[int, bool, set[str]]]] = defaultdict(list)
        for tree, entry_id in dump.tree_entries:
            if tree in self._senses:
                in_tree[tree] += in_entry.get(entry_id, ())
        for tree, found in in_tree.items():
            shared = self._tags.registers(Tagged.TREE, tree) | _common(
                s.registers for s in self._senses[tree]
            )
            # A verb's participle and long infinitive share its tree, but not its meanings.
            verbs_only = any(self._is_verb(word) and VARIANT not in registers for word, _, registers in found)
            for word_id, is_headword, registers in found:
                if self._is_verb(word_id) or not verbs_only:
                    yield _Member(word_id, tree, is_headword, registers | shared)

    def _is_verb(self, word_id: int) -> bool:
        return self._words[word_id].lexeme.pos == "verb"

    def _word_registers(self, word_id: int) -> set[str]:
        """A word with several entries is forbidden only if all forbid it, or if any is obscene."""
        word, entries = self._words[word_id], self._entry_registers.get(word_id, [])
        registers = self._tags.registers(Tagged.LEXEME, word.source) | _common(entries)
        registers |= _common(member.registers for member in self._places.get(word_id, ()))
        registers.update([OBSCENE] * any(OBSCENE in entry for entry in entries))
        return registers if word.lexeme.forms else registers | {UNRECOMMENDED}

    def _labelled(self, word_id: int, senses: list[TreeSense]) -> Lexeme:
        lexeme = self._words[word_id].lexeme
        labels = self._registers[word_id].union(lexeme.labels)
        if lexeme.pos == "verb" and senses and all(sense.verb_flags == {"refl"} for sense in senses):
            labels.add("refl")
        return lexeme._replace(labels=tuple(sorted(labels)))

    def _sense(self, word: Word, tree: int, sense: TreeSense) -> Sense:
        offered: list[int] = []
        barred: list[int] = []
        for other_tree in sense.synonym_trees:
            # A relation names a whole tree. The senses that point back show which are meant: *dovleac* is a
            # plain word, but a familiar one for *cap*.
            back = [s.registers for s in self._senses.get(other_tree, ()) if tree in s.synonym_trees]
            for member in self._headwords.get(other_tree, ()):
                if _can_stand_for(self._words[member.word], word):
                    is_barred = member.registers or self._registers[member.word] or _common(back)
                    (barred if is_barred else offered).append(member.word)
        labels = sense.registers | sense.verb_flags if word.lexeme.pos == "verb" else sense.registers
        only_barred = dict.fromkeys(other for other in barred if other not in offered)
        return Sense(sense.gloss, tuple(dict.fromkeys(offered)), tuple(sorted(labels)), tuple(only_barred))

    def _verbs(self) -> Iterator[tuple[int, int]]:
        """Each word that is spelled as a verb's long infinitive or participle, with that verb."""
        verbs: dict[tuple[str, str, str], int] = {}
        for word_id in sorted(range(len(self._words)), key=lambda word_id: bool(self._registers[word_id])):
            if self._is_verb(word_id):
                word = self._words[word_id]
                verbs.setdefault((word.long_infinitive, "noun", "f"), word_id)
                verbs.setdefault((word.lexeme.forms.get("part", ""), "adj", ""), word_id)
        for word_id, word in enumerate(self._words):
            if word.lexeme[:3] in verbs:
                yield word_id, verbs[word.lexeme[:3]]


def _common(register_sets: Iterable[set[str]]) -> set[str]:
    """All the registers, if every set has one; none if any set is plain."""
    sets = list(register_sets)
    return set().union(*sets) if all(sets) else set()


def _can_stand_for(other: Word, word: Word) -> bool:
    """The same part of speech, and for people the same sex: *dascăl* is not for *profesoară*."""
    if other.lexeme.pos != word.lexeme.pos or other.lexeme.lemma == word.lexeme.lemma:
        return False
    if word.half == "f" or other.half:
        return (other.lexeme.gender == "f") == (word.lexeme.gender == "f")
    return True
