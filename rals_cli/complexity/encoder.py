"""A transformer's view of targets in their sentences. Needs the `builder` extra."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rals_cli.complexity.target import Item
from rals_cli.errors import RalsError
from rals_cli.extras import needs_extra

Matrix = NDArray[np.float32]

# Characters of context on each side. At worst each is a token, and the models take 512.
_WINDOW = 220
_LONGEST_TARGET = 60
_CHARACTERS_PER_BATCH = 2000


@dataclass(frozen=True, slots=True)
class View:
    """The mean of some layers, over the target's tokens or the whole window's."""

    layers: tuple[int, ...]
    whole: bool = False


class Encoder:
    def __init__(self, name: str, views: Sequence[View]) -> None:
        with needs_extra("builder"):
            import torch  # noqa: F401
            from transformers import AutoModel, AutoTokenizer, logging
        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        depth = max(layer for view in views for layer in view.layers)
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name)
            self._model = AutoModel.from_pretrained(name, num_hidden_layers=depth).eval()
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise RalsError(f"{name}: cannot load this model ({cause}); go online once to fetch it") from None
        self._views = views

    def embed(self, items: Sequence[Item]) -> Matrix:
        """An array indexed by item, view and dimension. Targets that share a window share one pass."""
        import torch

        spans: defaultdict[str, list[tuple[int, int, int]]] = defaultdict(list)
        for index, item in enumerate(map(Item.folded, items)):
            end = min(item.end, item.start + _LONGEST_TARGET)
            is_short = len(item.context) <= 2 * _WINDOW
            left, right = (0, None) if is_short else (max(0, item.start - _WINDOW), end + _WINDOW)
            spans[item.context[left:right]].append((index, item.start - left, end - left))
        result = np.zeros((len(items), len(self._views), self._model.config.hidden_size), dtype=np.float32)
        for texts in _batches(sorted(spans, key=len)):
            encoded = self._tokenizer(
                texts,
                padding=True,
                truncation=True,
                max_length=512,
                return_offsets_mapping=True,
                return_tensors="pt",
            )
            offsets = encoded.pop("offset_mapping").numpy()
            with torch.inference_mode():
                layers = torch.stack(self._model(**encoded, output_hidden_states=True).hidden_states).numpy()
            for number, view in enumerate(self._views):
                states = layers[list(view.layers)].mean(axis=0)
                for row, text in enumerate(texts):
                    for index, *span in spans[text]:
                        start, end = (0, len(text)) if view.whole else span
                        inside = (offsets[row, :, 1] > start) & (offsets[row, :, 0] < end)
                        result[index, number] = states[row, inside].sum(axis=0) / max(1, inside.sum())
        return result


def _batches(shortest_first: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    for text in shortest_first:
        if batch and len(text) * len(batch) > _CHARACTERS_PER_BATCH:
            yield batch
            batch = []
        batch.append(text)
    if batch:
        yield batch
