"""Run the paper's substitution baselines on RoLS, beside its figures. Needs ../shared.

python -m bench.baselines [dexflex] [bert] [llm] [default] [OPTIONS]
"""

from collections.abc import Iterator
from dataclasses import replace

import click

from bench.substitution import cross_validate
from bench.tables import figure, print_table
from rals_cli.evaluation.items import Dataset
from rals_cli.evaluation.readers import read_dataset
from rals_cli.evaluation.runs import Run, run_system
from rals_cli.evaluation.scoring import Scorer
from rals_cli.evaluation.systems import load_systems
from rals_cli.settings import Settings
from training.substitution import ROLS, read_examples

COLUMNS = {
    "MAP@1": ["MAP@1"],
    "MAP@3 / 5 / 10": [f"MAP@{k}" for k in (3, 5, 10)],
    "Potential@3 / 5 / 10": [f"Potential@{k}" for k in (3, 5, 10)],
    "ACC@1 / 2 / 3": [f"ACC@{k}@top_gold_1" for k in (1, 2, 3)],
}
# For each of our systems, the paper's that it stands for.
PAPER = {
    "dexflex": {"DexFlex": (".41", ".31 / .30 / .33", ".60 / .67 / .70", ".15 / .23 / .28")},
    "bert": {"BERT-Ro": (".27", ".16 / .15 / .14", ".42 / .48 / .48", ".14 / .20 / .26")},
    "llm": {
        "GPT-4o": (".28", ".16 / .15 / .15", ".43 / .51 / .58", ".16 / .19 / .23"),
        "RoLlama-8B": (".40", ".18 / .16 / .16", ".49 / .51 / .52", ".22 / .26 / .27"),
        "Apertus-8B": (".21", ".11 / .10 / .10", ".29 / .33 / .39", ".11 / .15 / .18"),
    },
    "default": {},
}


def table_row(run: Run, gold: Dataset) -> list[str]:
    result = Scorer(gold, "ls", "rals").score(run)
    cells = [" / ".join(figure(result.metrics[name]) for name in names) for names in COLUMNS.values()]
    return [run.name, "{scored} of {rows}".format_map(result.counts), *cells]


def run_row(label: str, name: str, gold: Dataset, settings: Settings, **options: str) -> list[str]:
    return table_row(run_system(label, load_systems("ls", [name], settings, options)[name], gold), gold)


def bert_rows(gold: Dataset, model: str, tune: str) -> Iterator[list[str]]:
    """Both rows share one encoder, which then reads each sentence once."""
    from rals_cli.evaluation import bert
    from rals_cli.evaluation.masked_lm import Encoder, Recipe

    encoder = Encoder(model)
    recipe = Recipe(bert.EPOCHS, bert.BATCH, bert.LEARNING_RATE, output_only=tune == "output")
    for how, examples in (("zero-shot", []), (f"tune={tune}", bert.read_examples(ROLS))):
        answers = bert.predict(encoder, gold.items(), examples, recipe)
        yield table_row(Run(f"`bert`, {model}, {how}", answers), gold)


@click.command(context_settings={"show_default": True})
@click.argument("systems", nargs=-1, type=click.Choice(list(PAPER)))
@click.option("--lexicon", metavar="DIR|core", default="core", help="The lexicon of dexflex and default.")
@click.option("--bert-model", default="FacebookAI/xlm-roberta-base", help="The masked language model.")
@click.option("--tune", type=click.Choice(["output", "all"]), default="output", help="The paper tunes all.")
@click.option("--base-url", default="", help="The endpoint of llm, which without one is left out.")
@click.option("--llm-model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="The model that it serves.")
@click.option("--llm-every", metavar="N", type=click.IntRange(1), default=1, help="Ask about every Nth row.")
@click.option("--max-tokens", type=click.IntRange(1), default=400, help="The longest answer of llm.")
def main(
    systems: tuple[str, ...],
    lexicon: str,
    bert_model: str,
    tune: str,
    base_url: str,
    llm_model: str,
    llm_every: int,
    max_tokens: int,
) -> None:
    """Print the rows of the named systems, or of all that can run."""
    gold, settings = read_dataset(ROLS), Settings(lexicon=lexicon)

    def rows() -> Iterator[list[str]]:
        for system in systems or PAPER:
            yield from ([f"paper: {name}", "", *cells] for name, cells in PAPER[system].items())
            if system == "dexflex":
                yield run_row("`dexflex`", system, gold, settings)
            elif system == "bert":
                yield from bert_rows(gold, bert_model, tune)
            elif system == "default":
                answers = cross_validate(read_examples(lexicon))
                yield table_row(Run("`default`, cross-validated", answers), gold)
            elif base_url:
                asked = replace(gold, rows=gold.rows[::llm_every])
                options = {"base_url": base_url, "model": llm_model, "max_tokens": str(max_tokens)}
                yield run_row(f"`llm`, {llm_model}", system, asked, settings, **options)

    print_table(["System", "Rows answered", *COLUMNS], rows())


if __name__ == "__main__":
    main()
