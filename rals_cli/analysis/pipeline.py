"""Tag and parse sentences. Nothing is imported or loaded until a sentence needs it."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rals_cli.analysis.sentence import Sentence, Tag, parse_features
from rals_cli.errors import RalsError

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

    from rals_cli.analysis.tagger import Tagger

SHIPPED_PIPELINE = Path(__file__).resolve().parents[1] / "data" / "pipeline"


def load_shipped_pipeline(*without: str) -> "Language":
    import spacy

    import rals_cli.analysis.network  # noqa: F401  (registers our layers)

    nlp = spacy.load(SHIPPED_PIPELINE, exclude=["tokenizer", "vocab", *without])
    # Our network reads the spelling alone, so the attributes that spaCy works out for each new word are waste.
    nlp.vocab.lex_attr_getters = {}  # type: ignore[attr-defined]
    for tag in nlp.pipe_labels.get("tagger", ()):
        nlp.vocab.strings.add(tag)
    return nlp


class Analyser:
    """Runs the shipped pipeline, whose parser is only called on request, or all of another installed one."""

    def __init__(self, model: str | None = None) -> None:
        self._model = model
        if model is not None:
            _ = self._nlp  # A wrong name is reported now, and not at the first hard word.

    def tag(self, sentences: Sequence[Sentence]) -> None:
        """Tag those that have no tags yet."""
        self._read([sentence for sentence in sentences if not sentence.tagged])

    def parse(self, sentences: Sequence[Sentence]) -> None:
        """Tag and parse those that have no tree yet."""
        self._read([each for each in sentences if each.vectors is None and not each.parsed])
        if unparsed := [sentence for sentence in sentences if not sentence.parsed]:
            # The parser reads the vectors alone, so spaCy's vocabulary never grows.
            docs = [_one_sentence(self._nlp, ["_"] * len(sentence.tokens)) for sentence in unparsed]
            for doc, sentence in zip(docs, unparsed, strict=True):
                doc.tensor = sentence.vectors
            parser: Any = self._nlp.get_pipe("parser")
            parser.set_annotations(docs, parser.predict(docs))
            for doc, sentence in zip(docs, unparsed, strict=True):
                _set_tree(sentence, doc)

    def _read(self, sentences: Sequence[Sentence]) -> None:
        if not sentences:
            return
        words = [sentence.words_to_analyse() for sentence in sentences]
        if self._model is None:
            for sentence, (tags, vectors) in zip(sentences, self._tagger.read(words), strict=True):
                sentence.vectors = vectors
                _set_tags(sentence, tags)
            return
        # On leaving the zone spaCy forgets the words that it met, so memory stays flat.
        with self._nlp.memory_zone():
            docs = self._nlp.pipe(_one_sentence(self._nlp, each) for each in words)
            for sentence, doc in zip(sentences, docs, strict=True):
                _set_tags(sentence, [(token.pos_, parse_features(str(token.morph))) for token in doc])
                _set_tree(sentence, doc)

    @cached_property
    def _tagger(self) -> "Tagger":
        from rals_cli.analysis.tagger import Tagger

        return Tagger(SHIPPED_PIPELINE)

    @cached_property
    def _nlp(self) -> "Language":
        if self._model is None:
            return load_shipped_pipeline("tok2vec", "tagger")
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


def _one_sentence(nlp: "Language", words: list[str]) -> "Doc":
    from spacy.tokens import Doc

    return Doc(nlp.vocab, words=words, sent_starts=[1, *[-1] * (len(words) - 1)])


def _set_tags(sentence: Sentence, tags: list[Tag]) -> None:
    """Tags that came with the input stay."""
    if not sentence.tagged:
        sentence.set_tags(tags)


def _set_tree(sentence: Sentence, doc: "Doc") -> None:
    sentence.set_tree([token.head.i for token in doc], [token.dep_ for token in doc])
