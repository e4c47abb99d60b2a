"""The records that a lexicon holds.

A paradigm maps slots to forms. A slot is a short string:

- nouns: number, case, article. `sg.nom`, `pl.gen.def`; `nom` is also the accusative, and `gen` the dative
- adjectives: the same after a gender, `m` or `f`. `f.sg.gen`, `m.pl.nom.def`
- verbs: `inf`, `ger`, `part` (which declines as `part.f.sg.nom`, like an adjective, with `part` = `part.m.sg.nom`),
  `imp.2sg`, `imp.2pl`, and a tense with a person, such as `pres.3sg`. The tenses are `pres`, `subj`, `impf`, `perf`
  (simple perfect) and `plup`
- anything else: `base`
"""

from typing import Literal, NamedTuple

PartOfSpeech = Literal["noun", "adj", "verb", "adv", "prep", "conj"]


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
    # Ids of the lexemes that dexonline lists under this sense.
    synonyms: tuple[int, ...]
    labels: tuple[str, ...] = ()
