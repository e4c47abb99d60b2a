"""Cross-validation folds that never part the targets of one sentence."""

import random
from collections.abc import Iterator, Sequence

from rals_cli.evaluation.items import sentence_digest


def grouped_folds(
    contexts: Sequence[str], folds: int, seed: int = 0
) -> Iterator[tuple[list[int], list[int]]]:
    """For each fold, the indices to train on and to test on. The order of the rows makes no difference."""
    digests = [sentence_digest(context) for context in contexts]
    sentences = sorted(set(digests))
    random.Random(seed).shuffle(sentences)
    fold_of = {digest: place % folds for place, digest in enumerate(sentences)}
    for fold in range(min(folds, len(sentences))):
        yield (
            [index for index, digest in enumerate(digests) if fold_of[digest] != fold],
            [index for index, digest in enumerate(digests) if fold_of[digest] == fold],
        )
