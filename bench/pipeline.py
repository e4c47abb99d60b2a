"""Score the shipped tagger and parser on UD RRT test with gold tokens:  python -m bench.pipeline"""

from spacy.language import Language
from spacy.tokens import Doc

from bench.treebanks import HELD_OUT, read_treebank
from rals_cli.analysis.pipeline import load_shipped_pipeline
from rals_cli.spelling import fold, strip_diacritics


def score(nlp: Language, treebank: str = HELD_OUT[0], diacritics: bool = True) -> tuple[float, float]:
    """The share of right XPOS tags, and of right heads. As in spaCy's scorer, heads leave out punctuation."""
    sentences = list(read_treebank(treebank))
    texts = ([fold(word["form"]).text for word in gold] for gold in sentences)
    docs = (
        Doc(
            nlp.vocab,
            words=words if diacritics else list(map(strip_diacritics, words)),
            sent_starts=[1] + [-1] * (len(words) - 1),
        )
        for words in texts
    )
    pairs = [
        pair
        for doc, gold in zip(nlp.pipe(docs), sentences, strict=True)
        for pair in zip(doc, gold, strict=True)
    ]
    tags = [token.tag_ == word["xpos"] for token, word in pairs]
    heads = [
        token.head.i + 1 == (word["head"] or word["id"]) for token, word in pairs if word["deprel"] != "punct"
    ]
    return sum(tags) / len(tags), sum(heads) / len(heads)


def main() -> None:
    nlp = load_shipped_pipeline()
    print("| Text | Tag accuracy | UAS |\n|---|---|---|")
    for name, scores in (
        ("RRT test", score(nlp)),
        ("RRT test without diacritics", score(nlp, diacritics=False)),
        ("SiMoNERo dev", score(nlp, HELD_OUT[1])),
    ):
        print("| {} | {:.3f} | {:.3f} |".format(name, *scores))


if __name__ == "__main__":
    main()
