"""Compare the inflector's forms for the core table's words with a dump's:  python -m bench.inflector [DUMP]

Each mismatch is listed on standard error, since either side can be wrong.
"""

import sys
from collections import defaultdict

from dex_builder.dump import read_dump
from dex_builder.linking import link
from rals_cli.lexicon.records import Lexeme
from rals_cli.table.compile import compile_core
from training.corpus import SHARED

STAND_IN = SHARED / "dexonline" / "dex-database.sql.gz"


def compare(dump_path: str) -> tuple[int, list[tuple[Lexeme, dict[str, tuple[str, str]]]]]:
    """The number of slots that both sides fill, and for each word the slots in which they differ."""
    with open(dump_path, "rb") as file:
        contents = link(read_dump(file, dump_path)[0])
    variants = {(contents.lexemes[word].lemma, slot, form) for form, word, slot in contents.other_forms}
    homographs = defaultdict(list)
    for lexeme in contents.lexemes:
        homographs[lexeme[:3]].append(lexeme.forms)
    compared = 0
    mismatches = []
    for word in compile_core().lexemes:
        if word.pos in ("noun", "adj", "verb") and word[:3] in homographs:
            theirs = max(homographs[word[:3]], key=lambda forms: len(forms.items() & word.forms.items()))
            shared = [slot for slot in word.forms if slot in theirs]
            compared += len(shared)
            if differing := {
                slot: (word.forms[slot], theirs[slot])
                for slot in shared
                if word.forms[slot] != theirs[slot] and (word.lemma, slot, word.forms[slot]) not in variants
            }:
                mismatches.append((word, differing))
    return compared, mismatches


def main(dump_path: str = str(STAND_IN)) -> None:
    compared, mismatches = compare(dump_path)
    for word, slots in mismatches:
        pairs = dict.fromkeys(f"{ours}/{theirs}" for ours, theirs in slots.values())
        print(f"{word.lemma} {word.pos}:", *pairs, file=sys.stderr)
    wrong = sum(len(slots) for _, slots in mismatches)
    print(f"{1 - wrong / compared:.2%} of {compared:,} forms match")


if __name__ == "__main__":
    main(*sys.argv[1:])
