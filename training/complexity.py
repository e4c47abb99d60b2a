"""Train the complexity models, and write them to rals_cli/data. Needs ../shared and the `train` extra.

python -m training.complexity
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction import DictVectorizer

from rals_cli.complexity import accurate
from rals_cli.complexity.encoder import Matrix
from rals_cli.complexity.features import context_features, unknown_word_features
from rals_cli.complexity.fitting import fit_linear
from rals_cli.complexity.frequency import zipf
from rals_cli.complexity.model import SHIPPED_FORMAT, ComplexityModel
from rals_cli.complexity.table import DATA, WordTable
from rals_cli.complexity.target import Item, sentence_digest
from rals_cli.complexity.weights import Weights
from rals_cli.evaluation.readers import read_dataset
from rals_cli.spelling import strip_diacritics
from training.complexity_teacher import Teacher, fit, score_words
from training.complexity_words import Indices, Linear, Words, embed_items
from training.corpus import SHARED

SETS = {"HT": "lcp-ht.tsv", "WT": "lcp-wt.tsv", "RoLCP": "lcp-rolcp.tsv"}

# Raters saw few function words and few rare forms of easy words, so two rules bound their scores.
# A form is at most this much harder than its lemma.
_INFLECTION_MARGIN = 0.1
# The most that a word may score, at these Zipf frequencies and between them.
_CEILING = {4.5: 1.0, 5.0: 0.45, 6.0: 0.12}
# The guesser of unknown forms learns from every so many of the rarer words, and keeps its larger weights.
_COMMON_WORDS = 40_000
_GUESSER_STRIDE = 4
_GUESSER_PENALTY = 10.0
_SMALLEST_WEIGHT = 0.006


@dataclass(frozen=True)
class Ratings:
    items: list[Item]
    scores: Matrix
    # The number of the file that each row is from.
    panels: Indices

    @classmethod
    def read(cls, files: Sequence[str]) -> "Ratings":
        datasets = [read_dataset(SHARED / "rals" / file) for file in files]
        return cls(
            [item for dataset in datasets for item in dataset.items()],
            np.concatenate([dataset.ratings() for dataset in datasets], dtype=np.float32),
            np.repeat(np.arange(len(datasets)), [len(dataset.rows) for dataset in datasets]),
        )


@dataclass(frozen=True)
class Plan:
    """A model to train: on which rows, and whether transformers read their sentences."""

    rows: Indices
    accurate: bool = False


class Trainer:
    def __init__(self, gold: Ratings) -> None:
        self.gold = gold
        silver = Ratings.read(["lcp-silver.tsv"])
        self.words = Words(gold.items + silver.items)
        # The machine-labelled rows have a teacher of their own, whose opinion is one more feature.
        opinion = score_words(
            self.words, [fit(self.words, self.words.find(silver.items), silver.scores, silver.panels)]
        )
        self.words.kernels["silver"] = Linear(csr_matrix(opinion))
        self._silver_sentences = frozenset(sentence_digest(item.context) for item in silver.items)
        self._named = DictVectorizer(dtype=np.float32, sparse=False)
        self._context = self._named.fit_transform([context_features(item.folded()) for item in gold.items])

    @cached_property
    def embedded(self) -> list[Matrix]:
        return embed_items(self.gold.items)

    def train(self, plans: Sequence[Plan]) -> list[ComplexityModel]:
        """A whole model for each plan, from that plan's ratings alone."""
        teachers = [self.teach(plan) for plan in plans]
        scores = score_words(self.words, teachers)
        return [self.distil(*parts) for parts in zip(plans, teachers, scores.T, strict=True)]

    def teach(self, plan: Plan) -> Teacher:
        rows, gold = plan.rows, self.gold
        blocks = [self._context[rows]]
        if plan.accurate:
            blocks += [
                (view[rows] - view[rows].mean(axis=0)) / view[rows].std(axis=0) for view in self.embedded
            ]
        return fit(
            self.words, self.words.find(gold.items)[rows], gold.scores[rows], gold.panels[rows], blocks
        )

    def distil(self, plan: Plan, teacher: Teacher, scores: Matrix) -> ComplexityModel:
        ratings = self.gold.scores[plan.rows]
        centre, spread = float(ratings.mean()), float(ratings.std())
        bounded = self._bound(centre + spread * scores)
        table = WordTable.build(
            dict(zip(self.words.vocabulary, bounded.tolist(), strict=False)), step=1 / 255
        )
        context = dict(zip(self._named.feature_names_, (spread * teacher.context[0]).tolist(), strict=True))
        parts = {"unknown": self._fit_guesser(table), "context": context}
        if plan.accurate:
            seen = np.hstack(self.embedded)[plan.rows]
            weights = spread * np.concatenate(teacher.context[1:]) / seen.std(axis=0)
            parts[accurate.PART] = {str(axis): weight for axis, weight in enumerate(weights.tolist())}
            parts[accurate.PART]["bias"] = -float(weights @ seen.mean(axis=0))
        sentences = frozenset(sentence_digest(self.gold.items[row].context) for row in plan.rows)
        return ComplexityModel(table, Weights(parts, sentences | self._silver_sentences))

    def _bound(self, scores: Matrix) -> Matrix:
        lemma_of, ceiling = self._limits
        scores = np.minimum(scores, ceiling)
        return np.asarray(np.minimum(scores, scores[lemma_of].clip(min=0) + _INFLECTION_MARGIN))

    @cached_property
    def _limits(self) -> tuple[Indices, Matrix]:
        index = self.words.index
        lemmas = map(strip_diacritics, self.words.lemmas)
        lemma_of = np.array([index.get(lemma, number) for number, lemma in enumerate(lemmas)])
        frequencies = list(map(zipf, self.words.forms))
        return lemma_of, np.interp(frequencies, list(_CEILING), list(_CEILING.values())).astype(np.float32)

    def _fit_guesser(self, table: WordTable) -> dict[str, float]:
        rare = [word for word in self.words.vocabulary[_COMMON_WORDS::_GUESSER_STRIDE] if word.isalpha()]
        rows = [unknown_word_features(word, table) for word in rare]
        weights = fit_linear(rows, [table.get(word) or 0.0 for word in rare], _GUESSER_PENALTY)
        return {
            name: weight
            for name, weight in weights.items()
            if abs(weight) > _SMALLEST_WEIGHT or name[0] == "="
        }


def save(model: ComplexityModel, name: str) -> None:
    model.scores.save(DATA / f"{name}.bin")
    (DATA / f"{name}.json").write_bytes(model.weights.encode(SHIPPED_FORMAT))


def main() -> None:
    gold = Ratings.read(list(SETS.values()))
    rows = np.arange(len(gold.items))
    default, with_transformers = Trainer(gold).train([Plan(rows), Plan(rows, accurate=True)])
    save(default, "complexity")
    save(with_transformers, "complexity-accurate")


if __name__ == "__main__":
    main()
