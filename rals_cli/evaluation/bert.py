"""The paper's BERT baseline: a masked language model, as it comes or fine-tuned on gold substitutes."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from wordfreq import iter_wordlist

from rals_cli.errors import RalsError
from rals_cli.evaluation.folds import grouped_folds
from rals_cli.evaluation.items import Item, sentence_digest
from rals_cli.evaluation.masked_lm import Encoder, Recipe, WordFiller
from rals_cli.evaluation.option_values import positive_number
from rals_cli.evaluation.readers import read_dataset
from rals_cli.evaluation.signature import fingerprint
from rals_cli.evaluation.systems import ROMANIAN_BERT, Answer, System
from rals_cli.settings import Settings
from rals_cli.spelling import fold, match_case, strip_diacritics

FOLDS = 5
EPOCHS = 3
BATCH = 16
LEARNING_RATE = 0.0006
SUBSTITUTES = 10

# An item and one of its gold substitutes.
Example = tuple[Item, str]


def build(
    settings: Settings,
    model: str = ROMANIAN_BERT,
    train: str | None = None,
    tune: str = "all",
    epochs: str = str(EPOCHS),
    learning_rate: str = str(LEARNING_RATE),
) -> System:
    if tune not in ("all", "output"):
        raise RalsError(f"the option tune is {tune!r}; choose all or output")
    recipe = Recipe(
        positive_number("epochs", epochs, int),
        BATCH,
        positive_number("learning_rate", learning_rate, float),
        output_only=tune == "output",
    )
    examples = read_examples(Path(train)) if train else []
    details = {"model": model}
    if examples:
        details |= {"train": fingerprint(repr(examples).encode()), "folds": str(FOLDS), "tune": tune}
        details |= {"epochs": epochs, "learning_rate": learning_rate}
    encoder = Encoder(model)
    return System(lambda items: predict(encoder, items, examples, recipe), details)


def read_examples(path: Path) -> list[Example]:
    gold = read_dataset(path)
    examples = [
        (item.folded(), fold(substitute).text.lower())
        for row, item in zip(gold.rows, gold.items(), strict=True)
        for substitute in row.substitutes
    ]
    examples = [(item, word) for item, word in examples if not _is_target(word, item)]
    if not examples:
        raise RalsError(
            f"{path}: no row has a substitute to learn from; give rows of context, target, substitutes"
        )
    return examples


def predict(
    encoder: Encoder, items: Sequence[Item], examples: Sequence[Example], recipe: Recipe
) -> list[Answer]:
    """Each item is answered by a model that has learnt nothing from its sentence."""
    common_words = [word for word in iter_wordlist("ro") if word.isalpha()]
    answers: list[Answer] = [None] * len(items)
    for training, asked in held_out_splits(items, examples):
        filler = WordFiller(encoder, dict.fromkeys([*common_words, *(word for _, word in training)]))
        if training:
            filler.learn(training, recipe)
        for index in asked:
            item = items[index].folded()
            # The target is likely to come first, also in its spellings without diacritics.
            words = [word for word in filler.fill(item, 2 * SUBSTITUTES) if not _is_target(word, item)]
            answers[index] = [match_case(word, item.target) for word in words[:SUBSTITUTES]]
    return answers


def held_out_splits(
    items: Sequence[Item], examples: Sequence[Example]
) -> Iterator[tuple[list[Example], list[int]]]:
    """Examples to train on, and the items to answer then: a fold's, or those that are in no example."""
    digests = [sentence_digest(item.context) for item in items]
    contexts = [item.context for item, _ in examples]
    unseen = set(digests)
    for training, testing in grouped_folds(contexts, FOLDS):
        held_out = {sentence_digest(contexts[index]) for index in testing}
        unseen -= held_out
        if asked := [index for index, digest in enumerate(digests) if digest in held_out]:
            yield [examples[index] for index in training], asked
    if unseen:
        yield list(examples), [index for index, digest in enumerate(digests) if digest in unseen]


def _is_target(word: str, item: Item) -> bool:
    return strip_diacritics(word) == strip_diacritics(item.target.lower())
