"""Fit the ranker of substitutes to RoLS, and write rals_cli/data/ranker.json.

python -m training.substitution LEXICON
"""

import sys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from rals_cli.analysis.pipeline import Analyser
from rals_cli.complexity.weights import Weights
from rals_cli.evaluation.items import Row, sentence_digest
from rals_cli.evaluation.protocols import without_target
from rals_cli.evaluation.readers import read_dataset
from rals_cli.settings import Settings
from rals_cli.substitutes.proposer import Proposal, Proposer
from rals_cli.substitutes.ranker import FORMAT, WEIGHTS
from rals_cli.substitutes.targets import find_targets
from rals_cli.substitutes.thesaurus import read_substitutes
from rals_cli.vocabulary import Vocabulary
from training.corpus import SHARED

ROLS = SHARED / "rals" / "ls-rols.tsv"
REGULARISATION = 30
# Added to each feature's spread, so that one which hardly varies cannot take a huge weight.
LEAST_SPREAD = 0.05


class Example(NamedTuple):
    row: Row
    proposal: Proposal

    def gains(self) -> list[int]:
        """For each candidate: 2 for the simplest gold word, 1 for the other gold words, and 0."""
        gold = without_target(self.row.substitutes, self.row.target)
        return [(form in gold) + (form in gold[:1]) for form in self.proposal.candidates]


def read_examples(lexicon: str, table_pairs: bool = True, listed: bool = True) -> list[Example]:
    """RoLS with its candidates. Nothing in them was fitted to RoLS."""
    dataset = read_dataset(ROLS)
    proposer = Proposer(
        Vocabulary(Settings(lexicon=lexicon)), read_substitutes() if listed else {}, table_pairs
    )
    proposals = map(proposer.propose, find_targets(dataset.items(), Analyser()))
    return list(map(Example, dataset.rows, proposals))


def fit_ranker(examples: Sequence[Example]) -> dict[str, float]:
    """Maximise the gold words' share of a softmax over each row's candidates."""
    examples = [example for example in examples if any(example.gains())]
    tables = [list(example.proposal.candidates.values()) for example in examples]
    names = list(tables[0][0])
    blocks = [np.array([[features[name] for name in names] for features in table], float) for table in tables]
    spread = np.sqrt(np.mean([block.var(axis=0) for block in blocks], axis=0)) + LEAST_SPREAD
    matrix = np.concatenate([block - block.mean(axis=0) for block in blocks]) / spread
    # A row with many gold words counts for more, but not in proportion.
    gains = np.concatenate([np.divide(each := example.gains(), np.sqrt(sum(each))) for example in examples])
    rows = np.repeat(np.arange(len(blocks)), list(map(len, blocks)))
    totals = np.bincount(rows, gains)[rows]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ weights
        log_shares = scores - np.log(np.bincount(rows, np.exp(scores)))[rows]
        gradient = matrix.T @ (totals * np.exp(log_shares) - gains) + REGULARISATION * weights
        return REGULARISATION / 2 * weights @ weights - gains @ log_shares, gradient

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, (weights / spread).tolist(), strict=True))


def main(lexicon: str) -> None:
    parts = {"dexonline": fit_ranker(read_examples(lexicon)), "core": fit_ranker(read_examples("core"))}
    seen = frozenset(sentence_digest(row.context) for row in read_dataset(ROLS).rows)
    WEIGHTS.write_bytes(Weights(parts, seen).encode(FORMAT))


if __name__ == "__main__":
    main(*sys.argv[1:])
