"""Read the user's glossary and list of words to keep."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from rals_cli.analysis.segment import tokenize
from rals_cli.analysis.sentence import Token
from rals_cli.errors import RalsError
from rals_cli.formats.decoding import read_text
from rals_cli.formats.spreadsheet import Record, split_records
from rals_cli.grammar.open_class import adjective_paradigm
from rals_cli.inflection import PART_OF_SPEECH
from rals_cli.lexicon.reader import Lexicon
from rals_cli.spelling import fold, spelled_bare, strip_diacritics, word_key
from rals_cli.table.compile import TableBuilder
from rals_cli.table.completion import Bare, WordFinder
from rals_cli.table.lookup import Table, head_forms
from rals_cli.table.sources import Line

FORMAT_VERSION = 1
MAX_LINES = 50_000
_VERSION_LINE = re.compile(r"#\s*rals (?:glossary|keep list),? format (\d{1,9})")
_WORD_HEADER = re.compile(
    r"(?:hard |complex |difficult )?(?:word|term|lemma|source|from|original|"
    r"(?:cuvant|termen)(?:ul)?|cuvinte|termeni|expresi[eai])"
    r"(?: (?:dificil|greu|complex|original|initial)\w?)?"
)
_REPLACEMENT_HEADER = re.compile(
    r"(?:replace|simple|target|to\b|inlocui|simpl|sinonim|synonym|echivalent|\w+ (?:mai )?simpl).*"
)
# These head the replacements only where no column has a plainer name.
_LOOSE_HEADER = re.compile(
    r"(?:explica[tr]|variant|alternativ|defini[tr]|sens\b|inteles|semnificati|sugesti|propuner|recomand|"
    r"substitu|corespondent|traducer|reformul|meaning|explanation|suggest|plain|easy).*"
)
_LONGEST_ACRONYM = 5
# A title may stand above the header.
_HEADER_REACH = 5


def _read(path: str | Path) -> str:
    """The file's folded text, with its comment lines emptied."""
    text = fold(read_text(path)).text
    version = _VERSION_LINE.match(text)
    if version and int(version[1]) > FORMAT_VERSION:
        raise RalsError(
            f"{path}:1: this file has format {version[1]}, newer than this rals reads; upgrade rals"
        )
    lines = text.splitlines()
    if len(lines) > MAX_LINES:
        raise RalsError(
            f"{path}: more than {MAX_LINES:,} lines; split off the words that your texts do not use"
        )
    return "\n".join("" if line.lstrip().startswith("#") else line for line in lines)


def load_glossary(path: str | Path, core: Table, lexicon: Lexicon) -> Table:
    rows = _rows(path)
    has_diacritics = any(strip_diacritics(cell) != cell for row in rows for cell in row.cells[:2])
    finder = WordFinder(core, lexicon, has_diacritics)
    builder = TableBuilder("glossary", fallback=(finder.find, core.named_set))
    builder.add_entries(list(_glossary_lines(path, rows, finder)))
    return builder.table


def _rows(path: str | Path) -> list[Record]:
    """The rows below any header, with the word first, its replacements second, and no empty column before."""
    records = split_records(_read(path), str(path))
    for index, record in enumerate(records[:_HEADER_REACH]):
        names = [spelled_bare(cell) for cell in record.cells]
        word, replacement, loose = (
            next((column for column, name in enumerate(names) if header.fullmatch(name)), None)
            for header in (_WORD_HEADER, _REPLACEMENT_HEADER, _LOOSE_HEADER)
        )
        if replacement is None and all(sum(map(bool, above.cells)) < 2 for above in records[:index]):
            replacement = loose
        if word is not None and replacement is not None:
            return [_with_columns_first(row, word, replacement) for row in records[index + 1 :]]
    used = sorted({column for record in records for column, cell in enumerate(record.cells) if cell})
    return [_with_columns_first(row, *used[:2]) for row in records] if used[1:] else records


def _with_columns_first(record: Record, *columns: int) -> Record:
    chosen = ["".join(record.cells[column : column + 1]) for column in columns]
    return Record(record.line, chosen + record.cells[max(columns) + 1 :])


def _glossary_lines(path: str | Path, rows: list[Record], finder: WordFinder) -> Iterator[Line]:
    in_capitals = [
        len(rows) > 1 and all("".join(row.cells[column : column + 1]).isupper() for row in rows)
        for column in (0, 1)
    ]
    # A verb with its preposition goes before the same verb alone, whose rows would hide it.
    for record in sorted(rows, key=_lacks_preposition):
        place = f"{path}:{record.line}"
        cells = [" ".join(cell.split()) for cell in record.cells]
        if len(cells) < 2 or not cells[0] or not cells[1].strip("; ,"):
            raise RalsError(f"{place}: a line needs a word and its replacement, in two columns")
        word, replacements = (" ".join(map(word_key, cell.split())) for cell in cells[:2])
        if word.partition(",")[2].partition(",")[0].strip() in PART_OF_SPEECH:
            yield Line(place, [word, replacements, *cells[2:]])
            continue
        if (
            re.search(r"[,/{}()]", word)
            or re.search(r"[{}()]", replacements)
            or not any(map(str.isalpha, word))
        ):
            raise RalsError(
                f"{place}: give one word or phrase a line, or its kind and parts, as in 'eroare, f, erori'"
            )
        # A spreadsheet's further columns are its owner's notes, unless they are the table's own.
        rest = cells[2:] if cells[2:3] in (["1"], ["2"], ["3"]) else []
        for cell, is_shouted in zip(cells, in_capitals, strict=False):
            for part in _alternatives(cell):
                if _is_acronym(part, is_shouted) and not finder.knows(word_key(part)):
                    raise RalsError(
                        f"{place}: '{part}' looks like an acronym, which rals neither replaces nor writes; "
                        "remove the line, or write an ordinary word in lower case"
                    )
        try:
            lines = list(finder.complete(word, _alternatives(replacements)))
        except ValueError as error:
            raise RalsError(f"{place}: {error}") from None
        level, frame, *cues = (*rest, "", "")[: max(2, len(rest))]
        for head, options, _, found in lines[-1:] if frame and lines[0][0].endswith(", v") else lines:
            governed = found.split()[-1:] if "+" in found and "+" not in frame else []
            yield Line(place, [head, options, level, " ".join([frame, *governed]) if frame else found, *cues])


def _lacks_preposition(row: Record) -> bool:
    cell = Bare.of("".join(row.cells[:1]).lower())
    return not (cell.is_verb and cell.split_preposition()[1])


def _alternatives(cell: str) -> list[str]:
    return list(filter(None, map(str.strip, re.split("[;,/]", cell))))


def _is_acronym(word: str, is_shouted: bool) -> bool:
    letters = word.replace(".", "")
    if not letters.isalpha() or not letters.isupper() or len(letters) < 2:
        return False
    return not re.search("[aeiouy]", spelled_bare(letters)) or (
        len(letters) <= _LONGEST_ACRONYM and not is_shouted
    )


class KeepList:
    """Lemmas and phrases, one a line, that are never replaced in any of their forms."""

    def __init__(self, path: str | Path, core: Table, lexicon: Lexicon) -> None:
        self._core = core
        self._finder = WordFinder(core, lexicon)
        # For each form, the phrases that hold it and its place in each.
        self._phrases: dict[str, list[tuple[list[frozenset[str]], int]]] = {}
        for cell in re.split(r"[\n\t,;]", _read(path)):
            if cell := cell.strip(' "'):
                words = tokenize(" ".join(Bare.of(" ".join(map(word_key, cell.split()))).words))
                phrase = [self._forms(word) for word in words]
                for place, forms in enumerate(phrase):
                    for form in forms:
                        self._phrases.setdefault(form, []).append((phrase, place))

    def _forms(self, word: str) -> frozenset[str]:
        forms = {word, *(adjective_paradigm(word) or {}).values()}
        for entry, _, _ in self._core.readings(word):
            if entry.expression.head:
                forms.update(form for _, form in head_forms(entry.expression))
        for pos in (PART_OF_SPEECH["n"], PART_OF_SPEECH["v"]) if len(word) > 2 else ():
            lexeme, weight = self._finder.weigh(word, pos)
            forms.update(lexeme.forms.values() if lexeme and weight else ())
        return frozenset(map(strip_diacritics, forms))

    def covers(self, first: Token, last: Token) -> bool:
        """Whether any of the tokens from `first` to `last` is in a kept word or phrase."""
        for token in (first, *first.following()):
            for phrase, place in self._phrases.get(token.bare, ()):
                around = [
                    *reversed(list(islice(token.preceding(), place))),
                    token,
                    *islice(token.following(), len(phrase) - place - 1),
                ]
                if len(around) == len(phrase) and all(
                    word.bare in forms for word, forms in zip(around, phrase, strict=True)
                ):
                    return True
            if token is last:
                break
        return False
