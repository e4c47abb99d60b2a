"""The `Simplifier`, which chains the stages."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from rals_cli.analysis.pipeline import Analyser
from rals_cli.analysis.sentence import Sentence, TreeNeeded
from rals_cli.edits import Edit, Kept, Passage, Rated, Result
from rals_cli.errors import RalsError
from rals_cli.explanation import describe, explain_word
from rals_cli.protect.definitions import defined_terms
from rals_cli.rating import Ratings
from rals_cli.reading import PassageText
from rals_cli.settings import DEFAULT_MIN_CONFIDENCE, DEFAULT_THRESHOLD, Settings
from rals_cli.stand_ins import stand_in
from rals_cli.substitution import Candidate, Substituter
from rals_cli.vocabulary import Match, Vocabulary
from rals_cli.writing import sentence_edits

# Enough words for the network to run at full speed, and few enough to keep its arrays small.
_BATCH_TOKENS = 3000


@dataclass
class _Work:
    """A sentence on its way through the stages."""

    index: int
    source: PassageText
    sentence: Sentence
    matches: list[Match]
    defined: frozenset[str]
    candidates: list[Candidate] = field(default_factory=list)
    done: int = 0


class Simplifier:
    """Replaces the words whose complexity is above `threshold`. One object serves any number of texts, in one thread.

    >>> Simplifier(lexicon="core").simplify("Acest edificiu e nou.").simplified
    'Această clădire e nouă.'
    """

    def __init__(
        self,
        threshold: float = DEFAULT_THRESHOLD,
        lexicon: str | Path | None = None,
        glossary: str | Path | None = None,
        keep: str | Path | None = None,
        min_confidence: float = DEFAULT_MIN_CONFIDENCE,
        spacy_model: str | None = None,
        complexity_model: str | Path | None = None,
    ) -> None:
        if not (0 <= threshold <= 1 and 0 <= min_confidence <= 1):
            raise RalsError("the threshold and the minimum confidence must lie between 0 and 1")
        self.settings = Settings(
            threshold, lexicon, glossary, keep, min_confidence, spacy_model, complexity_model
        )
        self._vocabulary = Vocabulary(self.settings)
        self._substituter = Substituter(self._vocabulary, min_confidence)
        self._analyser = Analyser(spacy_model)

    @classmethod
    def from_settings(cls, settings: Settings) -> "Simplifier":
        return cls(**asdict(settings))

    def simplify(self, text: str) -> Result:
        return self.simplify_passages([Passage(text)])[0]

    def simplify_passages(self, passages: Sequence[Passage], kept: bool = True) -> list[Result]:
        """Faster than one call for each, and faster still without the list of `kept` words."""
        edits: list[list[Edit]] = [[] for _ in passages]
        left: list[list[Kept]] = [[] for _ in passages]
        for batch in self._batches(passages, every_sentence=kept):
            self._find_candidates(batch)
            self._substitute(batch)
            for work in batch:
                so_far = edits[work.index]
                so_far += sentence_edits(
                    work.source, work.sentence, 1 + max((edit.group for edit in so_far[-50:]), default=-1)
                )
                if kept:
                    left[work.index] += self._ratings(work).kept(self.settings.threshold)
                work.sentence.release()
        return [
            Result(passage.text, tuple(made), tuple(rest))
            for passage, made, rest in zip(passages, edits, left, strict=True)
        ]

    def tag_passages(self, passages: Sequence[Passage]) -> list[list[Rated]]:
        """The complexity of every word, as the threshold sees it."""
        rated: list[list[Rated]] = [[] for _ in passages]
        for batch in self._batches(passages, every_sentence=True):
            self._find_candidates(batch)
            for work in batch:
                rated[work.index] += self._ratings(work).words()
                work.sentence.release()
        return rated

    def explain(self, word: str) -> dict[str, Any]:
        """A word's complexity, senses and candidates, and why each is taken or refused."""
        return explain_word(word, self._vocabulary, self.settings)

    def info(self) -> dict[str, str]:
        return describe(self._vocabulary, self.settings)

    def _batches(self, passages: Sequence[Passage], every_sentence: bool) -> Iterator[list[_Work]]:
        vocabulary = self._vocabulary
        batch: list[_Work] = []
        size = 0
        for index, passage in enumerate(passages):
            source = PassageText(passage)
            defined = None
            for sentence in source.sentences(None if every_sentence else vocabulary.may_change):
                matches = vocabulary.find_matches(sentence, all_listed=every_sentence)
                if not every_sentence and not any(map(vocabulary.may_apply, matches)):
                    sentence.release()
                    continue
                if defined is None:
                    own = defined_terms(passage.text)
                    defined = passage.defined if own <= passage.defined else passage.defined | own
                batch.append(_Work(index, source, sentence, matches, defined))
                size += len(sentence.tokens)
                if size >= _BATCH_TOKENS:
                    yield batch
                    batch, size = [], 0
        yield batch

    def _find_candidates(self, batch: list[_Work]) -> None:
        untagged = [work for work in batch if work.matches and not work.sentence.tagged]
        self._analyser.tag([work.sentence for work in untagged])
        for work in batch:
            work.candidates = self._substituter.candidates(work.matches)
        if doubted := [work for work in untagged if _place_stand_ins(work)]:
            self._analyser.tag([work.sentence for work in doubted])
            for work in doubted:
                work.candidates = self._substituter.candidates(work.matches)

    def _substitute(self, batch: list[_Work]) -> None:
        if waiting := [work for work in batch if not self._advance(work)]:
            self._analyser.parse([work.sentence for work in waiting])
            for work in waiting:
                self._advance(work)

    def _advance(self, work: _Work) -> bool:
        """Go on through the sentence's candidates. False if the next one must wait for the parser."""
        for candidate in work.candidates[work.done :]:
            if candidate.complexity <= self.settings.threshold:
                break
            try:
                self._substituter.substitute(candidate, work.defined)
            except TreeNeeded:
                return False
            work.done += 1
        return True

    def _ratings(self, work: _Work) -> Ratings:
        return Ratings(work.source, work.sentence, work.candidates, self._vocabulary.complexity)


def _place_stand_ins(work: _Work) -> bool:
    """Mark the listed words that the tags fit in no reading. True if any gets a second look."""
    read = {match.site.head for candidate in work.candidates for match in candidate.matches}
    for match in work.matches:
        token = match.site.head
        if token not in read and not token.stand_in and (word := stand_in(match)):
            token.stand_in = word
            work.sentence.tagged = False
    return not work.sentence.tagged
