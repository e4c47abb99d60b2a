"""The two ways to score substitutes: TSAR's and MLSP's, and the one that fits the RALS paper."""

from collections import Counter
from collections.abc import Iterable

from rals_cli.evaluation.metrics.average_precision import average_precision
from rals_cli.evaluation.metrics.potential import potential
from rals_cli.spelling import fold


def without_target(words: Iterable[str], target: str) -> list[str]:
    """Letter case matters, but two encodings of one letter do not."""
    unwanted = ("", fold(target).text.strip())
    return [word for written in words if (word := fold(written).text.strip()) not in unwanted]


def score_item(target: str, gold: Iterable[str], predicted: Iterable[str], protocol: str) -> dict[str, float]:
    """One item's part in each figure.

    Under `official`, repeats in `gold` are votes. Under `rals`, `gold` is a ranking, and average precision is
    divided by the number of hits that it allows.
    """
    votes = Counter(without_target(gold, target))
    ranked = list(dict.fromkeys(without_target(predicted, target)))
    if protocol == "rals":
        top = list(votes)[:1]
    else:
        top = [word for word, count in votes.items() if count == max(votes.values())]
    return (
        {
            f"MAP@{k}": average_precision(ranked, votes, k, attainable=protocol == "rals")
            for k in (1, 3, 5, 10)
        }
        | {f"Potential@{k}": potential(ranked, votes, k) for k in (3, 5, 10)}
        | {f"ACC@{k}@top_gold_1": potential(ranked, top, k) for k in (1, 2, 3)}
    )
