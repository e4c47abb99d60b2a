"""Report how hard each word of a sentence is, and which hard ones were left alone."""

from collections.abc import Callable, Iterator, Sequence

from rals_cli.analysis.sentence import Sentence, Token
from rals_cli.edits import Kept, Rated
from rals_cli.protect.foreign import is_foreign
from rals_cli.protect.names import starts_sentence
from rals_cli.reading import OPAQUE_WORD, PassageText
from rals_cli.substitution import Candidate

_NOTHING_KNOWN = "no simpler word is known"


class Ratings:
    """A word has the model's complexity, or the table's where the sentence gives it a listed sense."""

    def __init__(
        self,
        source: PassageText,
        sentence: Sentence,
        candidates: Sequence[Candidate],
        complexity: Callable[[str], float],
    ) -> None:
        self._source = source
        self._sentence = sentence
        self._complexity = complexity
        # The hardest comes first, and wins.
        self._listed = {
            match.site.head: candidate
            for candidate in reversed(candidates)
            if candidate.first is candidate.last or candidate.is_replaceable
            for match in candidate.matches
            if candidate.has_listed_sense
        }
        self._reasons = {each.first: each.reason for each in candidates if each.first is each.last}

    def words(self) -> Iterator[Rated]:
        for token in filter(_is_rated, self._sentence.tokens):
            yield self._rated(token, token, self._score(token))

    def kept(self, threshold: float) -> Iterator[Kept]:
        """Call once the edits are made."""
        phrases = [each for each in self._listed.values() if each.first is not each.last and each.reason]
        covered = -1
        for token in filter(_is_rated, self._sentence.tokens):
            if token.replaced_lemma or token.locked or token.index <= covered:
                continue
            if phrase := next((each for each in phrases if each.first is token), None):
                covered = phrase.last.index
                yield Kept(
                    *self._rated(token, phrase.last, phrase.complexity), phrase.reason or _NOTHING_KNOWN
                )
                continue
            listed = self._listed.get(token)
            is_listed = listed is not None and listed.first is listed.last
            score = self._score(token) if is_listed else self._complexity(token.key)
            if score > threshold and _is_plain_word(token, is_listed):
                yield Kept(*self._rated(token, token, score), self._reasons.get(token) or _NOTHING_KNOWN)

    def _score(self, token: Token) -> float:
        listed = self._listed.get(token)
        return listed.complexity if listed else self._complexity(token.key)

    def _rated(self, first: Token, last: Token, score: float) -> Rated:
        folded = self._source.folded
        start, end = folded.original_start(first.start), folded.original_end(last.end)
        return Rated(start, end, self._source.passage.text[start:end], round(score, 3))


def _is_rated(token: Token) -> bool:
    return token.original.replace("-", "").isalpha() and token.original != OPAQUE_WORD


def _is_plain_word(token: Token, is_listed: bool) -> bool:
    """Names, abbreviations, clitics and other languages are not hard Romanian words."""
    text = token.original
    if (len(text) < 4 and not is_listed) or "-" in (text[0], text[-1]):
        return False
    is_name = (
        text[0].isupper() and not token.sentence.is_title and (text.isupper() or not starts_sentence(token))
    )
    return not is_name and not is_foreign(token)
