"""The RALS paper's baseline for complexity: ridge regression on hand features and static vectors."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pyphen
import spacy
from spacy.language import Language
from spacy.vectors import Vectors
from wordfreq import zipf_frequency

from rals_cli.analysis.pipeline import load_shipped_pipeline
from rals_cli.complexity.features import Features, weigh
from rals_cli.complexity.fitting import fit_linear
from rals_cli.complexity.model import clip
from rals_cli.complexity.table import DATA
from rals_cli.complexity.weights import Weights
from rals_cli.default_lexicon import SHIPPED_VECTORS
from rals_cli.errors import RalsError
from rals_cli.evaluation.items import Item, sentence_digest
from rals_cli.evaluation.readers import read_dataset
from rals_cli.evaluation.signature import fingerprint
from rals_cli.evaluation.systems import System
from rals_cli.lexicon.vectors import load_word_vectors, pool
from rals_cli.settings import Settings
from rals_cli.spelling import word_key

# The paper has ro_core_news_lg, which differs in holding more distinct vectors.
PIPELINE = "ro_core_news_md"
# Our own parser and vectors, with no entities, for an installation that has nothing else.
BUILT_IN = "built-in"
WEIGHTS = DATA / "complexity-ridge.json"
FORMAT = "rals-ridge/1"
_PENALTY = 10.0
# Large, so that the penalty leaves the intercept free.
_INTERCEPT = 100.0


def load_pipeline(name: str) -> Language:
    if name == BUILT_IN:
        pipeline, vectors = load_shipped_pipeline(), load_word_vectors(SHIPPED_VECTORS)
        pipeline.vocab.vectors = Vectors(
            strings=pipeline.vocab.strings, data=vectors.matrix, keys=vectors.words
        )
        return pipeline
    try:
        pipeline = spacy.load(name)
    except OSError:
        raise RalsError(
            f"ridge needs the spaCy pipeline {name}; run: python -m spacy download {name}"
        ) from None
    if not pipeline.vocab.vectors_length or "parser" not in pipeline.pipe_names:
        raise RalsError(f"{name}: ridge needs a pipeline with vectors and a parser; use {PIPELINE}")
    return pipeline


def describe(pipeline: Language, items: Sequence[Item]) -> list[Features]:
    items = [item.folded() for item in items]
    contexts = list(dict.fromkeys(item.context for item in items))
    parsed = dict(zip(contexts, pipeline.pipe(contexts), strict=True))
    hyphenator = pyphen.Pyphen(lang="ro_RO")
    rows: list[Features] = []
    for item in items:
        span = parsed[item.context].char_span(item.start, item.end, alignment_mode="expand")
        assert span is not None
        word = item.target.lower()
        forms = (token.text if token.has_vector else word_key(token.text) for token in span)
        direction = pool(np.asarray(pipeline.vocab.get_vector(form)) for form in forms)
        assert direction is not None
        rows.append(
            {
                "intercept": _INTERCEPT,
                "zipf": zipf_frequency(word, "ro"),
                "length": len(word),
                "vowels": sum(letter in "aeiouăâî" for letter in word),
                "syllables": len(hyphenator.positions(word)) + 1,
                "children": span.root.n_lefts + span.root.n_rights,
                "title": float(item.target.istitle()),
                "entity": float(bool(span.root.ent_type_)),
                "first": float(bool(span[0].is_sent_start)),
                "last": float(bool(span[-1].is_sent_end)),
            }
            | {f"vector {axis}": value for axis, value in enumerate(direction.tolist())}
        )
    return rows


def fit(rows: Sequence[Features], ratings: Sequence[float]) -> Features:
    return fit_linear(rows, ratings, _PENALTY)


def predict(weights: Features, rows: Sequence[Features]) -> list[float]:
    return [clip(weigh(weights, row)) for row in rows]


def train_weights(
    pipelines: Mapping[str, Language], items: Sequence[Item], ratings: Sequence[float]
) -> Weights:
    """A model for each named pipeline, since each has vectors of its own."""
    parts = {name: fit(describe(pipeline, items), ratings) for name, pipeline in pipelines.items()}
    return Weights(parts, frozenset(sentence_digest(item.context) for item in items))


def _default_pipeline() -> str:
    if spacy.util.is_package(PIPELINE):
        return PIPELINE
    logging.getLogger(__name__).warning(
        "rals: warning: ridge is using the built-in parser and vectors; for the paper's features, run: "
        "python -m spacy download %s",
        PIPELINE,
    )
    return BUILT_IN


def build(settings: Settings, train: str | None = None) -> System:
    """With the shipped weights, or with weights fitted now to the ratings in the file `train`."""
    name = settings.spacy_model or _default_pipeline()
    if train is None and name not in (PIPELINE, BUILT_IN):
        raise RalsError(f"no shipped ridge weights fit the vectors of {name}; add -O train=RATINGS")
    pipeline = load_pipeline(name)
    if train is None:
        weights = Weights.load(WEIGHTS, FORMAT, [name])
    else:
        dataset = read_dataset(Path(train))
        weights = train_weights({name: pipeline}, dataset.items(), dataset.ratings())
    return System(
        lambda items: predict(weights.parts[name], describe(pipeline, items)),
        {"pipeline": name, "model": fingerprint(weights.encode(FORMAT))},
        weights.trained_on,
    )
