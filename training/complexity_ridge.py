"""Fit the paper's baseline to all rated rows. Needs ../shared and ro_core_news_md.

python -m training.complexity_ridge
"""

from rals_cli.evaluation import ridge
from training.complexity import SETS, Ratings


def main() -> None:
    gold = Ratings.read(list(SETS.values()))
    pipelines = {name: ridge.load_pipeline(name) for name in (ridge.PIPELINE, ridge.BUILT_IN)}
    weights = ridge.train_weights(pipelines, gold.items, gold.scores.tolist())
    ridge.WEIGHTS.write_bytes(weights.encode(ridge.FORMAT))


if __name__ == "__main__":
    main()
