"""A masked language model that fills a gap with whole words, and can be taught to.

The model reads the sentence twice, the second time with the target masked, so that it knows what is meant.
A word of n pieces is scored with n masks, as the sum of its pieces' log-probabilities. Only listed words
are scored, so the pieces always make a word. One softmax runs over them all, so training learns length too.
"""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from random import Random
from typing import Any

from rals_cli.evaluation.items import Item
from rals_cli.evaluation.pretrained import Encoded, encode, load_masked_lm, pad
from rals_cli.extras import needs_extra

with needs_extra("research"):
    import torch

MAX_WORD_PIECES = 3


@dataclass(frozen=True, slots=True)
class Recipe:
    epochs: int
    batch: int
    learning_rate: float
    # Train the output layer alone, for which the rest of the model need read each sentence only once.
    output_only: bool


class Encoder:
    """The pretrained model up to its output layer, which is kept aside."""

    def __init__(self, name: str) -> None:
        self.tokenizer, self.network = load_masked_lm(name)
        self.output: torch.nn.Linear = self.network.get_output_embeddings()
        path = next(path for path, module in self.network.named_modules() if module is self.output)
        self.network.set_submodule(path, torch.nn.Identity())
        self._remembered: dict[tuple[Item, int], torch.Tensor] = {}

    def trainable_copy(self) -> "Encoder":
        copy = deepcopy(self, {id(self.tokenizer): self.tokenizer, id(self._remembered): {}})
        copy.network.train()
        return copy

    def states(self, gaps: Sequence[tuple[Item, int]]) -> list[torch.Tensor]:
        """For each item and number of masks, what the output layer would get at each mask."""
        if self.network.training:
            return self._run(gaps)
        if new := [gap for gap in gaps if gap not in self._remembered]:
            with torch.no_grad():
                self._remembered.update(zip(new, map(torch.clone, self._run(new)), strict=True))
        return [self._remembered[gap] for gap in gaps]

    def _run(self, gaps: Sequence[tuple[Item, int]]) -> list[torch.Tensor]:
        batch = [mask_target(self.tokenizer, item, masks) for item, masks in gaps]
        states = self.network(**pad(self.tokenizer, batch)).logits
        return [row[encoded.start : encoded.end] for row, encoded in zip(states, batch, strict=True)]


def mask_target(tokenizer: Any, item: Item, masks: int) -> Encoded:
    inputs, start, end = encode(tokenizer, item, copies=2)
    for name, values in inputs.items():
        values[start:end] = [tokenizer.mask_token_id if name == "input_ids" else values[start]] * masks
    return Encoded(inputs, start, start + masks)


class WordFiller:
    """Chooses among `words`. Those of more than `MAX_WORD_PIECES` pieces are left out."""

    def __init__(self, encoder: Encoder, words: Iterable[str]) -> None:
        self._encoder = encoder
        tokenizer = encoder.tokenizer
        words = list(words)
        # The space makes byte-level tokenizers cut a word as they do inside a sentence.
        cut = tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"]
        spellings: dict[int, dict[str, list[int]]] = {}
        for word, pieces in zip(words, cut, strict=True):
            if 0 < len(pieces) <= MAX_WORD_PIECES and tokenizer.unk_token_id not in pieces:
                spellings.setdefault(len(pieces), {})[word] = pieces
        self._words = [word for group in spellings.values() for word in group]
        self._places = {word: place for place, word in enumerate(self._words)}
        # Only the rows of the output layer that some word uses: a twentieth, in a multilingual model.
        tables = {
            length: torch.tensor(list(group.values())).T.contiguous() for length, group in spellings.items()
        }
        used = torch.unique(torch.cat([table.flatten() for table in tables.values()]))
        self._pieces = {length: torch.searchsorted(used, table) for length, table in tables.items()}
        self._weight = torch.nn.Parameter(encoder.output.weight.detach()[used])
        self._bias = torch.nn.Parameter(encoder.output.bias.detach()[used])
        # Without it, a word could hardly outscore the word that is its own first piece.
        self._length_bias = torch.nn.Parameter(torch.zeros(MAX_WORD_PIECES + 1))

    @torch.no_grad()
    def fill(self, item: Item, count: int) -> list[str]:
        """The `count` likeliest words for the target's place, best first."""
        [scores] = self._scores([item])
        return [self._words[place] for place in scores.topk(min(count, len(self._words))).indices]

    def learn(self, examples: Iterable[tuple[Item, str]], recipe: Recipe) -> None:
        """Lower the cross-entropy of each word in its item's gap. The shared encoder is left as it was."""
        known = [(item, self._places[word]) for item, word in examples if word in self._places]
        parameters = [self._weight, self._bias, self._length_bias]
        if not recipe.output_only:
            self._encoder = self._encoder.trainable_copy()
            parameters += self._encoder.network.parameters()
        optimizer = torch.optim.AdamW(parameters, lr=recipe.learning_rate, fused=True)
        random = Random(0)
        torch.manual_seed(0)
        for _ in range(recipe.epochs):
            random.shuffle(known)
            for first in range(0, len(known), recipe.batch):
                items, places = zip(*known[first : first + recipe.batch], strict=True)
                loss = torch.nn.functional.cross_entropy(self._scores(items), torch.tensor(places))
                torch.autograd.backward(loss)
                optimizer.step()
                optimizer.zero_grad()
        self._encoder.network.eval()

    def _scores(self, items: Sequence[Item]) -> torch.Tensor:
        """A row for each item and a column for each word."""
        columns = []
        for length, pieces in self._pieces.items():
            states = torch.stack(self._encoder.states([(item, length) for item in items]))
            logits = torch.nn.functional.linear(states, self._weight, self._bias)
            by_piece = logits.log_softmax(dim=2).gather(2, pieces.expand(len(items), -1, -1))
            columns.append(by_piece.sum(dim=1) + self._length_bias[length])
        return torch.cat(columns, dim=1)
