"""Tag and parse the training texts with the teacher: `python -m training.annotate OUT.jsonl`.

Each line is one sentence: its genre, and for each token the form, lemma, XPOS, UPOS, features, head and relation.
"""

import json
import random
import sys

import spacy
from spacy.tokens import Doc

from rals_cli.analysis.segment import tokenize
from training import corpus

TEACHER = "ro_core_news_md"
# Law is most of the text and repeats itself, so only a sample is worth the time.
LAW_WORDS = 450_000


def training_sentences() -> list[tuple[str, list[str]]]:
    chosen = []
    for genre in corpus.GENRES:
        sentences = corpus.sentences(genre)
        random.Random(0).shuffle(sentences)
        words = 0
        for tokens in map(tokenize, sentences):
            if 3 <= len(tokens) <= 90 and not (genre == "law" and words > LAW_WORDS):
                chosen.append((genre, tokens))
                words += len(tokens)
    return chosen


def main(path: str) -> None:
    teacher = spacy.load(TEACHER, exclude=["ner"])
    sentences = training_sentences()
    docs = (
        Doc(teacher.vocab, words=words, sent_starts=[True] + [False] * (len(words) - 1))
        for _, words in sentences
    )
    with open(path, "w", encoding="utf-8") as output:
        for (genre, _), doc in zip(sentences, teacher.pipe(docs, batch_size=128), strict=True):
            tokens = [(t.text, t.lemma_, t.tag_, t.pos_, str(t.morph), t.head.i, t.dep_) for t in doc]
            print(json.dumps({"genre": genre, "tokens": tokens}, ensure_ascii=False), file=output)


if __name__ == "__main__":
    main(sys.argv[1])
