from importlib.util import find_spec

import pytest
from click.testing import CliRunner

from rals_cli.cli.main import main
from rals_cli.evaluation.items import Item, locate

pytestmark = [
    pytest.mark.extras,
    pytest.mark.skipif(
        not (find_spec("transformers") and find_spec("torch")), reason="needs the research extra"
    ),
]

WORDS = [
    "bloc",
    "apoi",
    "imobil",
    "ulterior",
    "un",
    "pleacă",
    "vine",
    "mare",
    "mic",
    "cas",
    "##ă",
    "##uță",
    "##e",
]
NAMES = ["ana", "ion", "dan", "radu", "vlad", "maria", "elena", "ioana", "mihai", "sandu"]


def item(context, target):
    return Item(context, *locate(context, target))


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory):
    """An untrained BERT: whatever it gets right, it has learnt in the test."""
    import torch
    from transformers import BertConfig, BertForMaskedLM, BertTokenizer

    folder = tmp_path_factory.mktemp("bert")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *NAMES]
    (folder / "vocab.txt").write_text("\n".join(pieces), encoding="utf-8")
    BertTokenizer.from_pretrained(folder, strip_accents=False).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertForMaskedLM(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    return str(folder)


def predict(tmp_path, model, rows, *options):
    gold = tmp_path / "gold.tsv"
    gold.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    settings = [part for option in options for part in ("-O", option.replace("GOLD", str(gold)))]
    arguments = ["predict", str(gold), "--task", "ls", "--system", "bert", "--model", model, *settings]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def answers(result):
    return [line.split("\t")[2:] for line in result.stdout.splitlines()]


@pytest.mark.parametrize("tune", ["all", "output"])
def test_learns_a_word_of_several_pieces_from_other_sentences(tmp_path, tiny_model, tune):
    rows = [(f"{name} vine un Imobil", "Imobil", "casuță") for name in NAMES]
    options = ["train=GOLD", f"tune={tune}", "epochs=30", "learning_rate=0.01"]
    assert "Casuță" not in answers(predict(tmp_path, tiny_model, rows))[0]
    assert {words[0] for words in answers(predict(tmp_path, tiny_model, rows, *options))} == {"Casuță"}


def test_full_tuning_learns_from_the_target_and_leaves_the_pretrained_model_alone(tiny_model):
    from rals_cli.evaluation.masked_lm import Encoder, Recipe, WordFiller

    encoder, words = Encoder(tiny_model), ["bloc", "apoi", "mare", "mic"]
    pairs = [("imobil", "bloc"), ("ulterior", "apoi")]
    examples = [(item(f"{name} vine {hard}", hard), easy) for name in NAMES for hard, easy in pairs]
    before = [parameter.clone() for parameter in encoder.network.parameters()]
    filler = WordFiller(encoder, words)
    filler.learn(examples[2:], Recipe(epochs=60, batch=16, learning_rate=0.005, output_only=False))
    assert [filler.fill(asked, 1) for asked, _ in examples[:2]] == [["bloc"], ["apoi"]]
    assert all(old.equal(new) for old, new in zip(before, encoder.network.parameters(), strict=True))


def test_no_item_is_answered_by_a_model_that_saw_its_sentence():
    from rals_cli.evaluation.bert import held_out_splits

    items = [item(f"{name} vine ulterior", target) for name in NAMES for target in ("vine", "ulterior")]
    splits = list(held_out_splits(items, [(asked, "apoi") for asked in items[:-2]]))
    assert sorted(index for _, asked in splits for index in asked) == list(range(20))
    assert len(splits) == 5 + 1
    for training, asked in splits:
        seen = {example.context for example, _ in training}
        assert len(seen) >= 7
        assert not seen & {items[index].context for index in asked}


def test_masks_only_the_target_even_in_a_long_context_that_spells_the_mask(tiny_model):
    from rals_cli.evaluation.masked_lm import mask_target
    from rals_cli.evaluation.pretrained import load_masked_lm

    tokenizer, _ = load_masked_lm(tiny_model)
    inputs, start, end = mask_target(tokenizer, item("ana " * 2000 + "[MASK] un casă mare", "casă"), 3)
    pieces = tokenizer.convert_ids_to_tokens(inputs["input_ids"])
    assert pieces[start - 1 : end + 1] == ["un", "[MASK]", "[MASK]", "[MASK]", "mare"]
    assert (pieces.count("[MASK]"), pieces.count("cas")) == (3, 1)


@pytest.mark.parametrize("option", ["tune=some", "epochs=0", "epochs=1.5", "learning_rate=nan"])
def test_refuses_bad_options(tmp_path, tiny_model, option):
    result = predict(tmp_path, tiny_model, [("un imobil", "imobil")], option)
    assert (result.exit_code, option.split("=")[0] in result.stderr) == (2, True)


def test_a_folder_with_no_model_is_one_line(tmp_path):
    result = predict(tmp_path, str(tmp_path), [("un imobil", "imobil")])
    assert (result.exit_code, result.stderr.count("\n"), "--model" in result.stderr) == (2, 1, True)


def test_a_real_model_gives_ten_words_that_fit(tmp_path):
    rows = [("Ei au plecat la mare, iar ulterior s-au întors acasă.", "ulterior")]
    [words] = answers(predict(tmp_path, "google-bert/bert-base-multilingual-cased", rows))
    assert (len(words), "apoi" in words, "ulterior" in words) == (10, True, False)
