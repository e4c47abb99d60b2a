"""Time rals against stock `ro_core_news_md`, in one run:  python -m bench.speed LEXICON [PART...]

LEXICON is a dexonline lexicon. The parts are filter, jobs, start, memory, interfaces and builder; all by default.
Every figure is the wall time of a whole process. A rate leaves out the time that one sentence takes, as the
baseline's leaves out loading its model.
"""

import json
import sys
import tempfile
from functools import cache
from pathlib import Path

from bench.timing import RALS, run, write_text, write_treebanks
from training.corpus import SHARED

WORDS = 250_000
BASELINE_WORDS = 20_000
# The first needs the tagger alone, and the second the parser too.
SENTENCES = ("Medicul a efectuat o investigație minuțioasă.\n", "Acest edificiu a fost construit ulterior.\n")
BASELINE = """
import sys, time
sys.modules["torch"] = None
import spacy
nlp = spacy.load("ro_core_news_md")
lines = open(sys.argv[1], encoding="utf-8").read().splitlines()
start = time.perf_counter()
for _ in nlp.pipe(lines): pass
print(time.perf_counter() - start)
"""
API = """
import sys
sys.modules["torch"] = None
from rals_cli import Passage, Simplifier
lines, simplifier = open(sys.argv[1], encoding="utf-8").read().splitlines(), Simplifier(lexicon="core")
"""


class Bench:
    def __init__(self, folder: Path, lexicon: str) -> None:
        self.folder = folder
        self.lexicons = ("core", lexicon)
        self.sentences = [self._save(f"sentence{index}.txt", text) for index, text in enumerate(SENTENCES)]
        self.text = cache(self._text)
        self.baseline_rate = cache(self._baseline_rate)
        run([*RALS, "--lexicon", "core", self.sentences[1]])  # compiles the core lexicon
        self.baseline_start = run([sys.executable, "-c", BASELINE, self.sentences[0]], times=3).seconds

    def filter(self) -> None:
        _heading("Input", "Baseline, words/s", "Core lexicon", "Dexonline lexicon")
        treebanks = self.folder / "treebanks.conllu"
        words, text = write_treebanks(treebanks, copies=5)
        inputs = [(kind, *self.text(kind), self.text(kind)[0]) for kind in ("law", "news", "fiction")]
        for name, path, size, plain in (
            *inputs,
            ("CoNLL-U", treebanks, words, self._save("trees.txt", text)),
        ):
            small = self._first_sentences(treebanks) if path is treebanks else self.sentences[1]
            rates = [self._rate([*RALS, "--lexicon", each], small, path, size) for each in self.lexicons]
            baseline = self.baseline_rate(plain)
            _row(name, f"{baseline:,.0f}", *(f"{rate / baseline:.1f}× ({rate:,.0f})" for rate in rates))

    def jobs(self) -> None:
        _heading("`--jobs 2` on 1M words of law", "Against one job", "Same output")
        path, _ = self.text("law", 1_000_000)
        for name, lexicon in zip(("core", "dexonline"), self.lexicons, strict=True):
            one, two = (run([*RALS, "--lexicon", lexicon, "--jobs", jobs, path]) for jobs in (1, 2))
            _row(name, f"{one.seconds / two.seconds:.2f}×", "yes" if one.output == two.output else "NO")

    def start(self) -> None:
        _heading("Whole process, torch installed", "Seconds", "Of the baseline's")
        rows = (SHARED / "rals" / "lcp-wt.tsv").read_text("utf-8").splitlines(keepends=True)[:400]
        gold = self._save("gold.tsv", "".join(rows))
        commands = {
            f"one sentence{needs}, {name} lexicon": ["--lexicon", lexicon, sentence]
            for name, lexicon in zip(("core", "dexonline"), self.lexicons, strict=True)
            for needs, sentence in zip(("", " that needs the parser"), self.sentences, strict=True)
        } | {
            "`rals --help`": ["--help"],
            "`rals score --predictions`": ["score", gold, "--predictions", gold],
        }
        _row("baseline, one sentence, without torch", f"{self.baseline_start:.2f}", "")
        for name, arguments in commands.items():
            seconds = run([*RALS, *arguments], times=5).seconds
            _row(name, f"{seconds:.2f}", f"{seconds / self.baseline_start:.2f}×")

    def memory(self) -> None:
        _heading("Peak memory, law and books", "0.5M words", "5M words")
        for name, lexicon in zip(("core", "dexonline"), self.lexicons, strict=True):
            paths = (self.text("mixed", words)[0] for words in (500_000, 5_000_000))
            peaks = (run([*RALS, "--lexicon", lexicon, path, "-o", "/dev/null"]).megabytes for path in paths)
            _row(name, *(f"{peak:.0f} MB" for peak in peaks))

    def interfaces(self) -> None:
        _heading("Interface, core lexicon", "One sentence, seconds", "100,000 words of news")
        large, words = self.text("news", 100_000)
        for name, command in self._commands().items():
            small, big = (run([*command(path)]).seconds for path in (self.sentences[1], large))
            _row(name, f"{small:.2f}", f"{words / (big - small) / self.baseline_rate(large):.1f}×")
        _heading("Command", "Seconds")
        for name, arguments in self._other_commands().items():
            _row(name, f"{run([*RALS, *arguments]).seconds:.2f}")

    def builder(self) -> None:
        print(run([sys.executable, "-m", "bench.builder"]).output.decode())

    def _commands(self):
        core = ["--lexicon", "core"]

        def as_corpus(path: Path) -> Path:
            lines = path.read_text("utf-8").splitlines()
            return self._save("corpus.jsonl", "".join(json.dumps({"text": line}) + "\n" for line in lines))

        def as_edits(path: Path) -> Path:
            return self._save("edits.jsonl", run([*RALS, *core, "--to", "jsonl", path]).output.decode())

        def as_folder(path: Path) -> list[Path]:
            lines = path.read_text("utf-8").splitlines(keepends=True)
            for start in range(0, len(lines), 100):
                self._save(f"{path.stem}/{start}.txt", "".join(lines[start : start + 100]))
            return [self.folder / path.stem, self.folder / f"{path.stem}-simple"]

        def with_options(*options: str):
            return lambda path: [*RALS, *options, *core, path]

        def with_api(code: str):
            return lambda path: [sys.executable, "-c", API + code, path]

        return {
            "text": with_options(),
            **{f"`--to {to}`": with_options("--to", to) for to in ("jsonl", "diff", "html", "conllu")},
            "`--from markdown`": with_options("--from", "markdown"),
            "`--from jsonl`": lambda path: [*RALS, *core, as_corpus(path)],
            **{f"`rals {name}`": with_options(name) for name in ("tag", "check")},
            "`rals apply`": lambda path: [*RALS, "apply", as_edits(path)],
            "`rals batch -j 1`": lambda path: [*RALS, "batch", *core, "-j", 1, *as_folder(path)],
            "`simplify`, a call a line": with_api("for line in lines: simplifier.simplify(line)"),
            "`simplify_passages`": with_api("simplifier.simplify_passages(list(map(Passage, lines)), False)"),
        }

    def _other_commands(self) -> dict[str, list[object]]:
        ratings, substitutes = SHARED / "rals" / "lcp-wt.tsv", SHARED / "rals" / "ls-rols.tsv"
        predict = ["predict", "--task", "ls", "--lexicon", self.lexicons[1], substitutes]
        return {
            "`rals explain edificiu`": ["explain", "edificiu"],
            "`rals info`": ["info"],
            "`rals score`, 1,408 ratings": ["score", ratings],
            "`rals train`, 1,408 ratings": ["train", ratings, "-o", self.folder / "model.json"],
            "`rals predict`, 279 substitutions": predict,
            "the same with `--system dexflex`": [*predict, "--system", "dexflex"],
        }

    def _rate(self, command: list[str], small: Path, large: Path, words: int) -> float:
        return words / (run([*command, large], times=2).seconds - run([*command, small], times=2).seconds)

    def _baseline_rate(self, path: Path) -> float:
        lines = path.read_text("utf-8").splitlines(keepends=True)
        sample = "".join(lines[:: max(1, len("".join(lines).split()) // BASELINE_WORDS)])
        command = [sys.executable, "-c", BASELINE, self._save("baseline.txt", sample)]
        return len(sample.split()) / float(run(command, times=2).output)

    def _text(self, kind: str, words: int = WORDS) -> tuple[Path, int]:
        path = self.folder / f"{kind}-{words}.txt"
        return path, write_text(path, kind, words)

    def _first_sentences(self, treebank: Path) -> Path:
        return self._save("small.conllu", "\n\n".join(treebank.read_text("utf-8").split("\n\n")[:2]) + "\n\n")

    def _save(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
        return path


def _heading(*columns: str) -> None:
    print()
    _row(*columns)
    print("|---" * len(columns) + "|")


def _row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main(lexicon: str, *parts: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), lexicon)
        for part in parts or ("filter", "jobs", "start", "memory", "interfaces", "builder"):
            getattr(bench, part)()


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
