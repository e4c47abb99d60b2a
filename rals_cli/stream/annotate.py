"""Tokenise, tag and parse finished text, for writing it as CoNLL-U."""

from collections.abc import Iterator, Sequence
from functools import cache

from rals_cli.analysis.pipeline import Analyser
from rals_cli.analysis.segment import split_sentences, token_starts, tokenize
from rals_cli.analysis.sentence import Sentence
from rals_cli.edits import Passage, Word
from rals_cli.spelling import fold


def annotate(passages: Sequence[Passage], spacy_model: str | None) -> list[list[Passage]]:
    """The sentences of each passage, each on one line and with its words."""
    sentences = [list(_sentences(passage.text)) for passage in passages]
    if every := [sentence for own in sentences for _, sentence in own]:
        _analyser(spacy_model).parse(every)
    return [[Passage(text, words=tuple(_words(sentence))) for text, sentence in own] for own in sentences]


@cache
def _analyser(spacy_model: str | None) -> Analyser:
    return Analyser(spacy_model)


def _sentences(text: str) -> Iterator[tuple[str, Sentence]]:
    """Each sentence as typed but with single spaces, and its folded tokens with their spans in that."""
    folded = fold(text)
    for start, end in split_sentences(folded.text):
        piece = folded.text[start:end]
        tokens = tokenize(piece)
        line = ""
        spans = []
        for token, offset in zip(tokens, token_starts(piece, tokens), strict=True):
            line += " " if line and piece[offset - 1].isspace() else ""
            typed = text[
                folded.original_start(start + offset) : folded.original_end(start + offset + len(token))
            ]
            form = "".join(typed.split()) or token
            spans.append((len(line), len(line) + len(form)))
            line += form
        if tokens:
            yield line, Sentence(tokens, spans)


def _words(sentence: Sentence) -> Iterator[Word]:
    index_of = {token: index for index, token in enumerate(sentence.tokens)}
    root = next(token for token in sentence.tokens if not token.head.is_real)
    for token in sentence.tokens:
        # spaCy may leave several roots, and CoNLL-U allows one.
        head, relation = (
            (token.head, token.dep) if token.head.is_real else (root, "root" if token is root else "dep")
        )
        feats = "|".join(f"{name}={token.feats[name]}" for name in sorted(token.feats, key=str.lower))
        yield Word(
            token.start, token.end, upos=token.pos or "X", feats=feats, head=index_of[head], deprel=relation
        )
