"""Every word that is rated or to be scored, and the kernels that say how alike two of them are."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from joblib import Memory
from numpy.typing import NDArray
from platformdirs import user_cache_path
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import rbf_kernel

from rals_cli.complexity import accurate
from rals_cli.complexity.encoder import Encoder, Matrix, View
from rals_cli.complexity.target import Item
from rals_cli.spelling import strip_diacritics, word_key
from training.complexity_lexical import Lexical

Indices = NDArray[np.intp]

# Only what pretrained transformers make of a text is kept between runs. Nothing in it depends on a rating.
_remember = Memory(user_cache_path("rals-training"), verbose=0).cache

_LEMMAS_PER_STEP = 5000
# Features are scaled over the commonest words, which are the kind that people rate.
_TYPICAL_WORDS = 30_000


@cache
def _lemma_encoder() -> Encoder:
    return Encoder(accurate.MINI_LM, [View((4,)), View((12,))])


def _embed_step(lemmas: list[str]) -> NDArray[np.float16]:
    return _lemma_encoder().embed([Item(lemma, 0, len(lemma)) for lemma in lemmas]).astype(np.float16)


def embed_lemmas(lemmas: list[str]) -> Matrix:
    steps = range(0, len(lemmas), _LEMMAS_PER_STEP)
    embed_step = _remember(_embed_step)
    return np.concatenate([embed_step(lemmas[at : at + _LEMMAS_PER_STEP]) for at in steps], dtype=np.float32)


def _embed(items: list[Item], views: object) -> list[Matrix]:
    """`views` is there for the cache to notice a change."""
    return accurate.embed(items)


def embed_items(items: list[Item]) -> list[Matrix]:
    return list(_remember(_embed)(items, accurate.VIEWS))


@dataclass(frozen=True)
class Smooth:
    """A Gaussian kernel. Word `i` has the features `matrix[row_of[i]]`."""

    matrix: Matrix
    row_of: Indices
    gamma: float

    @classmethod
    def over(cls, matrix: Matrix, row_of: Indices, sharpness: float, standardise: bool = True) -> "Smooth":
        """Two typical words come out exp(-`sharpness`) alike."""
        typical = matrix[row_of[:_TYPICAL_WORDS]]
        scale = typical.std(axis=0) + 1e-3 if standardise else 1
        spread = 2 * float((typical / scale).var(axis=0).sum())
        return cls((matrix - typical.mean(axis=0)) / scale, row_of, sharpness / spread)

    def __call__(self, these: Indices, those: Indices) -> Matrix:
        rows, back = np.unique(self.row_of[these], return_inverse=True)
        alike: Matrix = rbf_kernel(self.matrix[rows], self.matrix[self.row_of[those]], gamma=self.gamma)
        return alike[back]


@dataclass(frozen=True)
class Same:
    labels: Indices

    def __call__(self, these: Indices, those: Indices) -> Matrix:
        return np.asarray(self.labels[these, None] == self.labels[those], dtype=np.float32)


@dataclass(frozen=True)
class Linear:
    matrix: csr_matrix

    def __call__(self, these: Indices, those: Indices) -> Matrix:
        return np.asarray((self.matrix[these] @ self.matrix[those].T).toarray())


class Words:
    """The vocabulary, which no rating has a say in, followed by any other words among `rated`."""

    def __init__(self, rated: Sequence[Item]) -> None:
        lexical = Lexical()
        vocabulary = lexical.vocabulary()
        self.vocabulary = [strip_diacritics(form) for form in vocabulary]
        known = set(self.vocabulary)
        others = {self._bare(item): lexical.spell(word_key(item.folded().target)) for item in rated}
        forms = vocabulary + [form for bare, form in others.items() if bare not in known]
        self.forms = forms
        self.index = {strip_diacritics(form): number for number, form in enumerate(forms)}
        self.lemmas = [lexical.lemma(form) for form in forms]

        numbers = {lemma: number for number, lemma in enumerate(dict.fromkeys(self.lemmas))}
        lemma_of = np.array([numbers[lemma] for lemma in self.lemmas])
        itself = np.arange(len(forms))
        embedded = embed_lemmas(list(numbers))
        frequencies = lexical.frequencies(forms)
        letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), dtype=np.float32)
        self.kernels: dict[str, Smooth | Same | Linear] = {
            "frequency": Smooth.over(frequencies, itself, 0.3),
            "traits": Smooth.over(np.hstack([frequencies, lexical.traits(forms)]), itself, 0.2),
            "vector": Smooth.over(lexical.vectors(forms), itself, 0.5, standardise=False),
            "lemma layer 4": Smooth.over(embedded[:, 0], lemma_of, 0.5),
            "lemma layer 12": Smooth.over(embedded[:, 1], lemma_of, 0.5),
            "lemma": Same(lemma_of),
            "form": Same(itself),
            "letters": Linear(letters.fit_transform(self.index)),
        }

    def find(self, items: Sequence[Item]) -> Indices:
        return np.array([self.index[self._bare(item)] for item in items])

    @staticmethod
    def _bare(item: Item) -> str:
        return strip_diacritics(word_key(item.folded().target))
