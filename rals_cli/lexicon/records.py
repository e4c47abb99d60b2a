"""The records that a lexicon holds.

A paradigm maps slots to forms. A slot is a short string:

- nouns: number, case, article. `sg.nom`, `pl.gen.def`; `nom` is also the accusative, and `gen` the dative
- adjectives: the same after a gender, `m` or `f`. `f.sg.gen`, `m.pl.nom.def`
- verbs: `inf`, `ger`, `part` (which declines as `part.f.sg.nom`, like an adjective, with
  `part` = `part.m.sg.nom`), `imp.2sg`, `imp.2pl`, and a tense with a person, such as `pres.3sg`. The tenses
  are `pres`, `subj`, `impf`, `perf` (simple perfect) and `plup`
- anything else: `base`
"""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

PartOfSpeech = Literal["noun", "adj", "verb", "adv", "prep", "conj"]

# The label of a sense that comes from the core table.
CORE = "core"
# Labels that describe a word without forbidding it. Every other label is a register.
# `refl` on a lexeme means that all its senses are reflexive.
GRAMMAR_FLAGS = frozenset({"tr", "intr", "refl", "sg", "pl", "nodegree", "post"})


class Lexeme(NamedTuple):
    lemma: str
    pos: PartOfSpeech
    # `m`, `f` or `n` for a noun, and empty otherwise.
    gender: str
    # Slot to form. A slot that the word lacks is absent.
    forms: dict[str, str]
    # Register labels that forbid offering the word (`învechit`), and grammar flags (`tr`, `sg`, `nodegree`).
    labels: tuple[str, ...] = ()


class Sense(NamedTuple):
    gloss: str
    # Ids of the lexemes of the same part of speech that are listed under this sense and may be offered.
    synonyms: tuple[int, ...]
    # The sense's own registers, its verb flags (`tr`, `intr`, `refl`), or `core`.
    labels: tuple[str, ...] = ()
    # Those also listed that must not be offered, being archaic, regional, slang or obscene in this sense.
    barred: tuple[int, ...] = ()


class Manifest(NamedTuple):
    format_version: int
    kind: Literal["core", "dexonline"]
    # SHA-256 of the dump file as it was read, or empty for the core lexicon.
    dump_hash: str
    embedding_model: str
    core_hash: str
    counts: dict[str, int]


@dataclass
class Contents:
    """A lexicon in memory. A lexeme's id is its place in `lexemes`."""

    lexemes: list[Lexeme] = field(default_factory=list)
    senses: dict[int, list[Sense]] = field(default_factory=dict)
    # Example sentences by lexeme and sense. They shape the sense's vector and are not stored.
    examples: dict[tuple[int, int], str] = field(default_factory=dict)
    # Forms to recognise but never write, such as *profesoru*: (form, lexeme, slot).
    other_forms: list[tuple[str, int, str]] = field(default_factory=list)
    # The verb of each participle and long infinitive.
    verbs: dict[int, int] = field(default_factory=dict)
    # The compiled core table, as JSON values.
    core: dict[str, Any] = field(default_factory=dict)
