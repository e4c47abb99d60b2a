"""Run a Hugging Face encoder on a target in its context."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rals_cli.errors import RalsError
from rals_cli.evaluation.items import Item
from rals_cli.extras import needs_extra

with needs_extra("research"):
    import torch
    import transformers

# On each side of the target. It keeps a long context from pushing the target out of the model's reach.
_CONTEXT_CHARACTERS = 250
_MAX_PIECES = 512


class Encoded(NamedTuple):
    """A model's inputs, each with one number for each piece. The target's pieces are `start` to `end`."""

    inputs: dict[str, list[int]]
    start: int
    end: int


def load_masked_lm(name: str) -> tuple[Any, Any]:
    """The tokenizer and the model that `name`, on the Hugging Face Hub or a folder, stands for."""
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        model = transformers.AutoModelForMaskedLM.from_pretrained(name, dtype=torch.float32)
        # A "[MASK]" in the user's text stays text.
        return transformers.AutoTokenizer.from_pretrained(name, split_special_tokens=True), model
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise RalsError(
            f"{name}: cannot load it ({cause}); give --model a BERT-like model or its folder"
        ) from None


def encode(tokenizer: Any, item: Item, copies: int = 1) -> Encoded:
    """One or two `copies` of the context. The target is the one in the last."""
    cut = max(0, item.start - _CONTEXT_CHARACTERS)
    text = item.context[cut : item.end + _CONTEXT_CHARACTERS]
    encoding = tokenizer(
        *[text] * copies, return_offsets_mapping=True, truncation=True, max_length=_MAX_PIECES
    )
    spans = zip(encoding.sequence_ids(), encoding.pop("offset_mapping"), strict=True)
    places = [
        place
        for place, (copy, (start, end)) in enumerate(spans)
        if copy == copies - 1 and start < item.end - cut and end > item.start - cut
    ]
    if not places:
        raise RalsError(
            f"the model cannot see {item.target[:40]!r} in {text[:40]!r}; shorten or drop that text"
        )
    return Encoded(dict(encoding), places[0], places[-1] + 1)


def pad(tokenizer: Any, batch: Iterable[Encoded]) -> Any:
    return tokenizer.pad([encoded.inputs for encoded in batch], padding_side="right", return_tensors="pt")


@torch.no_grad()
def embed_targets(name: str, items: Iterable[Item]) -> NDArray[np.float32]:
    """For each item, the mean of the model's last layer over the target's pieces."""
    tokenizer, model = load_masked_lm(name)
    vectors = []
    for item in items:
        encoded = encode(tokenizer, item)
        states = model.base_model(**pad(tokenizer, [encoded])).last_hidden_state[0]
        vectors.append(states[encoded.start : encoded.end].mean(dim=0))
    return torch.stack(vectors).numpy()
