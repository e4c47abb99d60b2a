"""Find what to put to raters in running text: the uses of a word, or the targets of each sentence."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean, pstdev

from rals_cli.analysis.segment import split_sentences, tokenize
from rals_cli.evaluation.items import Item
from rals_cli.formats.decoding import read_text
from rals_cli.formats.wrapping import cut_passages
from rals_cli.spelling import fold, word_key

# Shorter words are nearly all function words, as are those more frequent than this.
_SHORTEST_TARGET = 3
_HIGHEST_ZIPF = 6.0
_WORD = re.compile(r"\w+(?:[-'’]\w+)*")


def read_sentences(paths: Iterable[str], encoding: str | None = None) -> Iterator[str]:
    """The distinct sentences of plain-text files, in folded spelling and with single spaces."""
    seen = set()
    for path in paths:
        text = fold(read_text(path, encoding)).text
        for passage in (text[start:end] for start, end in cut_passages(text)):
            for start, end in split_sentences(passage):
                sentence = " ".join(passage[start:end].split())
                if sentence and sentence not in seen:
                    seen.add(sentence)
                    yield sentence


def sentence_length(sentence: str) -> int:
    """In words."""
    return len(_WORD.findall(sentence))


def find_uses(forms: Iterable[str], sentences: Iterable[str]) -> list[Item]:
    """The first use, in each sentence, of any of `forms` as a whole word in any letter case."""
    choices = "|".join(re.escape(" ".join(fold(form).text.split())) for form in forms)
    pattern = re.compile(rf"(?<![\w-])(?:{choices})(?![\w-])", re.IGNORECASE)
    return [Item(sentence, *use.span()) for sentence in sentences if (use := pattern.search(sentence))]


def of_typical_length(uses: Sequence[Item]) -> list[Item]:
    """Those whose sentence is within one standard deviation of the mean length."""
    if not uses:
        return []
    lengths = [sentence_length(use.context) for use in uses]
    mean, deviation = fmean(lengths), pstdev(lengths)
    return [use for use, length in zip(uses, lengths, strict=True) if abs(length - mean) <= deviation]


def choose_targets(sentence: str, most: int) -> list[str]:
    """Up to `most` words, in the sentence's order, evenly spread from its rarest to its most frequent.

    Names are left out, and so are repeated words: a row could not say which use is meant.
    """
    from wordfreq import zipf_frequency

    tokens = tokenize(sentence)
    uses = Counter(token.lower() for token in tokens)
    frequency = {
        token: zipf_frequency(word_key(token), "ro")
        for token in tokens
        if token.isalpha() and token.islower() and len(token) >= _SHORTEST_TARGET and uses[token] == 1
    }
    words = sorted((word for word in frequency if frequency[word] < _HIGHEST_ZIPF), key=frequency.__getitem__)
    if len(words) > most:
        words = [words[round(step * (len(words) - 1) / max(most - 1, 1))] for step in range(most)]
    return [word for word in frequency if word in words]
