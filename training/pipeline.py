"""Distil the shipped tagger and parser: `python -m training.pipeline ANNOTATED.jsonl OUT [STEPS]`.

It learns from the teacher's annotation (see `training.annotate`) and from the gold trees of UD RRT dev.
The schedule is fixed, and no test set chooses a checkpoint.
"""

import json
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import conllu
import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Adam, NumpyOps, fix_random_seed, set_current_ops

from rals_cli.spelling import strip_diacritics
from training.corpus import SHARED
from training.pipeline_variants import Variants

WIDTH = 96
BATCH_WORDS = 1500
PEAK_RATE = 0.003
GOLD_REPEATS = 4
WITHOUT_DIACRITICS = 0.15
VARIED = 0.35
# Fewer relations make every step of the parser cheaper. These subtypes are the ones that grammar repair reads.
KEPT_SUBTYPES = {"nsubj:pass", "aux:pass"}

LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": WIDTH, "upstream": "tok2vec"}
MODELS = {
    "tok2vec": {
        "@architectures": "spacy.Tok2Vec.v2",
        "embed": {"@architectures": "rals.WordEmbed.v1", "width": WIDTH, "table_width": 64},
        "encode": {
            "@architectures": "spacy.MaxoutWindowEncoder.v2",
            "width": WIDTH,
            "depth": 4,
            "window_size": 1,
            "maxout_pieces": 2,
        },
    },
    "tagger": {"@architectures": "spacy.Tagger.v2", "normalize": False, "tok2vec": LISTENER},
    "parser": {
        "@architectures": "spacy.TransitionBasedParser.v2",
        "state_type": "parser",
        "extra_state_tokens": False,
        "hidden_width": 64,
        "maxout_pieces": 2,
        "use_upper": True,
        "tok2vec": LISTENER,
    },
}

# form, lemma, XPOS, UPOS, features, head, relation
Tokens = list[list[Any]]


def read_gold(name: str) -> Iterator[Tokens]:
    with open(SHARED / "ud" / name, encoding="utf-8") as file:
        for sentence in conllu.parse_incr(file):
            yield [
                [
                    token["form"],
                    token["lemma"],
                    token["xpos"],
                    token["upos"],
                    "|".join(f"{name}={value}" for name, value in (token["feats"] or {}).items()),
                    (token["head"] or token["id"]) - 1,
                    token["deprel"].replace("root", "ROOT"),
                ]
                for token in sentence
                if isinstance(token["id"], int)
            ]


def make_example(nlp: Language, tokens: Tokens, tags_known: set[str], bare: bool = False) -> Example:
    forms, _, tags, _, _, heads, relations = map(list, zip(*tokens, strict=True))
    words = [strip_diacritics(form) for form in forms] if bare else forms
    gold = Doc(
        nlp.vocab,
        words=words,
        tags=[tag if tag in tags_known else "" for tag in tags],
        heads=heads,
        deps=[name if name in KEPT_SUBTYPES else name.partition(":")[0] for name in relations],
    )
    return Example(Doc(nlp.vocab, words=words), gold)


def tag_meanings(sentences: list[Tokens], gold: list[Tokens]) -> dict[str, list[str]]:
    """The usual UPOS and features of each tag that is common enough to learn.

    The gold trees decide where they can: the teacher calls many main verbs AUX, and gives digits no UPOS.
    """
    counts, gold_counts = _count_meanings(sentences), _count_meanings(gold)
    return {
        tag: list(gold_counts.get(tag, seen).most_common(1)[0][0])
        for tag, seen in sorted(counts.items())
        if seen.total() >= 8
    }


def _count_meanings(sentences: list[Tokens]) -> dict[str, Counter[tuple[str, str]]]:
    counts: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for tokens in sentences:
        for _, _, tag, pos, features, _, _ in tokens:
            counts[tag][pos, features] += 1
    return counts


def batches(nlp: Language, sentences: list[Tokens], tags: set[str]) -> Iterator[list[Example]]:
    # Examples are kept, since each one caches its alignment.
    made: dict[tuple[int, bool], Example] = {}
    variants = Variants(sentences)
    batch: list[Example] = []
    words = 0
    while True:
        for index in random.sample(range(len(sentences)), len(sentences)):
            key = index, random.random() < WITHOUT_DIACRITICS
            if random.random() < VARIED:
                batch.append(make_example(nlp, variants.of(sentences[index]), tags, bare=key[1]))
            else:
                if key not in made:
                    made[key] = make_example(nlp, sentences[index], tags, bare=key[1])
                batch.append(made[key])
            words += len(sentences[index])
            if words >= BATCH_WORDS:
                yield batch
                batch, words = [], 0


def round_to_half_precision(nlp: Language) -> None:
    """Zero the low bits of each weight, which halves the packed size and changes no score."""
    for _, component in nlp.pipeline:
        for layer in component.model.walk():
            for name in filter(layer.has_param, layer.param_names):
                layer.set_param(name, layer.get_param(name).astype(np.float16).astype(np.float32))


def main(annotated: str, output: str, steps: str = "8000") -> None:
    fix_random_seed(0)
    set_current_ops(NumpyOps(use_blis=False))  # numpy's own matrix product is faster
    with open(annotated, encoding="utf-8") as file:
        sentences = [json.loads(line)["tokens"] for line in file]
    gold = list(read_gold("ro_rrt-ud-dev.conllu"))
    sentences += GOLD_REPEATS * gold
    meanings = tag_meanings(sentences, gold)
    tags = set(meanings)

    nlp = spacy.blank("xx", config={"nlp": {"tokenizer": {"@tokenizers": "rals.Tokenizer.v1"}}})
    nlp.meta.update(
        name="rals_compact", license="CC BY-SA 4.0", spacy_version=">=3.8.0,<3.9.0", tag_meanings=meanings
    )
    for name, model in MODELS.items():
        nlp.add_pipe(name, config={"model": model} | ({"min_action_freq": 100} if name == "parser" else {}))
    for tag in meanings:
        nlp.get_pipe("tagger").add_label(tag)
    sample = [make_example(nlp, tokens, tags) for tokens in random.sample(sentences, 10_000)]
    nlp.initialize(lambda: sample)

    optimizer = Adam(PEAK_RATE, L2=0.01, grad_clip=1.0, use_averages=False)
    total = int(steps)
    losses: dict[str, float] = {}
    for step, batch in zip(range(1, total + 1), batches(nlp, sentences, tags), strict=False):
        optimizer.learn_rate = PEAK_RATE * min(step / 200, 1.01 - step / total)
        nlp.update(batch, drop=0.1, sgd=optimizer, losses=losses)
        if step % 100 == 0:
            print(step, {name: round(float(loss)) for name, loss in losses.items()}, flush=True)
            losses = {}
        if step % 500 == 0:
            nlp.to_disk(Path(output), exclude=["tokenizer", "vocab"])
    round_to_half_precision(nlp)
    nlp.to_disk(Path(output), exclude=["tokenizer", "vocab"])


if __name__ == "__main__":
    main(*sys.argv[1:])
