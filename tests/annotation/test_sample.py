from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from wordfreq import zipf_frequency

from rals_cli.annotation.clusters import Clustering, choose, cluster
from rals_cli.annotation.sentences import choose_targets, find_uses, of_typical_length

SENTENCE = "Ieri, medicul Popescu a efectuat o investigație amănunțită asupra copilului mic din spital."


def test_targets_run_from_the_rarest_word_to_the_most_frequent():
    words = ["medicul", "efectuat", "investigație", "amănunțită", "asupra", "copilului", "mic", "spital"]
    by_frequency = sorted(words, key=lambda word: zipf_frequency(word, "ro"))
    assert choose_targets(SENTENCE, 99) == words
    assert choose_targets(SENTENCE, 1) == by_frequency[:1]
    assert set(choose_targets(SENTENCE, 5)) == {by_frequency[place] for place in (0, 2, 4, 5, 7)}


def test_a_repeated_word_is_no_target():
    assert choose_targets("Casa veche e lângă casa mică.", 5) == ["veche", "lângă", "mică"]


def test_writes_targets_from_wrapped_text_in_any_spelling(rals):
    result = rals("sample", "--targets", "text", text="El a cumpărat o\nmaşină. El a cumpărat o mașină.\n")
    assert result.stdout == (
        "1\tromanian\tEl a cumpărat o mașină.\tcumpărat\n2\tromanian\tEl a cumpărat o mașină.\tmașină\n"
    )


def test_finds_whole_words_only():
    uses = find_uses(["ţară", "țări"], ["Țară mică.", "Două țări.", "Un țăran.", "Prin țările calde."])
    assert [use.target for use in uses] == ["Țară", "țări"]


def test_drops_sentences_of_unusual_length():
    uses = find_uses(["a"], ["a " * length for length in (1, 19, 20, 21, 22, 40)])
    assert [len(use.context) // 2 for use in of_typical_length(uses)] == [19, 20, 21, 22]


def test_finds_the_number_of_clusters():
    senses = np.repeat([0, 1, 2], 20)
    vectors = 20 * np.eye(8)[senses] + np.random.default_rng(0).normal(size=(60, 8))
    clustering = cluster(vectors.astype(np.float32), seed=0)
    assert clustering.clusters == len(set(zip(senses, clustering.labels, strict=True))) == 3


def test_takes_a_share_of_each_cluster_from_its_middle_and_its_edge():
    places = [*range(-12, 13), 1000, 1001, 1002]
    points = np.array([[place, 0] for place in places], dtype=np.float32)
    chosen = choose(Clustering(points, np.array([0] * 25 + [1] * 3), 1.0), share=0.15)
    assert [places[index] for index in chosen] == [0, -1, -12, 12, 1001]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either --word"),
        (["--word", "a", "--targets"], "either --word"),
        (["--word", "a", "--plot", "text"], ".png"),
        (["--word", "spital"], "is in 1 sentences"),
    ],
)
def test_refuses_before_loading_a_model(rals, arguments, message):
    result = rals("sample", "text", *arguments, text=SENTENCE)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.extras
@pytest.mark.skipif(
    not (find_spec("transformers") and find_spec("matplotlib")), reason="needs the research extra"
)
def test_samples_both_senses_of_a_word_and_plots_them(rals):
    people = ["Ana", "Ion", "Dan", "Maria", "Elena", "Radu", "Vlad", "Ioana"]
    senses = ["{} a cerut un credit de la bancă pentru casă.", "{} stă pe o bancă de lemn în parc."]
    text = "\n".join(sense.format(person) for sense in senses for person in people)
    options = ["--model", "google-bert/bert-base-multilingual-cased", "--plot", "plot.svg"]
    result = rals("sample", "--word", "bancă", *options, "text", text=text)
    assert "chose 4; 2 clusters" in result.stderr
    assert (result.stdout.count("credit"), result.stdout.count("parc")) == (2, 2)
    assert "bancă: 2 clusters" in Path("plot.svg").read_text(encoding="utf-8")
