"""The figures by which a data set is described. One that is undefined is None."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, stdev

from rals_cli.annotation.agreement import krippendorff_alpha, nominal, quadratic
from rals_cli.annotation.pairs import Judgement, choices_by_pair
from rals_cli.annotation.ratings import LABELS, RatedWord
from rals_cli.annotation.sentences import sentence_length
from rals_cli.spelling import fold

Figures = dict[str, float | None]


def describe_ratings(words: Sequence[RatedWord]) -> Figures:
    sentences = {fold(word.context).text for word in words}
    complexities = [word.complexity for word in words]
    nearest_level = Counter(int(complexity * 4 + 0.5) for complexity in complexities)
    return {
        "items": len(words),
        "sentences": len(sentences),
        "distinct_targets": len({fold(word.target).text.lower() for word in words}),
        "ratings": sum(len(word.ratings) for word in words),
        "alpha": krippendorff_alpha([word.ratings for word in words], quadratic),
        **_spread("sentence_length", [sentence_length(sentence) for sentence in sentences]),
        **_spread("complexity", complexities),
        **{f"items_{label.replace(' ', '_')}": nearest_level[level] for level, label in enumerate(LABELS)},
    }


def describe_judgements(judgements: Sequence[Judgement]) -> Figures:
    choices = choices_by_pair(judgements)
    return {
        "items": len({judgement.item for judgement in judgements}),
        "pairs": len(choices),
        "judgements": len(judgements),
        "alpha": krippendorff_alpha(choices, nominal),
    }


def _spread(name: str, values: Sequence[float]) -> Figures:
    return {
        f"{name}_mean": fmean(values),
        f"{name}_deviation": stdev(values) if len(values) > 1 else None,
        f"{name}_min": min(values),
        f"{name}_max": max(values),
    }
