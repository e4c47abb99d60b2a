"""`rals score`: measure a system, or a file of predictions, against gold."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from rals_cli.cli.options import INPUT_FILE, encoding_option
from rals_cli.cli.system_options import SYSTEM, TASK, system_options
from rals_cli.errors import RalsError
from rals_cli.evaluation.items import Dataset, Task
from rals_cli.evaluation.readers import read_dataset
from rals_cli.evaluation.runs import align, run_system
from rals_cli.evaluation.systems import load_systems
from rals_cli.formats.inert import inert_json, inert_line
from rals_cli.formats.output import open_output
from rals_cli.settings import Settings


@click.command()
@click.argument("gold_file", metavar="GOLD", type=INPUT_FILE)
@click.option(
    "--predictions", metavar="FILE", type=INPUT_FILE, multiple=True, help="Score this file's answers."
)
@click.option("--system", "names", type=SYSTEM, multiple=True, help="Run this system.  [default: default]")
@click.option("--task", type=TASK, help="Complexity or substitution.  [default: what the files hold]")
@click.option(
    "--protocol",
    type=click.Choice(["official", "rals"]),
    default="official",
    show_default=True,
    help="Score substitutes as the shared tasks do, or as fits the RALS paper.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option(
    "--per-item",
    metavar="FILE",
    type=click.Path(dir_okay=False, readable=False),
    help="Also write each row's result to FILE, as JSON lines.",
)
@click.option(
    "--resamples",
    metavar="N",
    type=click.IntRange(100, 100_000),
    default=1000,
    show_default=True,
    help="Bootstrap resamples.",
)
@encoding_option
@system_options
def score(
    gold_file: str,
    predictions: tuple[str, ...],
    names: tuple[str, ...],
    task: Task | None,
    protocol: str,
    as_json: bool,
    per_item: str | None,
    resamples: int,
    encoding: str | None,
    options: dict[str, str],
    settings: Settings,
) -> None:
    """Score complexity or substitutes against GOLD, a TSAR, MLSP or RALS file.

    Name two systems or files of predictions to compare them with a paired test.

    \b
      rals score ratings.tsv
      rals score gold.tsv --predictions run.tsv --json
      rals score ratings.tsv --system ridge --system default
    """
    from rals_cli.evaluation.report import render
    from rals_cli.evaluation.scoring import Scorer

    if len(predictions) + len(names) > 2:
        raise click.UsageError("Name at most two systems and files of predictions in all.")
    gold = read_dataset(Path(gold_file), encoding)
    answered = [read_dataset(Path(file), encoding) for file in predictions]
    task = task or _infer_task(gold, answered)
    scorer = Scorer(gold, task, protocol, resamples)
    names = names if names or predictions else ("default",)
    systems = load_systems(task, names, settings, options)
    runs = [align(dataset, gold, task) for dataset in answered]
    runs += [run_system(name, systems[name], gold) for name in names]

    results = [scorer.score(run) for run in runs]
    differences = scorer.compare(*runs) if len(runs) == 2 else {}
    if per_item:
        with open_output(per_item, [gold_file, *predictions]) as output:
            output.write(
                "".join(f"{_to_json(item)}\n" for run in runs for item in scorer.per_item(run)).encode()
            )
    for warning in dict.fromkeys(warning for result in results for warning in result.warnings):
        click.echo(f"rals: warning: {inert_line(warning)}", err=True)
    if not as_json:
        click.echo(render(results, differences))
        return
    report = asdict(results[0])
    if differences:
        gaps = {name: asdict(difference) for name, difference in differences.items()}
        report["comparison"] = asdict(results[1]) | {"differences": gaps}
    click.echo(_to_json(report))


def _infer_task(gold: Dataset, predictions: list[Dataset]) -> Task:
    if not gold.tasks:
        raise RalsError(
            f"{gold.path}: the file has no ratings or substitutes; use `rals predict` to fill them in"
        )
    for task in gold.tasks:
        if all(task in dataset.tasks for dataset in predictions):
            return task
    return gold.tasks[0]


def _to_json(value: object) -> str:
    return inert_json(json.dumps(value, ensure_ascii=False))
