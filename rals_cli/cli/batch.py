"""`rals batch`: a whole corpus, in parallel and resumable."""

import json
import logging
import os
import sys
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from rals_cli.batch.job import Job, Report
from rals_cli.batch.local import LocalPool
from rals_cli.batch.pool import Pool
from rals_cli.batch.receipts import SETTINGS_FILES, settings_digest
from rals_cli.batch.run import add_up, claim, reports
from rals_cli.batch.tree import File, Tree, scan
from rals_cli.cli.options import (
    MAX_JOBS,
    OUTPUT_FORMATS,
    input_options,
    refuse_unused_field,
    settings_options,
)
from rals_cli.cli.process import prepare_process
from rals_cli.errors import RalsError
from rals_cli.formats.inert import inert_line
from rals_cli.settings import Settings
from rals_cli.stream.runner import Conversion

# Each job holds its own models, so a large machine's cores may outrun its memory.
_MOST_DEFAULT_JOBS = 8


@click.command()
@click.argument("source", metavar="SRC", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("destination", metavar="DST", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--to", type=click.Choice(OUTPUT_FORMATS), help="The outputs' format.  [default: each input's own]"
)
@click.option(
    "--include",
    "patterns",
    metavar="GLOB",
    multiple=True,
    help="Read only the files that match.  [default: .txt, .md, .conllu and .jsonl, also in .gz]",
)
@click.option(
    "-j",
    "--jobs",
    metavar="N",
    type=click.IntRange(1, MAX_JOBS),
    help=f"Work on N files at once.  [default: one for each core, up to {_MOST_DEFAULT_JOBS}]",
)
@click.option(
    "--scheduler", metavar="ADDRESS", help="Work on this Dask cluster, which must see the same files."
)
@click.option("--overwrite", is_flag=True, help="Replace files in DST that `rals batch` did not make.")
@click.option("--json", "as_json", is_flag=True, help="Also print the summary on stdout, as one JSON object.")
@settings_options()
@input_options
def batch(
    source: Path,
    destination: Path,
    to: str | None,
    patterns: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    overwrite: bool,
    as_json: bool,
    settings: Settings,
    from_format: str | None,
    field: str,
    encoding: str | None,
) -> None:
    """Simplify each file under SRC into the same place under DST.

    Run it again to resume, or after a change: only what is missing or out of date is done.

    \b
      rals batch laws/ simple-laws/
      rals batch /data/news /data/edits --to jsonl --scheduler tcp://head:8786
    """
    if scheduler is not None and (jobs or not scheduler):
        raise click.UsageError("--scheduler takes an address and no --jobs: the cluster has its own workers.")
    if not all(Path(pattern).parts for pattern in patterns):
        raise click.UsageError("--include needs a pattern, such as '*.txt'.")
    if scheduler:
        source, destination, settings = (
            source.absolute(),
            destination.absolute(),
            _with_absolute_paths(settings),
        )
    tree = scan(source, destination, patterns, to)
    if not (tree.files or tree.faults):
        raise RalsError(
            f"{source}: no file to read among its {tree.ignored}; choose some with --include GLOB"
        )
    refuse_unused_field((file.source.name for file in tree.files), from_format)
    conversion = Conversion(
        from_format, to, field, encoding, measure_difficulty=True, spacy_model=settings.spacy_model
    )
    job = Job(source, destination, settings, settings_digest(settings), conversion, overwrite)
    with claim(source, destination, tree.files, overwrite), closing(_open_pool(scheduler, jobs)) as pool:
        finished = _follow(tree, reports(pool, job, tree.files))

    figures = add_up(finished) | {"ignored": tree.ignored}
    click.echo(_describe(figures), err=True)
    if as_json:
        click.echo(
            json.dumps(figures | {"failures": sorted(report.fault for report in finished if report.fault)})
        )
    if figures["failed"]:
        raise click.exceptions.Exit(2)


def _open_pool(scheduler: str | None, jobs: int | None) -> Pool:
    if not scheduler:
        return LocalPool(jobs or min(os.cpu_count() or 1, _MOST_DEFAULT_JOBS), prepare_process)
    from rals_cli.batch.cluster import DaskPool

    # Dask logs a traceback for each lost connection, and the pool reports those in one line.
    logging.disable()
    return DaskPool(scheduler)


def _with_absolute_paths(settings: Settings) -> Settings:
    """A cluster's workers have working folders of their own."""
    given = {name: getattr(settings, name) for name in (*SETTINGS_FILES, "lexicon", "spacy_model")}
    paths = {name: path for name, path in given.items() if path and path != "core" and os.path.exists(path)}
    return replace(settings, **{name: os.path.abspath(path) for name, path in paths.items()})


def _follow(tree: Tree, arriving: Iterable[tuple[File, Report]]) -> list[Report]:
    """Collect the reports, showing each failure at once, and the progress on a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    finished: list[Report] = []

    def collect(report: Report) -> None:
        finished.append(report)
        if report.fault:
            # Not `click.echo`: the bar has put itself in `sys.stderr`, to keep messages above it.
            print(f"rals: {inert_line(report.fault)}", file=sys.stderr)

    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
        bar = progress.add_task("", total=sum(file.size for file in tree.files))
        for fault in tree.faults:
            collect(Report(fault=fault))
        for number, (file, report) in enumerate(arriving, 1):
            collect(report)
            progress.update(bar, advance=file.size, description=f"{number:,} of {len(tree.files):,} files")
    return finished


def _describe(figures: dict[str, float]) -> str:
    lines = (
        "files: {written:,} written, {skipped:,} skipped as up to date, {failed:,} failed"
        + ", {ignored:,} of other kinds ignored" * bool(figures["ignored"]),
        "words: {words:,}, with {substitutions:,} substitutions in {edits:,} edits",
        "difficulty: {difficulty_before:.4f} before, {difficulty_after:.4f} after",
    )
    return "\n".join(lines).format(**figures)
