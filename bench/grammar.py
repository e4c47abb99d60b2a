"""Run the filter on the grammar cases:  python -m bench.grammar [LEXICON...]

An output that a case neither accepts nor rejects is listed on standard error, to be judged.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from rals_cli import Simplifier
from training.corpus import SHARED

OWN_CASES = sorted((Path(__file__).parents[1] / "tests" / "grammar" / "cases").glob("*.jsonl"))
SHARED_CASES = [SHARED / "grammar-cases.jsonl"]


def outcomes(simplifier: Simplifier, files: Iterable[Path]) -> Iterator[tuple[dict[str, Any], str, str]]:
    """Each case, its output, and one of `left`, `missed`, `accepted`, `wrong` and `unlisted`."""
    for line in (line for file in files for line in file.read_text(encoding="utf-8").splitlines()):
        case = json.loads(line)
        output = simplifier.simplify(case["text"]).simplified
        if output in case["accept"]:
            yield case, output, "accepted"
        elif case["accept"] and case["target"] in output and output not in case["reject"]:
            yield case, output, "missed"
        elif output == case["text"]:
            yield case, output, "left"
        else:
            yield case, output, "wrong" if output in case["reject"] or not case["accept"] else "unlisted"


def main(*lexicons: str) -> None:
    columns = ("accepted", "unlisted", "wrong", "missed", "left")
    print("| Cases | Lexicon |", *(f"{name.capitalize()} |" for name in columns))
    print("|---" * 7 + "|")
    for lexicon in lexicons or ("core",):
        simplifier = Simplifier(lexicon=lexicon)
        for name, files in (("shared", SHARED_CASES), ("own", OWN_CASES)):
            counts: Counter[str] = Counter()
            for case, output, outcome in outcomes(simplifier, files):
                counts[outcome] += 1
                if outcome in ("wrong", "unlisted"):
                    print(case["id"], outcome, output, file=sys.stderr)
            print(f"| {name} | {simplifier.info()['lexicon']} |", *(f"{counts[each]} |" for each in columns))


if __name__ == "__main__":
    main(*sys.argv[1:])
