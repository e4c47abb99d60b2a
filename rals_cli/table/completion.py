"""Fill in what a two-column glossary leaves out: parts of speech, principal parts, braces and frames."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rals_cli.complexity.frequency import zipf
from rals_cli.grammar.open_class import adjective_paradigm, spellings_in_use
from rals_cli.grammar.slots import PREPOSITIONS
from rals_cli.inflection.guess import guess_word
from rals_cli.lexicon.reader import Lexicon
from rals_cli.lexicon.records import Lexeme, PartOfSpeech
from rals_cli.spelling import strip_diacritics
from rals_cli.table.lookup import Table

_INFLECTING: tuple[PartOfSpeech, ...] = ("verb", "adj", "noun")
# A listed word outweighs any guess, whose weight is a Zipf frequency.
_LISTED = 8.0
# The weight of a listed word that was typed in another form.
_REDUCED = 5.0
_OPENERS = PREPOSITIONS | {"mai", "foarte"}
# In a fixed phrase these keep their final -a: "din cauza", but "de inimă".
_FINAL_A = frozenset("a ca la urma baza cauza fata privinta pofida ciuda limita lipsa preajma durata".split())
# Verbs with no object, after which "la", "pe" and "în" tell a place or a time.
_PLACE_VERBS = frozenset(
    "merge veni pleca ajunge intra ieși sta rămâne locui trăi fugi urca coborî reveni sosi cădea apărea muri "
    "crește scădea duce întoarce întâmpla afla muta".split()
)
_PLACE_OR_OBJECT = ("la", "pe", "în", "din")
_NOT_OF_PLACE = ("dat", "de", "cu", "despre", "pentru", "asupra", "împotriva", "contra", "după", "față")


class Bare(NamedTuple):
    """A cell as a person writes it: `a se deplasa`, `unitate sanitară`."""

    words: list[str]
    is_verb: bool
    reflexive: str

    @classmethod
    def of(cls, cell: str) -> "Bare":
        words = re.sub(r"^(?:a[- ]î?[sș]i|a isi|isi) ", "a își ", cell).split()
        is_verb = len(words) > 1 and words[0] == "a"
        words = words[is_verb:]
        reflexive = words[0] if len(words) > 1 and words[0] in ("se", "își") else ""
        return cls(words[bool(reflexive) :], is_verb or bool(reflexive), reflexive)

    def split_preposition(self) -> tuple["Bare", str]:
        """A verb without its final preposition, and that preposition."""
        *rest, last = self.words or [""]
        if rest and (last in PREPOSITIONS or last in ("asupra", "împotriva")):
            return self._replace(words=rest), last
        return self, ""


class Form(NamedTuple):
    """A typed word as a dictionary has it."""

    lemma: str
    weight: float
    # The slot that was typed, if it was not the dictionary form.
    slot: str = ""


class WordFinder:
    """Paradigms from the core table, else the lexicon, else a guess."""

    def __init__(self, table: Table, lexicon: Lexicon, has_diacritics: bool = True) -> None:
        self._table = table
        self._lexicon = lexicon
        self._has_diacritics = has_diacritics

    def find(self, lemma: str, pos: PartOfSpeech) -> Lexeme | None:
        return self.weigh(lemma, pos)[0] if pos in _INFLECTING else self._table.word(lemma, pos)

    def weigh(self, lemma: str, pos: PartOfSpeech) -> tuple[Lexeme | None, float]:
        if listed := self._listed(lemma, pos):
            return listed, _LISTED
        return (guess_word(lemma, pos) if lemma.isalpha() else None) or (None, 0.0)

    def knows(self, word: str) -> bool:
        return any(self._listed(spelling, pos) for spelling in self._spellings(word) for pos in _INFLECTING)

    def _listed(self, lemma: str, pos: PartOfSpeech) -> Lexeme | None:
        return self._table.word(lemma, pos) or next(
            map(self._lexicon.lexeme, self._lexicon.find(lemma, pos)), None
        )

    def complete(self, word: str, replacements: list[str]) -> Iterator[list[str]]:
        """The full table lines that a bare pair stands for. Raises ValueError if it cannot be understood."""
        cells = [Bare.of(cell) for cell in (word, *replacements) if cell != "-"]
        for pos in self._parts_of_speech(cells[0], cells[1:]):
            source, *targets = self._as_in_dictionary(cells, pos)
            if pos == "verb":
                yield from self._verb_lines(source, targets)
                continue
            kind: str = pos
            if pos == "noun":
                kind = (self.find(source.words[0], pos) or Lexeme("", pos, "n", {})).gender
            frame = "+gen" if pos == "prep" and _governs_genitive(source) else ""
            options = "; ".join(
                self._mark(target, pos) + _own_frame(source, target, pos) for target in targets
            )
            yield [f"{self._mark(source, pos)}, {kind}", options or "-", "", frame]

    def _spellings(self, word: str) -> list[str]:
        """The words that `word` may be with its missing diacritics, likeliest first."""
        bare = strip_diacritics(word)
        known = {word, *self._lexicon.spellings(bare), *(spellings_in_use(bare) if len(bare) < 25 else ())}
        fitting = [
            other
            for other in sorted(known)
            if all(typed in (letter, plain) for typed, letter, plain in zip(word, other, bare, strict=False))
        ]
        # Text without diacritics is counted too, so in a list without them a bare spelling must win clearly.
        trust = 0.7 if self._has_diacritics else -0.5
        return sorted(fitting, key=lambda other: -zipf(other) - trust * (other == word))

    def _form(self, word: str, pos: PartOfSpeech) -> Form | None:
        """`word` as a listed lemma, else as another form of one, else as a lemma that is not listed."""
        spellings = self._spellings(word)
        if self._has_diacritics and self._listed(word, pos):
            return Form(word, _LISTED)
        common = [other for other in spellings if other == word or zipf(other) > zipf(word) - 1.5]
        if lemma := next((other for other in common if self._listed(other, pos)), None):
            return Form(lemma, _LISTED)
        for spelling in common:
            for lexeme_id, slot in self._lexicon.analyses(spelling):
                lexeme = self._lexicon.lexeme(lexeme_id)
                if lexeme.pos == pos and not slot.startswith("part"):
                    return Form(lexeme.lemma, _REDUCED, slot)
        if pos == "noun":  # A final -a is an article, except in "cafea" and "pijama".
            spellings.sort(key=lambda other: other.endswith("a") and not zipf(other + "ua"))
        for spelling in spellings:
            guess, weight = self.weigh(spelling, pos)
            if guess:
                return Form(spelling, weight if pos != "verb" or zipf(guess.forms["part"]) else 0.0)
        return None

    def _as_in_dictionary(self, cells: list[Bare], pos: PartOfSpeech) -> Iterator[Bare]:
        is_plural = None
        for cell in cells:
            words = self._respell(cell)
            at = _head_index(words, pos)
            form = None if at is None else self._form(cell.words[at], pos)
            if at is not None and form:
                if is_plural is None:
                    is_plural = form.slot.startswith("pl")
                # "numerar" → "bani" must not give "banul", and the rest of a phrase would not follow its head.
                is_unsafe = (form.slot.startswith("pl") and not is_plural) or (form.slot and words[1:])
                if pos == "noun" and (is_unsafe or (form.weight < _REDUCED and _looks_inflected(form))):
                    raise ValueError(
                        f"'{' '.join(cell.words)}' is not a dictionary form; write the singular with no "
                        "article, or give the word's kind and parts, as in 'eroare, f, erori'"
                    )
                words[at] = form.lemma
            yield cell._replace(words=words)

    def _respell(self, cell: Bare) -> list[str]:
        """The words with their diacritics, whatever their part of speech."""
        text = " ".join(cell.words)
        if not text.isascii():
            return list(cell.words)
        for entry, _, _ in (reading for word in cell.words for reading in self._table.readings(word)):
            if cell.words[1:] and strip_diacritics(entry.expression.lemma) == text:
                return entry.expression.lemma.split()
        words = []
        for word in cell.words:
            spellings = self._spellings(word)
            if word.endswith("a") and not self._has_diacritics:
                keeps_a = word in _FINAL_A or word.endswith(("ea", "ia", "ua"))
                spellings = [other for other in spellings if zipf(other) > zipf(word) - 1.5]
                spellings.sort(key=lambda other: other.endswith("a") != keeps_a)
            words.append("în" if word == "in" and cell.words[1:] else spellings[0])
        return ["pentru", "că"] if words == ["pentru", "ca"] and not self._has_diacritics else words

    def _parts_of_speech(self, source: Bare, targets: list[Bare]) -> list[PartOfSpeech]:
        if source.is_verb or any(target.is_verb for target in targets):
            return ["verb"]
        spelled = source._replace(words=self._respell(source))
        words = spelled.words
        if words[0] in PREPOSITIONS or words[0] in ("ca", "conform", "potrivit"):
            return ["prep" if words[-1] in PREPOSITIONS or _governs_genitive(spelled) else "adv"]
        inflecting = [target.words[0] for target in targets[:1] if self._respell(target)[0] not in _OPENERS]
        weights = {}
        for pos in _INFLECTING:
            forms = [self._form(word, pos) for word in (source.words[0], *inflecting)]
            if all(forms) and (inflecting or pos == "adj" or not targets):
                weights[pos] = sum(form.weight for form in forms if form)
        best = max(weights, key=lambda pos: (weights[pos], pos == "noun"), default=None)
        is_adverb = any(
            entry.expression.pos == "adv" for entry, _, _ in self._table.readings(" ".join(words))
        )
        # "anterior" → "înainte": a guessed noun would be declined.
        is_guess = any(max(self._weights(word), default=0.0) < _REDUCED for word in inflecting)
        if best is None or (is_adverb and (not inflecting or (is_guess and best != "adj"))):
            return ["adv"]
        form = self._form(source.words[0], best)
        return ["adj", "adv"] if best == "adj" and len(words) == 1 and form and not form.slot else [best]

    def _weights(self, word: str) -> list[float]:
        return [form.weight for pos in _INFLECTING if (form := self._form(word, pos))]

    def _verb_lines(self, source: Bare, targets: list[Bare]) -> Iterator[list[str]]:
        verb, preposition = source.split_preposition()
        rows: dict[str, list[str]] = {}
        for target in targets:
            replacement = self._mark(target.split_preposition()[0], "verb")
            for frame, own in _verb_frames(source, target, self._takes_dative_as_object(verb, target)):
                options = rows.setdefault(frame, [])
                if own is not None:
                    options.append(f"{replacement} ({own})" if own else replacement)
        whole = f"{verb.reflexive} +{preposition}" if preposition else verb.reflexive
        for frame in sorted(rows or [whole], key=lambda frame: "+" not in frame):
            yield [f"{self._mark(verb, 'verb')}, v", "; ".join(rows.get(frame, ())) or "-", "", frame]

    def _takes_dative_as_object(self, source: Bare, target: Bare) -> bool:
        """Whether the core table vouches for it: "respectă regulile", but not "vorbește directorul"."""
        return any(
            option.expression and option.expression.lemma == target.words[0] and "tr" in option.frame.marks
            for entry, _, _ in self._table.readings(source.words[0])
            for row in entry.rows
            if row.frame.governs == "dat"
            for option in row.options
        )

    def _mark(self, cell: Bare, pos: PartOfSpeech) -> str:
        words = list(cell.words)
        at = _head_index(words, pos)
        if at is None:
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


def _head_index(words: list[str], pos: PartOfSpeech) -> int | None:
    at = 1 if pos == "adj" and words[0] in ("foarte", "mai") and len(words) > 1 else 0
    return at if pos in _INFLECTING and words[at] not in PREPOSITIONS else None


def _looks_inflected(noun: Form) -> bool:
    """Whether a noun that is not listed is far better explained as a form of another."""
    word, own = noun.lemma, guess_word(noun.lemma, "noun")
    if own is None or (own[0].forms["sg.nom.def"] != word and zipf(own[0].forms["sg.nom.def"]) >= 2):
        return False
    stems = (re.sub("oa(?=.$)", "o", word[:-cut]) for cut in range(1, 6))
    lemmas = (stem + ending for stem in {*stems, word[:-1]} for ending in ("", "ă", "e", "u"))
    guesses = (guess_word(lemma, "noun") for lemma in lemmas if len(lemma) > 2 and zipf(lemma))
    return any(word in guess[0].forms.values() and guess[1] > noun.weight + 1 for guess in guesses if guess)


def _verb_frames(source: Bare, target: Bare, takes_dative: bool) -> Iterator[tuple[str, str | None]]:
    """Each frame of the source verb with the target's own, which is None where the use is left alone."""
    old, new = source.split_preposition()[1], target.split_preposition()[1]
    old_mark, new_mark = source.reflexive or "intr", target.reflexive or "intr"
    is_of_place = target.words[0] in _PLACE_VERBS
    if old and (new or is_of_place):
        yield f"{old_mark} +{old}", f"{new_mark} +{new or old}"
    elif old and target.reflexive == "se":
        raise ValueError(f"write the preposition that follows 'a se {' '.join(target.words)}' too")
    elif old:
        yield f"{old_mark} +{old}", f"tr {target.reflexive}".strip()
    elif new:
        yield f"{old_mark} +{new}", f"{new_mark} +{new}"
        objects = {"": "tr act obj", "se": "se +dat", "își": "își tr obj"}
        yield objects[source.reflexive], f"{new_mark} +{new}"
    elif source.reflexive == target.reflexive:
        yield source.reflexive, ""
    else:
        for governed in _NOT_OF_PLACE if is_of_place else _NOT_OF_PLACE + _PLACE_OR_OBJECT:
            yield f"{old_mark} +{governed}", "tr" if governed == "dat" and takes_dative else None
        yield source.reflexive or ("intr" if target.reflexive == "se" else ""), new_mark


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
    return ""
