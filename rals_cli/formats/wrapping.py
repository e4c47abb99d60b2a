"""Cut running text into passages: join the lines of a hard-wrapped sentence, and no others."""

import re
from collections import deque
from collections.abc import Iterator

from rals_cli.analysis.segment import MAX_SENTENCE_CHARACTERS, split_sentences
from rals_cli.edits import Span
from rals_cli.formats.decoding import split_lines

MAX_PASSAGE_CHARACTERS = 20_000
# A longer line is a paragraph: nobody wraps that wide.
_MAX_WRAP_WIDTH = 200
_MIN_WRAP_WIDTH = 45
_REMEMBERED_LINES = 12

_CLOSERS = "\"”“»’')]*_ "
_SENTENCE_ENDS = (".", "!", "?", "…", ";")
# Abbreviations and words after which a sentence has to go on.
_LEADS_ON = re.compile(
    r"(?:alin|aprox|art|bd|cca|cf|dl|dna|dr|ing|jud|lit|nr|pct|prof|sf|str)\.", re.IGNORECASE
)
_DANGLING = re.compile(
    r"a|ai|al|ale|am|ar|au|c[aă]|c[aă]tre|cu|dar|de|despre|din|dintre|dup[aă]|f[aă]r[aă]|iar|[iî]n|[iî]ntre|"
    r"la|o|pe|pentru|prin|privind|s-a|s-au|să|sau|se|[sșş]i|spre|sub|un|unei|unor|unui|va|vor"
)
_LIST_ITEM = re.compile(r"(?:[-–—•*]|\(?(?:[^\W\d_]|\d{1,3})(?:\^\d+)?\)|\d{1,3}\.)\s")
_INNER_SENTENCE_END = re.compile(r"[a-zăâî]{4}[.!?] +[A-ZĂÂÎȘȚŞŢ]")
_HYPHENATED_WORD = re.compile(r"(?<!\w)[^\W\d_]+-[ \t]*(?:\r\n?|\n)[ \t]*[^\W\d_]+")


class PassageCutter:
    """Takes text in any blocks, and gives it back in passages, each as soon as it is known to be whole."""

    def __init__(self) -> None:
        self._unfinished_line = ""
        self._line_was_cut = False
        # The lines of a passage whose last sentence has not ended.
        self._open: list[str] = []
        self._open_size = 0
        # For each recent line, its length if its words showed that it was wrapped, otherwise 0.
        self._wraps: deque[int] = deque(maxlen=_REMEMBERED_LINES)
        self._done: list[str] = []

    def feed(self, block: str) -> list[str]:
        text = self._unfinished_line + block
        lines = split_lines(text)
        rest = lines.pop() if lines and not text.endswith(("\n", "\r")) else ""
        for line in lines:
            self._add(self._cut_down(line) if len(line) > MAX_PASSAGE_CHARACTERS else line)
        self._unfinished_line = self._cut_down(rest)
        done, self._done = self._done, []
        return done

    def finish(self) -> list[str]:
        if self._unfinished_line:
            self._add(self._unfinished_line)
        self._close()
        return self._done

    def _cut_down(self, line: str) -> str:
        """Give off the sentences of a very long line until what is left is short enough."""
        start = 0
        while len(line) - start > MAX_PASSAGE_CHARACTERS:
            self._close()
            self._line_was_cut = True
            end = start + MAX_PASSAGE_CHARACTERS - len("\r\n")
            tail = end - 2 * MAX_SENTENCE_CHARACTERS
            *_, (last_sentence, _) = split_sentences(line[tail:end])
            self._done.append(line[start : tail + last_sentence])
            start = tail + last_sentence
        return line[start:]

    def _add(self, line: str) -> None:
        if self._open and not self._continues(line.strip()):
            self._close()
        self._open.append(line)
        self._open_size += len(line)
        if self._line_was_cut or self._open_size > MAX_PASSAGE_CHARACTERS or _ends_passage(line.rstrip()):
            self._line_was_cut = False
            self._close()

    def _close(self) -> None:
        if self._open:
            self._done.append("".join(self._open))
            self._open, self._open_size = [], 0
            self._wraps.append(0)

    def _continues(self, line: str) -> bool:
        if not line:
            return False
        previous = self._open[-1].rstrip()
        if _words_run_on(self._open[0].lstrip(), previous, line):
            self._wraps.append(len(previous))
            return True
        if _LIST_ITEM.match(line) or sum(map(bool, self._wraps)) < 2:
            return False
        # The next word would not have fitted, in a text that is being wrapped at about this width.
        width = max(self._wraps)
        return len(previous) <= 1.1 * width and len(previous) + 1 + len(line.split(None, 1)[0]) > 0.9 * width


def cut_passages(text: str) -> Iterator[Span]:
    """The passages of a whole text. They cover all of it."""
    cutter = PassageCutter()
    start = 0
    for piece in cutter.feed(text) + cutter.finish():
        yield start, start + len(piece)
        start += len(piece)


def hyphenated_words(passage: str) -> tuple[Span, ...]:
    """Words that a hyphen breaks over two lines. Either half might pass for a word."""
    if "-\n" not in passage and "-\r" not in passage and "- \n" not in passage and "- \r" not in passage:
        return ()
    return tuple(match.span() for match in _HYPHENATED_WORD.finditer(passage))


def _ends_passage(line: str) -> bool:
    if not line or len(line) > _MAX_WRAP_WIDTH:
        return True
    return line.rstrip(_CLOSERS).endswith(_SENTENCE_ENDS) and not _LEADS_ON.fullmatch(_last_word(line))


def _last_word(line: str) -> str:
    return line.rsplit(None, 1)[-1].lstrip("(")


def _words_run_on(first: str, previous: str, line: str) -> bool:
    """Whether the wording shows that `line` goes on from `previous`, in a passage that began with `first`."""
    last_word = _last_word(previous)
    if _LEADS_ON.fullmatch(last_word) or previous.endswith("\u00ad"):
        return True
    if _LIST_ITEM.match(line) or (" " not in previous and " " not in line and not line.endswith(".")):
        return False
    if _DANGLING.fullmatch(last_word):
        return True
    if line[0].islower():
        # In a corpus that is all in lower case, a lower-case start shows nothing.
        return (
            not first[0].islower() or previous.endswith(",") or bool(_LIST_ITEM.match(first)) or "." in line
        )
    return len(previous) >= _MIN_WRAP_WIDTH and (
        previous.endswith(",") or bool(_INNER_SENTENCE_END.search(previous))
    )
