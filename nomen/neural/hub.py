"""Models in the format of transformers, by hub name or folder."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
import transformers

from nomen.errors import NomenError
from nomen.neural.folder import first_line
from nomen.neural.network import Network
from nomen.neural.pieces import Batch, Pieces
from nomen.neural.storage import without_pooler
from nomen.neural.tasks import NAMES, Task

_PREFIXED = re.compile(r"(?:([BIESLU])[-_])?(.*)", re.DOTALL)
_NEVER = -30.0
# Labels with no prefix, and those of IOB1, begin a name with the tag that continues one.
_FOR_BEGINNING_INSIDE = -0.5


class ForeignNetwork(Network):
    """A token classifier that was trained elsewhere, with its labels rearranged as a task of names."""

    def __init__(self, model: Any, pieces: Pieces) -> None:
        super().__init__(model, pieces)
        given = [_prefix_and_label(model.config.id2label[number]) for number in range(model.config.num_labels)]
        task = Task(NAMES.name, "names", tuple(dict.fromkeys(label for _, label in given if label)))
        self.tasks[task.name] = task
        # What each of the model's outputs, a row, counts for in each class.
        offsets = torch.full((len(given), len(task.classes)), _NEVER)
        for row, (prefix, label) in enumerate(given):
            begins = task.numbers[f"B-{label}"] if label else 0
            if label and prefix not in ("B", "S", "U"):
                offsets[row, begins : begins + 2] = torch.tensor([_FOR_BEGINNING_INSIDE, 0])
            else:
                offsets[row, begins] = 0
        self.offsets = torch.nn.Buffer(offsets)

    def forward(self, batch: Batch, tasks: Iterable[str]) -> dict[str, torch.Tensor]:
        logits = self.encoder(input_ids=batch.ids, attention_mask=batch.mask.long()).logits.flatten(0, 1)[batch.first]
        return {NAMES.name: (logits[:, :, None] + self.offsets).amax(1).log_softmax(-1)}


def load_classifier(name: str) -> Network:
    model, tokenizer, missing = _download(transformers.AutoModelForTokenClassification, name)
    if missing:
        raise NomenError(f"not a token-classification model; train one from it with: nomen train --model {name}", name)
    return ForeignNetwork(model, Pieces(tokenizer, model.config.pad_token_id or 0, joins_signs=False)).eval()


def load_encoder(name: str) -> Network:
    model, tokenizer, _ = _download(transformers.AutoModel, name)
    return Network(without_pooler(model), Pieces(tokenizer, model.config.pad_token_id or 0)).eval()


def _download(kind: Any, name: str) -> tuple[Any, Any, Iterable[str]]:
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        model, report = kind.from_pretrained(
            name, dtype=torch.float32, output_loading_info=True, trust_remote_code=False
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False).backend_tokenizer
    except Exception as error:  # The hub's client, the tokenizer and the weights each have errors of their own.
        if Path(name).is_dir():
            raise NomenError(f"cannot load the model: {first_line(error)}", name) from None
        advice = "check the name and the connection, or download it and give its folder"
        raise NomenError(f"no such folder, and no such model could be loaded from the hub; {advice}", name) from None
    return model, tokenizer, report["missing_keys"]


def _prefix_and_label(tag: str) -> tuple[str, str]:
    match = _PREFIXED.fullmatch(tag)
    assert match
    return match[1] or "", "" if tag in ("O", "0") else match[2]
