"""The systems that `rals score` and `rals predict` can run. Each is imported only when it is chosen.

To add one, write a function `build(settings, **options) -> System` and list it in `SYSTEMS`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module

from rals_cli.errors import RalsError
from rals_cli.evaluation.items import TASK_NAMES, Item, Task
from rals_cli.settings import Settings

# The paper's encoder.
ROMANIAN_BERT = "dumitrescustefan/bert-base-romanian-cased-v1"

# A complexity from 0 to 1, or substitutes with the best first. None is no answer, and counts as missed.
Answer = float | Sequence[str] | None


@dataclass(frozen=True, slots=True)
class System:
    # One answer for each item, in order.
    predict: Callable[[Sequence[Item]], Sequence[Answer]]
    # What the answers depend on, for the signature: {"lexicon": "core"}.
    details: Mapping[str, str] = field(default_factory=dict)
    # The `items.sentence_digest` of each sentence that it was trained on.
    trained_on: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Entry:
    # "module:function"
    builder: str
    # The builder's keyword arguments, all strings, which a user gives as `-O NAME=VALUE`.
    options: tuple[str, ...] = ()


SYSTEMS: dict[tuple[Task, str], Entry] = {
    ("lcp", "default"): Entry("rals_cli.evaluation.defaults:build_rater"),
    ("lcp", "accurate"): Entry("rals_cli.evaluation.defaults:build_accurate"),
    ("lcp", "ridge"): Entry("rals_cli.evaluation.ridge:build", ("train",)),
    ("ls", "default"): Entry("rals_cli.evaluation.defaults:build_substituter"),
    ("ls", "dexflex"): Entry("rals_cli.evaluation.dexflex:build"),
    ("ls", "bert"): Entry(
        "rals_cli.evaluation.bert:build", ("model", "train", "tune", "epochs", "learning_rate")
    ),
    ("ls", "llm"): Entry(
        "rals_cli.evaluation.llm:build", ("base_url", "model", "max_tokens", "timeout", "cache")
    ),
}


def system_names() -> list[str]:
    return list(dict.fromkeys(name for _, name in SYSTEMS))


def load_systems(
    task: Task, names: Sequence[str], settings: Settings, options: Mapping[str, str]
) -> dict[str, System]:
    """Build each named system with those of `options` that it knows. Every option must be known to one."""
    for name in names:
        if (task, name) not in SYSTEMS:
            others = ", ".join(other for its_task, other in SYSTEMS if its_task == task)
            raise RalsError(f"the system {name!r} does not do {TASK_NAMES[task]}; choose from {others}")
    known = [option for name in names for option in SYSTEMS[task, name].options]
    for option in options:
        if option not in known:
            remedy = f"choose from {', '.join(known)}" if known else "leave it out"
            raise RalsError(f"no chosen system has the option {option!r}; {remedy}")
    systems = {}
    for name in names:
        entry = SYSTEMS[task, name]
        module, function = entry.builder.split(":")
        own = {option: value for option, value in options.items() if option in entry.options}
        systems[name] = getattr(import_module(module), function)(settings, **own)
    return systems
