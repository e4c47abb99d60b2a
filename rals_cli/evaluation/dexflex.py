"""The paper's DexFlex: choose a sense by the sentence, inflect its synonyms, and order them by complexity.

The paper embeds sentences and examples with BERT. Here both are pooled from the lexicon's word vectors.
"""

from collections.abc import Sequence

from annoy import AnnoyIndex

from rals_cli.analysis.pipeline import Analyser
from rals_cli.complexity.model import ComplexityModel
from rals_cli.default_lexicon import load_lexicon
from rals_cli.evaluation.defaults import lexicon_name
from rals_cli.evaluation.items import Item
from rals_cli.evaluation.systems import System
from rals_cli.lexicon.records import CORE, Sense
from rals_cli.senses import SenseRanker
from rals_cli.settings import Settings
from rals_cli.substitutes.readings import read_target
from rals_cli.substitutes.targets import Target, find_targets
from rals_cli.substitutes.words import Word, Words


class DexFlex:
    def __init__(self, settings: Settings) -> None:
        self.lexicon = load_lexicon(settings.lexicon)
        self._words = Words(self.lexicon)
        self._senses = SenseRanker(self.lexicon)
        self._complexity = ComplexityModel.load(settings.complexity_model).word
        self._analyser = Analyser(settings.spacy_model)

    def suggest(self, items: Sequence[Item]) -> list[list[str]]:
        return list(map(self._substitutes, find_targets(items, self._analyser)))

    def _substitutes(self, target: Target) -> list[str]:
        """Those of the likeliest reading that has synonyms. The method has no answer for a phrase."""
        readings = read_target(target.tokens[0], self._words) if len(target.tokens) == 1 else []
        for word, slot, _ in readings:
            if sense := self._nearest_sense(word, target.context):
                forms = {self.lexicon.lexeme(synonym).forms.get(slot) for synonym in sense.synonyms}
                others = (form for form in forms if form and form != target.tokens[0].key)
                return sorted(others, key=lambda form: (self._complexity(form), form))
        return []

    def _nearest_sense(self, word: Word, context: list[str]) -> Sense | None:
        """The core table's senses count only in the core lexicon, which has no others."""
        is_core = self.lexicon.manifest.kind == "core"
        senses = [
            (sense, self.lexicon.sense_vector(lexeme, number))
            for lexeme in self.lexicon.find(*word)
            for number, sense in enumerate(self.lexicon.senses(lexeme))
            if sense.synonyms and (CORE in sense.labels) == is_core
        ]
        sentence = self._senses.sentence_vector(context)
        if sentence is None or all(vector is None for _, vector in senses):
            return senses[0][0] if senses else None
        index = AnnoyIndex(len(sentence), "angular")
        for number, (_, vector) in enumerate(senses):
            if vector is not None:
                index.add_item(number, vector.tolist())
        index.build(1, n_jobs=1)
        nearest: int = index.get_nns_by_vector(sentence.tolist(), len(senses))[0]
        return senses[nearest][0]


def build(settings: Settings) -> System:
    dexflex = DexFlex(settings)
    return System(dexflex.suggest, {"lexicon": lexicon_name(dexflex.lexicon.manifest)})
