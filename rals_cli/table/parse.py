"""Turn the cells of a table's lines into entries. `docs/core-table.md` gives the format.

A fault raises ValueError, to which the caller adds the file and the line.
"""

import re
from collections.abc import Callable, Sequence

from rals_cli.analysis.segment import tokenize
from rals_cli.inflection import PART_OF_SPEECH, inflect
from rals_cli.lexicon.records import Lexeme, PartOfSpeech
from rals_cli.table.cues import CueParser
from rals_cli.table.entries import LEVEL_FLOORS, Entry, Expression, Frame, Option, Row

COLUMNS = 7
_MARKS = frozenset({"tr", "act", "obj", "part", "intr", "se", "își", "sg", "pl", "attr", "pred"})
_FLAGS = frozenset({"sg", "pl", "nodegree", "post"})
_OWN_FRAME = re.compile(r"([^()]+?)(?: ?\(([^()]*)\))?")
# The share of a table's first choices that blind judging finds usable is about this, and a glossary is obeyed.
_CONFIDENCE = {"core": 0.96, "glossary": 1.0}
# That of a row marked "?", which is right in most sentences but too often wrong to be used by default.
_DOUBTFUL = 0.75

FindWord = Callable[[str, PartOfSpeech], Lexeme | None]


def split_word_cell(cell: str) -> tuple[str, str, list[str]]:
    """
    >>> split_word_cell("eroare, f, erori")
    ('eroare', 'f', ['erori'])
    """
    lemma, kind, *parts = (*(" ".join(part.split()) for part in cell.split(",")), "")
    if not lemma or kind not in PART_OF_SPEECH:
        raise ValueError(f"'{cell}' needs a word and then one of {', '.join(PART_OF_SPEECH)}")
    return lemma, kind, list(filter(None, parts))


def parse_word(cell: str, flags: str = "") -> Lexeme:
    if unknown := set(flags.split()) - _FLAGS:
        raise ValueError(f"'{min(unknown)}' is not a flag; use {', '.join(sorted(_FLAGS))}")
    return inflect(*split_word_cell(cell), flags.split())


def parse_headword(cell: str, find_word: FindWord) -> Expression:
    lemma, kind, parts = split_word_cell(cell)
    if " " in lemma or "{" in lemma or (not parts and find_word(lemma, PART_OF_SPEECH[kind])):
        return parse_expression(lemma, PART_OF_SPEECH[kind], find_word)
    word = parse_word(cell)
    if len(tokenize(lemma)) > 1 and word.pos not in ("noun", "adj", "verb"):
        return parse_expression(lemma, word.pos, find_word)
    return Expression(lemma, word.pos, (word,), 0)


def parse_expression(text: str, pos: PartOfSpeech, find_word: FindWord) -> Expression:
    words = text.split()
    inflects = pos in ("noun", "adj", "verb")
    if len(words) == 1 and "{" not in text and (inflects or find_word(text, pos)):
        words = [f"{{{text}}}"]
    pieces: list[Lexeme | str] = []
    head = None
    for word in words:
        if word[0] != "{" or word[-1] != "}":
            pieces += tokenize(word)
            continue
        wanted = pos if head is None else "adj"
        lexeme = find_word(word[1:-1], wanted)
        if lexeme is None:
            raise ValueError(f"the principal parts of the {wanted} '{word[1:-1]}' are not listed")
        head = len(pieces) if head is None else head
        pieces.append(lexeme)
    if not pieces or "{" in pieces or "}" in pieces or (head is None and pos in ("noun", "verb")):
        raise ValueError(f"put braces around the word that inflects in '{text}'")
    if head is None:
        head = pieces.index(max(map(str, pieces), key=len))
    return Expression(re.sub("[{}]", "", text), pos, tuple(pieces), head)


def parse_frame(text: str) -> Frame:
    marks = frozenset(mark for mark in text.split() if mark[0] != "+")
    governed = [mark[1:] for mark in text.split() if mark[0] == "+"]
    if unknown := marks - _MARKS:
        raise ValueError(f"'{min(unknown)}' is not a frame mark; use {', '.join(sorted(_MARKS))} or +WORD")
    if "action" in governed:
        governed.remove("action")
        marks |= {"action"}
    if len(governed) > 1:
        raise ValueError(f"the frame '{text}' governs two things; give each its own row")
    return Frame(marks, "".join(governed))


def parse_entry(lines: Sequence[Sequence[str]], find_word: FindWord, cues: CueParser, source: str) -> Entry:
    """The entry that `lines`, all of one headword, make."""
    expression = parse_headword(lines[0][0], find_word)
    rows = []
    floor = 0.0
    for cells in lines:
        if len(cells) > COLUMNS:
            raise ValueError(f"a line has at most {COLUMNS} columns")
        _, replacements, level, frame_text, when, unless, note = (*cells, *[""] * (COLUMNS - len(cells)))
        if level not in ("", "1", "2", "3"):
            raise ValueError(f"the level is 1, 2 or 3, not '{level}'")
        if not replacements.strip("; "):
            raise ValueError("the second column needs a replacement, or '-' to leave the word alone")
        floor = max(floor, LEVEL_FLOORS[int(level)] if level else 0.0)
        frame = parse_frame(frame_text)
        confidence = _DOUBTFUL if replacements.startswith("?") else _CONFIDENCE[source]
        texts = (
            [] if replacements == "-" else filter(None, map(str.strip, replacements.lstrip("?").split(";")))
        )
        options = tuple(_parse_option(text, expression.pos, frame, find_word, confidence) for text in texts)
        conditions = "; ".join(
            filter(None, (frame_text, when and f"when {when}", unless and f"unless {unless}"))
        )
        rows.append(Row(options, frame, cues.parse(when), cues.parse(unless), note, conditions))
    return Entry(expression, floor or LEVEL_FLOORS[2], tuple(rows), source)


def _parse_option(
    text: str, pos: PartOfSpeech, frame: Frame, find_word: FindWord, confidence: float
) -> Option:
    match = _OWN_FRAME.fullmatch(text)
    if not match:
        raise ValueError(f"the brackets in '{text}' must hold a frame and come last")
    expression = None if match[1] == "=verb" else parse_expression(match[1], pos, find_word)
    own = frame if match[2] is None else parse_frame(match[2])
    if pos == "verb" and not own.governs and "tr" not in own.marks:
        own = Frame(own.marks, frame.governs)  # Only a transitive verb can do without the preposition.
    return Option(expression, own, confidence)
