"""Words as the encoder's word pieces, in windows that fit it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import torch
from tokenizers import Tokenizer

_MAX_PIECES_OF_A_WORD = 12
_MAX_REMEMBERED_WORDS = 200_000
_WORD_START = "▁"

PieceIds = Sequence[int]


@dataclass(frozen=True)
class Window:
    """A stretch of a sentence's words. Those from `keep_from` to `keep_to` are answered from this window."""

    start: int
    end: int
    keep_from: int
    keep_to: int


@dataclass
class Batch:
    ids: torch.Tensor
    mask: torch.Tensor
    # Each word's first and last piece, as places in the flattened rows.
    first: torch.Tensor
    last: torch.Tensor

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device, non_blocking=True) for tensor in vars(self).values()))


class Pieces:
    def __init__(self, tokenizer: Tokenizer, padding: int, *, joins_signs: bool = True) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # A text that holds "[SEP]" means those five characters.
        tokenizer.encode_special_tokens = True
        self.tokenizer = tokenizer
        self._padding = padding
        # Running text has no space before a comma, so the encoder has not met a word start there.
        self._word_start = tokenizer.token_to_id(_WORD_START) if joins_signs else None
        probe = tokenizer.encode("a")
        self._before = probe.ids[: probe.special_tokens_mask.index(0)]
        self._after = probe.ids[len(probe.ids) - probe.special_tokens_mask[::-1].index(0) :]
        self._for_unspellable = self._spell(["?"])[0]
        self._known: dict[str, PieceIds] = {}

    def of(self, sentences: Sequence[Sequence[str]]) -> list[list[PieceIds]]:
        if len(self._known) > _MAX_REMEMBERED_WORDS:
            self._known.clear()
        known = self._known
        new = list({word for words in sentences for word in words if word not in known})
        for word, ids in zip(new, self._spell(new), strict=True):
            if len(ids) > 1 and ids[0] == self._word_start and not word[0].isalnum():
                del ids[0]
            del ids[_MAX_PIECES_OF_A_WORD - 1 : -1]
            known[word] = ids or self._for_unspellable
        return [[known[word] for word in words] for words in sentences]

    def batch(self, rows: Sequence[Sequence[PieceIds]], width: int = 0) -> Batch:
        """Pads the rows to `width` pieces or to the longest, not counting the encoder's own marks."""
        flat = [[*self._before, *chain.from_iterable(row), *self._after] for row in rows]
        width = max(width + len(self._before) + len(self._after), *map(len, flat))
        ids = np.full((len(rows), width), self._padding)
        mask = np.arange(width) < np.array([len(row) for row in flat])[:, None]
        ids[mask] = list(chain.from_iterable(flat))
        sizes = [np.array([len(word) for word in row]) for row in rows]
        after = np.concatenate([row * width + len(self._before) + own.cumsum() for row, own in enumerate(sizes)])
        return Batch(*map(torch.from_numpy, (ids, mask, after - np.concatenate(sizes), after - 1)))

    def _spell(self, words: Iterable[str]) -> list[list[int]]:
        # The tokenizer takes no lone surrogates.
        texts = [" " + word.encode("utf-8", "replace").decode() for word in words]
        return [encoding.ids for encoding in self.tokenizer.encode_batch_fast(texts, add_special_tokens=False)]


def windows(words: Sequence[PieceIds], size: int) -> Iterator[Window]:
    """Overlapping windows of at most `size` pieces. Each word is kept from one, which has context around it."""
    start = kept = 0
    while kept < len(words):
        end, used = start, 0
        while end < len(words) and (end <= kept or used + len(words[end]) <= size):
            used += len(words[end])
            end += 1
        margin = (end - kept) // 6
        keep_to = end if end == len(words) else end - margin
        yield Window(start, end, kept, keep_to)
        start, kept = keep_to - margin, keep_to
