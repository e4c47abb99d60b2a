"""Tag and parse sentences with spaCy. Nothing is imported or loaded until a sentence needs it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rals_cli.analysis.sentence import Sentence, parse_features
from rals_cli.errors import RalsError

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

SHIPPED_PIPELINE = Path(__file__).resolve().parents[1] / "data" / "pipeline"


def load_shipped_pipeline(path: Path = SHIPPED_PIPELINE) -> "Language":
    import spacy

    import rals_cli.analysis.network  # noqa: F401  (registers our layers)

    nlp = spacy.load(path, exclude=["tokenizer", "vocab"])
    # Our network reads the spelling alone, so the attributes that spaCy works out for each new word are waste.
    nlp.vocab.lex_attr_getters = {}
    for tag in nlp.pipe_labels["tagger"]:
        nlp.vocab.strings.add(tag)
    return nlp


class Analyser:
    """Runs the shipped pipeline, whose parser is only called on request, or all of another installed one."""

    def __init__(self, model: str | None = None) -> None:
        self._model = model
        self._docs: dict[Sentence, Doc] = {}
        self._zone: ExitStack | None = None

    @cached_property
    def nlp(self) -> "Language":
        if self._model is None:
            return load_shipped_pipeline()
        import spacy

        try:
            nlp = spacy.load(self._model, exclude=["ner", "lemmatizer"])
        except (OSError, ValueError) as error:
            raise RalsError(
                f"cannot load the spaCy model '{self._model}': install it, or leave the option out"
            ) from error
        if "parser" not in nlp.pipe_names:
            raise RalsError(f"the spaCy model '{self._model}' has no parser: choose one that tags and parses")
        return nlp

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Tag and parse inside this. On leaving, spaCy forgets the words that it met, so memory stays flat."""
        with ExitStack() as self._zone:
            try:
                yield
            finally:
                self._docs.clear()

    def tag(self, sentences: Sequence[Sentence]) -> None:
        sentences = [sentence for sentence in sentences if not sentence.tagged]
        if not sentences:
            return
        docs = self._encode(sentences)
        if self._model is None:
            tagger: Any = self.nlp.get_pipe("tagger")
            tags = [
                [self._meanings[i] for i in scores.argmax(axis=1).tolist()]
                for scores in tagger.model.predict(docs)
            ]
        else:
            tags = [[(token.pos_, parse_features(str(token.morph))) for token in doc] for doc in docs]
        for sentence, sentence_tags in zip(sentences, tags, strict=True):
            for token, (pos, features) in zip(sentence.tokens, sentence_tags, strict=True):
                token.pos = pos
                token.feats = features
            sentence.tagged = True

    def tag_again(self, sentences: Sequence[Sentence]) -> None:
        """Tag sentences whose `words_to_analyse` have changed."""
        for sentence in sentences:
            sentence.tagged = False
        self._docs.update(zip(sentences, self._read(sentences), strict=True))
        self.tag(sentences)

    def parse(self, sentences: Sequence[Sentence]) -> None:
        docs = self._encode(sentences)
        if self._model is None:
            parser: Any = self.nlp.get_pipe("parser")
            parser.set_annotations(docs, parser.predict(docs))
        for sentence, doc in zip(sentences, docs, strict=True):
            for token, parsed in zip(sentence.tokens, doc, strict=True):
                token.attach(sentence.tokens[parsed.head.i], parsed.dep_)
            sentence.parsed = True

    @cached_property
    def _meanings(self) -> list[tuple[str, Mapping[str, str]]]:
        tagger: Any = self.nlp.get_pipe("tagger")
        meanings = (self.nlp.meta["tag_meanings"][tag] for tag in tagger.labels)
        return [(pos, parse_features(features)) for pos, features in meanings]

    def _encode(self, sentences: Sequence[Sentence]) -> list["Doc"]:
        if new := [sentence for sentence in sentences if sentence not in self._docs]:
            if not self._docs and self._zone:
                self._zone.enter_context(self.nlp.memory_zone())
            self._docs.update(zip(new, self._read(new), strict=True))
        return [self._docs[sentence] for sentence in sentences]

    def _read(self, sentences: Sequence[Sentence]) -> list["Doc"]:
        from spacy.tokens import Doc

        docs = [
            Doc(self.nlp.vocab, words=words, sent_starts=[1] + [-1] * (len(words) - 1))
            for words in (sentence.words_to_analyse() for sentence in sentences)
        ]
        if self._model is not None:
            return list(self.nlp.pipe(docs))
        encoder: Any = self.nlp.get_pipe("tok2vec")
        encoder.set_annotations(docs, encoder.predict(docs))
        return docs
