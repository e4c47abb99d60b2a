"""Fit the confidence of dexonline's pairs to training/labels, and write rals_cli/data/confidence.json.

python -m training.confidence LEXICON
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import GroupKFold

from rals_cli.analysis.segment import token_starts, tokenize
from rals_cli.analysis.sentence import Sentence
from rals_cli.complexity.features import Features
from rals_cli.complexity.target import sentence_digest
from rals_cli.complexity.weights import Weights
from rals_cli.dictionary.confidence import FORMAT, WEIGHTS, ConfidenceModel
from rals_cli.dictionary.source import Dictionary
from rals_cli.settings import Settings
from rals_cli.vocabulary import Vocabulary
from training.corpus import GENRES, sentences
from training.linear import fit_logistic

LABELS = Path(__file__).parent / "labels"
# Too few pairs have a higher prior to show that they deserve it.
CEILING = 0.8
STRENGTHS = (0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 3)
REGULARISATION = 0.03
BANDS = (0, 0.2, 0.4, 0.6, 0.8, 0.9, 1.001)


class Judgement(NamedTuple):
    pair: str
    digest: int
    usable: bool
    features: Features


def read_labels(name: str) -> list[list[str]]:
    lines = (LABELS / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def find_pair(dictionary: Dictionary, lemma: str, pos: str, replacement: str) -> tuple[int, int] | None:
    graph = dictionary.graph
    pairs = (
        (word, other)
        for word in graph.lexicon.find(lemma, pos)
        for other in sorted(graph.synonyms(word))
        if graph.word(other).lemma == replacement
    )
    return max(pairs, key=lambda pair: not dictionary.rules.objection(*pair), default=None)


def read_judgements(dictionary: Dictionary) -> Iterator[Judgement]:
    texts = {sentence_digest(text): text for genre in GENRES for text in sentences(genre)}
    for lemma, pos, replacement, form, digest, verdict in read_labels("contexts.tsv"):
        words = tokenize(text := texts.get(int(digest), ""))
        if form in words and (pair := find_pair(dictionary, lemma, pos, replacement)):
            sentence = Sentence(words, [(start, start) for start in token_starts(text, words)])
            context = dictionary.context_features(*pair, sentence.tokens[words.index(form)])
            features = {**dictionary.pair_features(*pair), **context}
            yield Judgement(f"{lemma} {pos} {replacement}", int(digest), verdict == "1", features)


def assemble(prior: Features, strength: float, seen: Sequence[Judgement]) -> ConfidenceModel:
    pairs = {" ".join(row[:3]): row[3:] for row in read_labels("pairs.tsv")}
    parts: dict[str, Features] = {
        "prior": prior,
        "settings": {"strength": strength, "ceiling": CEILING},
        "verdicts": {pair: int(cells[0]) for pair, cells in pairs.items()},
        "frames": {
            f"{pair} {frame}": 1 for pair, cells in pairs.items() for frame in "".join(cells[1:]).split()
        },
        "judged": Counter(judgement.pair for judgement in seen),
        "usable": Counter(judgement.pair for judgement in seen if judgement.usable),
    }
    return ConfidenceModel(Weights(parts, frozenset()))


def fit_prior(judgements: Sequence[Judgement]) -> Features:
    """Each pair counts once, since promising pairs were judged more often."""
    blank = assemble({}, 1, judgements)
    rows = [{**each.features, **blank.verdict_features(each.pair)} for each in judgements]
    weights = [1 / blank.weights.parts["judged"][each.pair] for each in judgements]
    prior = fit_logistic(rows, [each.usable for each in judgements], weights, REGULARISATION)
    # A sentence that points to another sense must never count in a pair's favour.
    return prior | {name: min(0.0, prior[name]) for name in ("other_sense", "sense_gap")}


def held_out_priors(judgements: Sequence[Judgement]) -> np.ndarray:
    """The prior of each judgement, from a model that saw no sentence of its headword."""
    priors = np.zeros(len(judgements))
    headwords = [each.pair.split()[0] for each in judgements]
    for train, test in GroupKFold(10).split(priors, groups=headwords):
        model = assemble(fit_prior([judgements[i] for i in train]), 1, ())
        priors[test] = [model.probability(judgements[i].pair, judgements[i].features) for i in test]
    return priors


def leave_one_out(judgements: Sequence[Judgement], priors: np.ndarray, strength: float) -> np.ndarray:
    """The confidence of each judgement, given the other judgements of its pair."""
    parts = assemble({}, strength, judgements).weights.parts
    usable = np.array([parts["usable"][each.pair] - each.usable for each in judgements])
    judged = np.array([parts["judged"][each.pair] - 1 for each in judgements])
    confidences: np.ndarray = (strength * priors + usable) / (strength + judged)
    return confidences


def show_calibration(title: str, predicted: np.ndarray, usable: np.ndarray) -> None:
    print(f"{title}\n  confidence  judgements  mean confidence  usable")
    for low, high in pairwise(BANDS):
        if (band := (low <= predicted) & (predicted < high)).any():
            mean, share = predicted[band].mean(), usable[band].mean()
            print(f"  {low:.1f} to {high:.1f}  {band.sum():10}  {mean:15.2f}  {share:6.2f}")


def main(lexicon: str) -> None:
    judgements = list(read_judgements(Vocabulary(Settings(lexicon=lexicon)).dictionary))
    usable = np.array([each.usable for each in judgements])
    priors = held_out_priors(judgements)

    def log_loss(strength: float) -> float:
        confidences = leave_one_out(judgements, priors, strength)
        return float(-np.log(np.where(usable, confidences, 1 - confidences)).mean())

    strength = min(STRENGTHS, key=log_loss)
    print(f"{len(judgements)} judgements, {usable.mean():.0%} usable; the prior is worth {strength} of them")
    show_calibration("Headword unseen:", priors, usable)
    show_calibration("Given the pair's other sentences:", leave_one_out(judgements, priors, strength), usable)
    WEIGHTS.write_bytes(assemble(fit_prior(judgements), strength, judgements).weights.encode(FORMAT))


if __name__ == "__main__":
    main(*sys.argv[1:])
