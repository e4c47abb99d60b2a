"""Time dex-builder on a generated dump of the real one's size:  python -m bench.builder [--scale 0.05]

The dump has the real row counts and row widths, invented words, and glosses and examples from wordfreq.
It lives in a temporary folder (1.2 GB with the lexicon) that is deleted afterwards.
"""

import gzip
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

import click
from wordfreq import top_n_list

from tests.small_dump import describe_inflections, table_sql

UNPACKED_BYTES = 1_650_000_000
TREES, MEANINGS, RELATIONS, OBJECT_TAGS = 226_000, 455_000, 159_000, 600_000
# 321,000 lexemes, which have 2.27 million forms.
LEXEMES = {"M": 35_000, "F": 90_000, "N": 50_000, "A": 31_000, "VT": 7_400, "I": 10_000, "T": 97_600}
TAGS = ("adverb", "învechit", "regional", *(f"domeniu {number}" for number in range(20)))
LEXEME_COLUMNS = (
    "id form formNoAccent formUtf8General reverse number description noAccent consistentAccent frequency "
    "hyphenations pronunciations stopWord compound modelType modelNumber restriction staleParadigm notes "
    "hasApheresis hasApocope createDate modDate"
)
FORM_COLUMNS = (
    "id form formNoAccent formUtf8General lexemeId inflectionId variant recommended apheresis apocope"
)
MEANING_COLUMNS = "id parentId type displayOrder breadcrumb userId treeId internalRep createDate modDate"
DATES = (1_370_000_000, 1_700_000_000)
READ_ONLY = "import gc, sys, dex_builder.dump as d; gc.disable(); d.read_dump(open(sys.argv[1], 'rb'), '')"

Row = Sequence[object]


class Generator:
    def __init__(self, scale: float) -> None:
        self._random = random.Random(0)
        self._scale = scale
        self._words = top_n_list("ro", 40_000)
        self._zipf = list(accumulate(1 / rank for rank in range(1, len(self._words) + 1)))
        models = [model for model, count in LEXEMES.items() for _ in range(self._count(count))]
        self._random.shuffle(models)
        self._lexemes = [(i, self._lemma(i), model) for i, model in enumerate(models, 1)]
        self._trees = self._count(TREES)

    def write(self, file: BinaryIO) -> None:
        size = sum(file_size for table in self._tables() for file_size in self._write_table(file, *table))
        # The rest is `Definition`. Packing one block and repeating it saves minutes, and unpacks no faster.
        rows = [
            (i, 0, 12, self._text(1), self._text(6), 0, 0, "", 0, 0, 0, 1, *DATES, 0) for i in range(5000)
        ]
        block = table_sql("Definition", [f"c{i}" for i in range(15)], rows).encode()
        packed = gzip.compress(block, 6)
        for _ in range((self._count(UNPACKED_BYTES) - size) // len(block)):
            file.write(packed)

    def _write_table(self, file: BinaryIO, name: str, columns: str, rows: Iterable[Row]) -> Iterator[int]:
        remaining = iter(rows)
        while batch := list(islice(remaining, 10_000)):
            sql = table_sql(name, columns.split(), batch).encode()
            file.write(gzip.compress(sql, 6))
            yield len(sql)

    def _tables(self) -> Iterator[tuple[str, str, Iterable[Row]]]:
        trees, pick, dated = range(1, self._trees + 1), self._random.randint, " createDate modDate"
        meanings = self._count(MEANINGS)
        yield (
            "Entry",
            "id description structStatus adult" + dated,
            ((i, self._text(1), 4, 0, *DATES) for i in trees),
        )
        yield (
            "EntryLexeme",
            "id entryId lexemeId entryRank lexemeRank main" + dated,
            ((i, (i - 1) % self._trees + 1, i, 1, 1, int(i in trees), *DATES) for i, _, _ in self._lexemes),
        )
        yield "InflectedForm", FORM_COLUMNS, ((i, *row) for i, row in enumerate(self._forms(), 1))
        yield "Inflection", "id description", enumerate(describe_inflections().values())
        yield "Lexeme", LEXEME_COLUMNS, (self._lexeme(*lexeme) for lexeme in self._lexemes)
        yield "Meaning", MEANING_COLUMNS, map(self._meaning, range(1, meanings + 1))
        yield (
            "ObjectTag",
            "id objectId objectType tagId" + dated,
            (
                (i, pick(1, meanings), pick(2, 3), pick(0, 22), *DATES)
                for i in range(self._count(OBJECT_TAGS))
            ),
        )
        yield (
            "Relation",
            "id meaningId treeId type" + dated,
            (
                (i, pick(1, self._trees), pick(1, self._trees), 1, *DATES)
                for i in range(self._count(RELATIONS))
            ),
        )
        yield "Tag", "id parentId value", ((i, -1, value) for i, value in enumerate(TAGS))
        yield "Tree", "id description status" + dated, ((i, self._text(1), 0, *DATES) for i in trees)
        yield (
            "TreeEntry",
            "id treeId entryId treeRank entryRank" + dated,
            ((i, i, i, 1, 1, *DATES) for i in trees),
        )

    def _forms(self) -> Iterator[Row]:
        names = list(describe_inflections())
        nominal = {
            "M": ("M ",),
            "F": ("F ",),
            "N": ("N ",),
            "A": ("m.", "f."),
            "I": ("base",),
            "T": ("base",),
        }
        slots = {
            model: [i for i, name in enumerate(names) if name.startswith(s)] for model, s in nominal.items()
        }
        slots["VT"] = sorted(set(range(1, len(names))).difference(*slots.values()))
        endings = [vowel + rest for rest in ("", "t", "le", "lor", "se", "ți", "m") for vowel in "ăeiu"]
        for lexeme_id, lemma, model in self._lexemes:
            for place, slot in enumerate(slots[model]):
                form = lemma + endings[place * 2 // 3] if place else lemma
                yield f"'{form}", form, form, lexeme_id, slot, 0, 1, 0, 0

    def _lexeme(self, i: int, lemma: str, model: str) -> Row:
        names = f"'{lemma}", lemma, lemma, lemma[::-1]
        return i, *names, None, "", 0, 1, 0.57, "", None, 0, 0, model, "1", "", 0, "", 0, 0, *DATES

    def _meaning(self, i: int) -> Row:
        """A sense for each tree; then, in turn, an example of it or a second sense."""
        tree = (i - 1) % self._trees + 1
        if i > self._trees and i % 3:
            return i, tree, 2, 2, "", 1, tree, f"${self._text(22)}.$ AUTOR, O. II 41.", *DATES
        return (
            i,
            0,
            0,
            i,
            "1.",
            1,
            tree,
            f"{self._text(7)} @{self._text(1)}@[{i}], #fig.# {self._text(4)}.",
            *DATES,
        )

    def _lemma(self, i: int) -> str:
        if i < len(self._words):
            return self._words[i]
        return self._random.choice(self._words)[:5] + self._random.choice(self._words)[-5:]

    def _text(self, words: int) -> str:
        return " ".join(self._random.choices(self._words, cum_weights=self._zipf, k=words))

    def _count(self, real: int) -> int:
        return max(1, int(real * self._scale))


class Cost(NamedTuple):
    wall: float
    cpu: float
    gigabytes: float


def measure(*command: str | Path) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"{command} failed")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak / 1e9)


@click.command(help=__doc__)
@click.option("--scale", default=1.0, help="The share of the real size.")
@click.option("--model", help="Build with this sentence-transformers model, not the shipped vectors.")
def main(scale: float, model: str | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        dump, lexicon = Path(folder, "dump.sql.gz"), Path(folder, "lexicon")
        with dump.open("wb") as file:
            Generator(scale).write(file)
        unpacking = measure("gzip", "-dc", dump)
        reading = measure(sys.executable, "-c", READ_ONLY, dump)
        builder = Path(sys.executable).with_name("dex-builder")
        building = measure(builder, dump, "-o", lexicon, *(["--model", model] if model else []))
        stored = sum(file.stat().st_size for file in lexicon.rglob("*"))
        click.echo(f"dump {dump.stat().st_size / 1e6:.0f} MB gzipped; lexicon {stored / 1e6:.0f} MB")
    for name, cost in {"gzip -dc": unpacking, "reading": reading, "whole build": building}.items():
        click.echo(f"{name:12}{cost.wall:7.1f} s wall{cost.cpu:7.1f} s CPU{cost.gigabytes:6.2f} GB")
    click.echo(f"reading / gzip -dc: {reading.cpu / unpacking.cpu:.1f} in CPU time (target: at most 6)")
    click.echo("whole build: the targets are 600 s and 3 GB at --scale 1")


if __name__ == "__main__":
    main()
