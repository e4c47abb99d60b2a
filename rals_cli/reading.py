"""Turn a passage into sentences of tokens."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from rals_cli.analysis.segment import split_sentences, token_starts, tokenize
from rals_cli.analysis.sentence import Sentence, parse_features
from rals_cli.edits import Passage, Style
from rals_cli.protect.names import is_in_title_case
from rals_cli.spelling import Folded, fold
from rals_cli.style import detect_style

# Stands in for protected markup. It counts as white space, and no edit may cover it.
MASK = "\x1f"
OPAQUE_WORD = "X"
_SEQUEL_CHARACTERS = 80
_LONE_SHORT_WORD = re.compile(r"\n[ \t\x1f]*(\w{1,4})[ \t\r\x1f]*(?=\n)")
_DIACRITIC = re.compile("[ăâîșțĂÂÎȘȚşţŞŢ\u0300-\u036f]")


class PassageText:
    """A passage's folded text, in which offsets are those of its tokens."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self._style: Style | None = None
        masked = _mask(passage)
        # Annotated words keep their own offsets, and are folded one by one.
        self.folded = Folded(masked) if passage.words is not None else fold(masked)

    def sentences(self, wanted: Callable[[str], bool] | None) -> Iterator[Sentence]:
        """Each sentence, or only those in which `wanted` passes some run of characters with no space."""
        text = self.folded.text
        if self.passage.words is not None:
            folded = fold(text)
            if self.passage.words and (wanted is None or any(map(wanted, folded.text.split()))):
                yield self._finish(self._annotated(folded))
            return
        if wanted and not any(map(wanted, text.split())):
            return
        for start, end in split_sentences(text):
            sentence_text = text[start:end]
            if wanted and not any(map(wanted, sentence_text.split())):
                continue
            if words := tokenize(sentence_text):
                starts = token_starts(sentence_text, words)
                sentence = Sentence(
                    words,
                    [(start + at, start + at + len(word)) for at, word in zip(starts, words, strict=True)],
                )
                sentence.sequel = text[end : end + _SEQUEL_CHARACTERS]
                yield self._finish(sentence)

    def style_of(self, sentence: Sentence) -> Style:
        first, last = sentence.span
        start, end = self.folded.original_start(first), self.folded.original_end(last)
        whole = self.passage.style
        if end - start < len(self.passage.text) - 2:
            self._style = whole = self._style or detect_style(self.passage.text, whole)
        style = detect_style(self.passage.text[start:end], whole)
        return replace(style, no_diacritics=True) if sentence.no_diacritics else style

    def _annotated(self, folded: Folded) -> Sentence:
        starts, ends, _, upos, _, feats, heads, relations = zip(*self.passage.words or (), strict=True)
        spans = list(zip(starts, ends, strict=True))
        if folded.breaks:
            forms = [fold(self.folded.text[start:end]).text or "_" for start, end in spans]
        else:
            forms = [folded.text[start:end] or "_" for start, end in spans]
        sentence = Sentence(forms, spans)
        if all(upos) and any(feats):
            sentence.set_tags(zip(upos, map(parse_features, feats), strict=True))
            if all(relations) and None not in heads:
                sentence.set_tree(heads, relations)
        return sentence

    def _finish(self, sentence: Sentence) -> Sentence:
        sentence.is_title = is_in_title_case(sentence)
        text = self.folded.text
        first, last = sentence.span
        sentence.is_ascii = not _DIACRITIC.search(text, first, last)
        if sentence.is_ascii:
            sentence.no_diacritics = self.style_of(sentence).no_diacritics
        # Removing the only word of a line would split its paragraph.
        for lone in _LONE_SHORT_WORD.finditer(text, first, last):
            for token in sentence.tokens:
                token.locked |= token.start == lone.start(1)
        if self.passage.protected:
            for token in sentence.tokens:
                gap = text[token.prev.end if token.prev.is_real else max(0, token.start - 1) : token.start]
                # A phrase that is wrapped beside markup could leave the markup on a line end, where it is none.
                is_wrapped_by_markup = "\n" in gap and (
                    token.prev.after_markup or text.startswith(MASK, token.end)
                )
                token.after_markup = MASK in gap or is_wrapped_by_markup
                # Markup inside a word leaves two pieces, neither of which is a word.
                if (
                    gap
                    and not gap.strip(MASK)
                    and token.is_word
                    and token.prev.is_word
                    and OPAQUE_WORD not in (token.text, token.prev.text)
                ):
                    token.locked = token.prev.locked = True
        return sentence


def _mask(passage: Passage) -> str:
    text = passage.text
    if not passage.protected:
        return text
    pieces: list[str] = []
    copied = 0
    for start, end in sorted(passage.protected):
        start = max(start, copied)
        if end > start:
            is_word = any(map(str.isalnum, text[start:end]))
            pieces += text[copied:start], (OPAQUE_WORD if is_word else "").center(end - start, MASK)
            copied = end
    return "".join(pieces) + text[copied:]
