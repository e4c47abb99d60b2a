"""The project's own systems, as `rals score` and `rals predict` run them."""

from rals_cli.complexity.model import ComplexityModel
from rals_cli.errors import RalsError
from rals_cli.evaluation.signature import fingerprint
from rals_cli.evaluation.systems import System
from rals_cli.settings import Settings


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


def build_substituter(settings: Settings) -> System:
    from rals_cli.substitutes import suggest

    return System(lambda items: suggest(items, settings), {"lexicon": str(settings.lexicon or "default")})
