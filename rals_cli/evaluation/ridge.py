"""The RALS paper's baseline for complexity: ridge regression on hand features and static vectors."""

from collections.abc import Sequence
from pathlib import Path

import pyphen
import spacy
from spacy.language import Language
from wordfreq import zipf_frequency

from rals_cli.complexity.features import Features, weigh
from rals_cli.complexity.fitting import fit_linear
from rals_cli.complexity.model import clip
from rals_cli.complexity.table import DATA
from rals_cli.complexity.weights import Weights
from rals_cli.errors import RalsError
from rals_cli.evaluation.items import Item, sentence_digest
from rals_cli.evaluation.readers import read_dataset
from rals_cli.evaluation.signature import fingerprint
from rals_cli.evaluation.systems import System
from rals_cli.settings import Settings

# The paper has ro_core_news_lg, which differs in holding more distinct vectors.
PIPELINE = "ro_core_news_md"
WEIGHTS = DATA / "complexity-ridge.json"
FORMAT = "rals-ridge/1"
_PENALTY = 10.0
# Large, so that the penalty leaves the intercept free.
_INTERCEPT = 100.0


def load_pipeline(name: str) -> Language:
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
        direction = span.vector / (span.vector_norm or 1)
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


def train_weights(pipeline: Language, items: Sequence[Item], ratings: Sequence[float]) -> Weights:
    seen = frozenset(sentence_digest(item.context) for item in items)
    return Weights({"ridge": fit(describe(pipeline, items), ratings)}, seen)


def build(settings: Settings, train: str | None = None) -> System:
    """With the shipped weights, or with weights fitted now to the ratings in the file `train`."""
    name = settings.spacy_model or PIPELINE
    if train is None and name != PIPELINE:
        raise RalsError(
            f"the shipped ridge weights fit the vectors of {PIPELINE} alone; add -O train=RATINGS"
        )
    pipeline = load_pipeline(name)
    if train is None:
        weights = Weights.load(WEIGHTS, FORMAT, ["ridge"])
    else:
        dataset = read_dataset(Path(train))
        weights = train_weights(pipeline, dataset.items(), dataset.ratings())
    return System(
        lambda items: predict(weights.parts["ridge"], describe(pipeline, items)),
        {"pipeline": name, "model": fingerprint(weights.encode(FORMAT))},
        weights.trained_on,
    )
