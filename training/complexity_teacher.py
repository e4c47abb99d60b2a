"""The teacher: a Gaussian process whose kernel is a sum, so that its answer is a sum too.

One term depends on the word alone and becomes a table. The rest are linear in the context.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import spotrf, spotri

from rals_cli.complexity.encoder import Matrix
from training.complexity_words import Indices, Words

_ROUNDS = 6
_WORDS_PER_STEP = 4000


@dataclass(frozen=True)
class Teacher:
    """Its answers are on a scale with mean 0 and standard deviation 1."""

    mean: float
    # The words that it was fitted to, and for each word kernel the weight of each.
    words: Indices
    duals: dict[str, Matrix]
    # For each block of context features, its weights.
    context: list[Matrix]


def fit(
    words: Words, rated: Indices, ratings: Matrix, panels: Indices, blocks: Sequence[Matrix] = ()
) -> Teacher:
    """Fit to the `ratings` of the words `rated`, whose contexts the rows of `blocks` describe.

    Each of the `panels` of raters has its own scale and noise. The noise and the kernels' strengths are
    set by MacKay's updates of the marginal likelihood, so no held-out row has a say in them.
    """
    labels = ratings.astype(np.float32)
    members = [panels == panel for panel in np.unique(panels)]
    for member in members:
        labels[member] = (labels[member] - labels[member].mean()) / labels[member].std()
    sizes = [float((block**2).sum(axis=1).mean()) for block in blocks]
    grams = [kernel(rated, rated) for kernel in words.kernels.values()]
    grams += [block @ block.T / size for block, size in zip(blocks, sizes, strict=True)]
    strengths = [0.1] * len(grams)
    noise = np.full(len(labels), 0.3, dtype=np.float32)
    for rounds_left in reversed(range(_ROUNDS)):
        # The 1 is a constant kernel, for the mean.
        covariance = np.diag(noise) + 1
        for strength, gram in zip(strengths, grams, strict=True):
            covariance += strength * gram
        precision = _invert(covariance)
        dual = precision @ labels
        if not rounds_left:
            break
        for number, gram in enumerate(grams):
            trace = np.einsum("ij,ij->i", precision, gram).sum(dtype=np.float64)
            strengths[number] *= float(dual @ gram @ dual / trace)
        for member in members:
            noise[member] *= (dual[member] ** 2).sum() / precision.diagonal()[member].sum()
    of_words, of_blocks = strengths[: len(words.kernels)], strengths[len(words.kernels) :]
    return Teacher(
        float(dual.sum()),
        rated,
        {name: strength * dual for name, strength in zip(words.kernels, of_words, strict=True)},
        [
            np.asarray(strength / size * (dual @ block), dtype=np.float32)
            for strength, size, block in zip(of_blocks, sizes, blocks, strict=True)
        ],
    )


def _invert(covariance: Matrix) -> Matrix:
    factor, failed = spotrf(covariance)
    if failed:
        raise np.linalg.LinAlgError("the covariance is not positive definite")
    upper, _ = spotri(factor)
    return np.ascontiguousarray(upper + np.triu(upper, 1).T)


def score_words(words: Words, teachers: Sequence[Teacher]) -> Matrix:
    """A row for each word and a column for each teacher. The costly kernels are computed once."""
    rated = np.unique(np.concatenate([teacher.words for teacher in teachers]))
    scores = np.tile(
        np.array([teacher.mean for teacher in teachers], dtype=np.float32), (len(words.index), 1)
    )
    for name, kernel in words.kernels.items():
        duals = np.zeros((len(rated), len(teachers)), dtype=np.float32)
        for column, teacher in enumerate(teachers):
            np.add.at(duals[:, column], np.searchsorted(rated, teacher.words), teacher.duals[name])
        for step in np.array_split(np.arange(len(scores)), len(scores) // _WORDS_PER_STEP + 1):
            scores[step] += kernel(step, rated) @ duals
    return scores
