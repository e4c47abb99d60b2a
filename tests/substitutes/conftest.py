import pytest

from rals_cli.complexity.target import Item
from rals_cli.settings import Settings
from tests.toy_lexicon import write_toy_lexicon

# The first four are invented, so that only this lexicon links them.
WORDS = [
    "zvârlog, n, zvârloguri",
    "hrăbuștină, f, hrăbuștine",
    "zbrâncoti, v, zbrâncotesc",
    "ghioșmârț, n, ghioșmârțuri",
    "lingură, f, linguri",
    "ciocan, n, ciocane",
    "pahar, n, pahare",
    "umbrelă, f, umbrele",
    "covor, n, covoare",
    "geam, n, geamuri",
    "carte, f, cărți",
    "vopsi, v, vopsesc",
    "vopsire, f, vopsiri",
    "zbrâncotire, f, zbrâncotiri",
]
SENSES = {
    "zvârlog": ["lingură !covor geam"],
    "hrăbuștină": ["zvârlog ciocan"],
    "lingură": ["pahar"],
    "umbrelă": ["zvârlog"],
    "zbrâncoti": ["vopsi"],
    "ghioșmârț": ["lingură pahar", "carte"],
}
VECTORS = {"lingură": [1, 0], "pahar": [1, 0], "spălat": [1, 0], "carte": [0, 1], "răsfoit": [0, 1]}


@pytest.fixture(scope="package")
def toy_settings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    return Settings(lexicon=write_toy_lexicon(folder, WORDS, SENSES, {"geam": ("regional",)}, VECTORS))


@pytest.fixture(scope="package")
def item():
    """Makes an item of a sentence whose target is in brackets."""
    return lambda text: Item(text.replace("[", "").replace("]", ""), text.index("["), text.index("]") - 1)
