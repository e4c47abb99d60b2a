"""Inputs of a chosen size, and the time and memory of a process."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, cycle
from pathlib import Path
from typing import NamedTuple

from training.corpus import SHARED, paragraphs, read_archive

RALS = [str(Path(sys.executable).with_name("rals"))]
_ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "BLIS", "MKL")}


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes


def run(command: Sequence[object], times: int = 1) -> Run:
    """The quickest of some runs. Status 1, which is `rals check` finding words, is no failure."""
    # Python compiles its modules once, unless the environment forbids it.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    runs = []
    for _ in range(times):
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment | _ONE_THREAD,
        )
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            raise RuntimeError(f"{command} failed")
        runs.append(Run(time.perf_counter() - start, usage.ru_maxrss / 1024, output))
    return min(runs)


def balanced(folder: str = "") -> Iterator[str]:
    for _, content in read_archive("balanced", (f"balanced/Written Language/{folder}",)):
        yield from content.decode("utf-8-sig", "ignore").replace("\0", "").splitlines()


def lines_of(kind: str) -> Iterable[str]:
    if kind == "fiction":
        return balanced("Romane")
    if kind == "mixed":
        return chain.from_iterable(zip(paragraphs("law"), balanced(), strict=False))
    return chain(paragraphs(kind, set_aside=True), paragraphs(kind))


def write_text(path: Path, kind: str, words: int) -> int:
    """Write about this many words, and return the true number."""
    written = 0
    with open(path, "w", encoding="utf-8") as file:
        for line in cycle(lines_of(kind)):
            print(line, file=file)
            written += len(line.split())
            if written >= words:
                break
    return written


def write_treebanks(path: Path, copies: int) -> tuple[int, str]:
    """Write the treebanks this many times. Returns the number of words, and one copy's text."""
    content = "".join(file.read_text("utf-8") for file in sorted((SHARED / "ud").glob("*.conllu")))
    path.write_text(content * copies, "utf-8")
    text = "\n".join(line[9:] for line in content.splitlines() if line.startswith("# text = "))
    return len(text.split()) * copies, text
