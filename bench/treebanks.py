"""The gold trees in ../shared/ud, as the filter's sentences."""

from collections.abc import Iterator, Sequence

import conllu

from rals_cli.analysis.sentence import Sentence
from rals_cli.spelling import fold
from training.corpus import SHARED

# RRT dev is left out: the shipped pipeline was trained on it.
HELD_OUT = ("ro_rrt-ud-test.conllu", "ro_simonero-ud-dev.conllu")


def read_treebank(name: str) -> Iterator[list[conllu.Token]]:
    with open(SHARED / "ud" / name, encoding="utf-8") as file:
        for sentence in conllu.parse_incr(file):
            yield [token for token in sentence if isinstance(token["id"], int)]


def bare_sentence(words: Sequence[str]) -> Sentence:
    return Sentence([fold(word).text for word in words], [(2 * i, 2 * i + 1) for i in range(len(words))])


def gold_sentence(gold: Sequence[conllu.Token]) -> Sentence:
    sentence = bare_sentence([word["form"] for word in gold])
    sentence.set_tags((word["upos"], word["feats"] or {}) for word in gold)
    sentence.set_tree([(word["head"] or word["id"]) - 1 for word in gold], [word["deprel"] for word in gold])
    return sentence
