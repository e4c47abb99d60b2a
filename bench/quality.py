"""Measure the default edits on the text that was set aside.

python -m bench.quality density LEXICON        substitutions per 100 words
python -m bench.quality sample LEXICON SEED    400 random edits to judge, with nothing to show their source
python -m bench.quality tally [VERDICTS...]    the share of usable edits, by default of those in bench/verdicts
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from pydoc_data.topics import topics

import conllu

from bench.timing import balanced
from rals_cli import Passage, Result, Simplifier
from rals_cli.edits import apply_edits
from rals_cli.protect.definitions import defined_terms
from training.corpus import SHARED, paragraphs, read_archive

SAMPLE = {"law": 120, "news": 120, "encyclopedia": 60, "history": 60, "medical": 40}
VERDICTS = sorted((Path(__file__).parent / "verdicts").glob("*.tsv"))
# A verdict is `usable`, or the first of these that applies.
FAULTS = ("meaning", "grammar", "awkward", "not-simpler")
_CONTEXT = 220


def medical() -> Iterator[str]:
    with open(SHARED / "ud" / "ro_simonero-ud-dev.conllu", encoding="utf-8") as file:
        yield from (sentence.metadata["text"] for sentence in conllu.parse_incr(file))


def history() -> Iterator[str]:
    """Mostly old history books and diaries. They fill up the sample, since little Wikipedia is set aside."""
    lines = [line for line in balanced("Istorie") if len(line) > 200 and "ă" in line]
    yield from lines[:: max(1, len(lines) // 600)]


def stories() -> Iterator[str]:
    for _, content in read_archive("stories", ("stories/level1/", "stories/level2/")):
        yield from content.decode("utf-8-sig").partition("* License")[0].splitlines()


def english() -> Iterator[str]:
    """Python's own reference, which is full of words that Romanian spells the same."""
    return (paragraph for page in topics.values() for paragraph in page.split("\n\n"))


TEXTS = {
    **{
        genre: partial(paragraphs, genre, set_aside=True)
        for genre in ("law", "news", "encyclopedia", "health")
    },
    "history": history,
    "medical": medical,
    "stories, levels 1 and 2": stories,
    "English": english,
}


def results(simplifier: Simplifier, genre: str) -> list[Result]:
    """Each distinct paragraph, knowing the terms that those before it define, as the command would."""
    passages = []
    terms: list[str] = []
    for text in dict.fromkeys(TEXTS[genre]()):
        terms = [*terms, *sorted(defined_terms(text))][-100:]
        passages.append(Passage(text, defined=frozenset(terms)))
    return simplifier.simplify_passages(passages, kept=False)


def densities(simplifier: Simplifier) -> dict[str, tuple[int, float]]:
    """For each kind of text, its words and the substitutions in 100 of them."""
    found = {}
    for genre in TEXTS:
        made = results(simplifier, genre)
        words = sum(len(result.text.split()) for result in made)
        count = sum(edit.kind == "substitution" for result in made for edit in result.edits)
        found[genre] = words, 100 * count / words
    return found


def density(lexicon: str) -> None:
    print("| Text | Words | Substitutions per 100 |\n|---|---|---|")
    for genre, (words, rate) in densities(Simplifier(lexicon=lexicon)).items():
        print(f"| {genre} | {words:,} | {rate:.2f} |")


def sample(lexicon: str, seed: str) -> None:
    """Prints the genre, the pair, and the text with that edit's group marked `[old→new]`."""
    simplifier = Simplifier(lexicon=lexicon)
    for genre, size in SAMPLE.items():
        made = results(simplifier, genre)
        edits = [(result, edit) for result in made for edit in result.edits if edit.kind == "substitution"]
        for result, edit in random.Random(seed).sample(edits, min(size, len(edits))):
            print(genre, f"{edit.original}→{edit.replacement}", _marked(result, edit.group), sep="\t")


def _marked(result: Result, group: int) -> str:
    edits = [edit for edit in result.edits if edit.group == group]
    text = apply_edits(
        result.text, (replace(e, replacement=f"[{e.original}→{e.replacement}]") for e in edits)
    )
    after = len(result.text) - edits[-1].end
    return " ".join(text[max(0, edits[0].start - _CONTEXT) : len(text) - max(0, after - _CONTEXT)].split())


def tally(*files: str) -> None:
    """Each line of a file is a genre, a pair and a verdict."""
    print("| Sample | Text | Edits | Usable |", *(f"{fault.capitalize()} |" for fault in FAULTS))
    print("|---" * 8 + "|")
    for path in map(Path, files or VERDICTS):
        rows = [line.split("\t") for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
        groups = {genre: {genre} for genre in SAMPLE} | {"all": set(SAMPLE)}
        for genre, members in (groups | {"all but history": set(SAMPLE) - {"history"}}).items():
            counts = Counter(row[2] for row in rows if row[0] in members)
            usable = counts["usable"] / counts.total()
            print(
                f"| {path.stem} | {genre} | {counts.total()} | {usable:.1%} |",
                *(f"{counts[f]} |" for f in FAULTS),
            )


if __name__ == "__main__":
    if sys.argv[1:2] not in (["density"], ["sample"], ["tally"]):
        sys.exit(__doc__)
    {"density": density, "sample": sample, "tally": tally}[sys.argv[1]](*sys.argv[2:])
