"""Word pieces for torch, in padded batches."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from tokenizers import Tokenizer

from nomen.neural.spelling import Marks, PieceIds, Spelling, flattened

_WORD_START = "▁"


@dataclass
class Batch:
    ids: torch.Tensor
    mask: torch.Tensor
    # Each word's first and last piece, as places in the flattened rows.
    first: torch.Tensor
    last: torch.Tensor

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device, non_blocking=True) for tensor in vars(self).values()))


class Pieces(Spelling):
    def __init__(self, tokenizer: Tokenizer, padding: int, *, joins_signs: bool = True) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # A text that holds "[SEP]" means those five characters.
        tokenizer.encode_special_tokens = True
        self.tokenizer = tokenizer
        self._padding = padding
        probe = tokenizer.encode("a")
        before = probe.ids[: probe.special_tokens_mask.index(0)]
        after = probe.ids[len(probe.ids) - probe.special_tokens_mask[::-1].index(0) :]
        super().__init__(Marks(before, after, tokenizer.token_to_id(_WORD_START) if joins_signs else None))

    def batch(self, rows: Sequence[Sequence[PieceIds]], width: int = 0) -> Batch:
        """Pads the rows to `width` pieces or to the longest, not counting the encoder's own marks."""
        flat, firsts, lasts = zip(*map(self.framed, rows), strict=True)
        width = max(width + len(self.marks.before) + len(self.marks.after), *map(len, flat))
        ids = np.full((len(rows), width), self._padding)
        mask = np.arange(width) < np.array([len(row) for row in flat])[:, None]
        ids[mask] = np.concatenate(flat)
        return Batch(*map(torch.from_numpy, (ids, mask, flattened(firsts, width), flattened(lasts, width))))

    def _encode(self, texts: list[str]) -> list[list[int]]:
        return [encoding.ids for encoding in self.tokenizer.encode_batch_fast(texts, add_special_tokens=False)]
