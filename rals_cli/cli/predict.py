"""`rals predict`: a system's answers, in the shared tasks' layouts."""

from pathlib import Path

import click

from rals_cli.cli.options import INPUT_FILE, encoding_option, output_option
from rals_cli.cli.system_options import SYSTEM, TASK, system_options
from rals_cli.evaluation.items import Task
from rals_cli.evaluation.readers import read_dataset
from rals_cli.evaluation.runs import prediction_lines
from rals_cli.evaluation.systems import load_systems
from rals_cli.formats.output import open_output
from rals_cli.settings import Settings


@click.command()
@click.argument("file", type=INPUT_FILE)
@click.option("--task", type=TASK, required=True, help="lcp for complexity, ls for substitutes.")
@click.option(
    "--system", "name", type=SYSTEM, default="default", show_default=True, help="The system to run."
)
@output_option
@encoding_option
@system_options
def predict(
    file: str,
    task: Task,
    name: str,
    output: str,
    encoding: str | None,
    options: dict[str, str],
    settings: Settings,
) -> None:
    """Answer each row of FILE, a TSAR, MLSP or RALS file with or without labels.

    \b
      rals predict --task lcp test.tsv > complexity.tsv
      rals predict --task ls test.tsv > substitutes.tsv
    """
    dataset = read_dataset(Path(file), encoding)
    items = dataset.items()
    answers = load_systems(task, [name], settings, options)[name].predict(items)
    with open_output(output, [file]) as stream:
        stream.write("".join(prediction_lines(dataset, answers, task)).encode())
