"""The project's own systems, as `rals score` and `rals predict` run them."""

from rals_cli.complexity.model import ComplexityModel
from rals_cli.errors import RalsError
from rals_cli.evaluation.signature import fingerprint
from rals_cli.evaluation.systems import System
from rals_cli.lexicon.records import Manifest
from rals_cli.settings import Settings
from rals_cli.table.sources import core_fingerprint


def _details(model: ComplexityModel) -> dict[str, str]:
    weights = [part.encode("") for part in (model.weights, model.readers) if part]
    return {"model": fingerprint(model.scores.levels, *weights)}


def build_rater(settings: Settings) -> System:
    model = ComplexityModel.load(settings.complexity_model)
    return System(lambda items: list(map(model.rate, items)), _details(model), model.trained_on)


def build_accurate(settings: Settings) -> System:
    from rals_cli.complexity.accurate import AccurateModel, embed

    if settings.complexity_model:
        raise RalsError(
            "a model from `rals train` adjusts the default system alone; leave out --system accurate"
        )
    model = AccurateModel.load()
    return System(lambda items: model.rate(items, embed(items)), _details(model.base), model.base.trained_on)


def lexicon_name(manifest: Manifest) -> str:
    return f"dexonline-{manifest.dump_hash[:8]}" if manifest.dump_hash else "core"


def build_substituter(settings: Settings) -> System:
    from rals_cli.substitutes.ranker import WEIGHTS, Suggester
    from rals_cli.substitutes.thesaurus import SUBSTITUTES

    suggester = Suggester(settings)
    model = fingerprint(WEIGHTS.read_bytes(), SUBSTITUTES.read_bytes(), core_fingerprint().encode())
    details = {"lexicon": lexicon_name(suggester.lexicon.manifest), "model": model}
    return System(suggester.suggest, details, suggester.weights.trained_on)
