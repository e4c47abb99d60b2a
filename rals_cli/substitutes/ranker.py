"""Order a target's candidates with a linear model."""

from collections.abc import Sequence

from rals_cli.analysis.pipeline import Analyser
from rals_cli.complexity.features import Features, weigh
from rals_cli.complexity.table import DATA
from rals_cli.complexity.target import Item
from rals_cli.complexity.weights import Weights
from rals_cli.settings import Settings
from rals_cli.substitutes.proposer import Proposal, Proposer
from rals_cli.substitutes.targets import find_targets
from rals_cli.substitutes.thesaurus import read_substitutes
from rals_cli.vocabulary import Vocabulary

WEIGHTS = DATA / "ranker.json"
FORMAT = "rals-ranker/1"
# Each kind of lexicon has its own weights, since the core one lacks most of the evidence.
PARTS = ("core", "dexonline")
MAX_SUBSTITUTES = 10


def rank(proposal: Proposal, weights: Features) -> list[str]:
    scores = {form: weigh(weights, features) for form, features in proposal.candidates.items()}
    best = sorted(scores, key=lambda form: (-scores[form], form))
    return list(dict.fromkeys([*proposal.listed_phrases, *best]))[:MAX_SUBSTITUTES]


class Suggester:
    def __init__(self, settings: Settings) -> None:
        vocabulary = Vocabulary(settings)
        self.lexicon = vocabulary.lexicon
        self.weights = Weights.load(WEIGHTS, FORMAT, PARTS)
        self._proposer = Proposer(vocabulary, read_substitutes())
        self._analyser = Analyser(settings.spacy_model)

    def suggest(self, items: Sequence[Item]) -> list[list[str]]:
        weights = self.weights.parts[self.lexicon.manifest.kind]
        targets = find_targets(items, self._analyser)
        return [rank(self._proposer.propose(target), weights) for target in targets]
