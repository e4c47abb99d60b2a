"""One run over a corpus: guard the destination, hand the files out, and add up the reports."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from rals_cli.batch.job import Job, Report
from rals_cli.batch.pool import Pool, WorkerDied, as_finished
from rals_cli.batch.receipts import STATE_FOLDER
from rals_cli.batch.tree import File
from rals_cli.errors import RalsError
from rals_cli.formats.output import PARTIAL_SUFFIX


@contextmanager
def claim(source: Path, destination: Path, files: Sequence[File], overwrite: bool) -> Iterator[None]:
    """Hold `destination` for one run, and clear away the half-written files of killed workers."""
    if source.resolve().is_relative_to(destination.resolve()):
        raise RalsError(f"{destination}: the source is this folder or lies in it; write to another")
    state = destination / STATE_FOLDER
    # With the two folders swapped by mistake, the originals would be lost.
    if not overwrite and not state.is_dir():
        for path in (destination / file.output for file in files):
            if path.exists():
                raise RalsError(
                    f"{path}: `rals batch` did not write this; choose a new folder, or give --overwrite"
                )
    state.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(state / "lock").acquire(blocking=False)
    except Timeout:
        raise RalsError(f"{destination}: another `rals batch` is writing here; wait for it to end") from None
    with lock:
        try:
            yield
        finally:
            for partial in list(destination.rglob(f".*{PARTIAL_SUFFIX}")):
                partial.unlink(missing_ok=True)


def reports(pool: Pool, job: Job, files: Sequence[File]) -> Iterator[tuple[File, Report]]:
    """Each file's report, as it is finished."""
    for file, future in as_finished(pool, job, files):
        try:
            yield file, future.result()
        except WorkerDied:
            remedy = "if memory ran out, use fewer workers or split the file"
            yield file, Report(fault=f"{job.source / file.source}: each worker that tried it died; {remedy}")


def add_up(finished: Sequence[Report]) -> dict[str, float]:
    """The corpus's figures, which include the files that earlier runs finished."""
    counts = [report.counts for report in finished]
    words, words_after = sum(count.words for count in counts), sum(count.words_after for count in counts)
    # `fsum` gives the same total in whatever order the files came.
    before = math.fsum(count.complexity for count in counts)
    after = math.fsum(count.complexity_after for count in counts)
    return {
        "written": sum(not (report.skipped or report.fault) for report in finished),
        "skipped": sum(report.skipped for report in finished),
        "failed": sum(bool(report.fault) for report in finished),
        "words": words,
        "substitutions": sum(count.substitutions for count in counts),
        "edits": sum(count.edits for count in counts),
        "difficulty_before": round(before / max(words, 1), 4),
        "difficulty_after": round(after / max(words_after, 1), 4),
    }
