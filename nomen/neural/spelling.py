"""Words as the encoder's word pieces."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_MAX_PIECES_OF_A_WORD = 12
_MAX_REMEMBERED_WORDS = 200_000

PieceIds = Sequence[int]
Numbers = NDArray[np.int64]


class Marks(NamedTuple):
    """The encoder's own pieces: those around a sentence, and the one that only says that a word starts."""

    before: PieceIds
    after: PieceIds
    word_start: int | None


class Spelling(ABC):
    def __init__(self, marks: Marks) -> None:
        self.marks = marks
        self._for_unspellable = self._spell(["?"])[0]
        self._known: dict[str, PieceIds] = {}

    def of(self, sentences: Sequence[Sequence[str]]) -> list[list[PieceIds]]:
        if len(self._known) > _MAX_REMEMBERED_WORDS:
            # Not cleared, since another thread may be reading it.
            self._known = {}
        known = self._known
        new = list({word for words in sentences for word in words if word not in known})
        for word, ids in zip(new, self._spell(new), strict=True):
            # Running text has no space before a comma, so the encoder has not met a word start there.
            if ids and ids[0] == self.marks.word_start and not word[:1].isalnum():
                del ids[0]
            del ids[_MAX_PIECES_OF_A_WORD - 1 : -1]
            known[word] = ids or self._for_unspellable
        return [[known[word] for word in words] for words in sentences]

    def framed(self, words: Sequence[PieceIds]) -> tuple[Numbers, Numbers, Numbers]:
        """The pieces between the encoder's marks, and the places of each word's first and last."""
        ids = np.fromiter(chain(self.marks.before, *words, self.marks.after), np.int64)
        sizes = np.fromiter(map(len, words), np.int64)
        after = len(self.marks.before) + sizes.cumsum()
        return ids, after - sizes, after - 1

    def _spell(self, words: Iterable[str]) -> list[list[int]]:
        # The tokenizers take no lone surrogates.
        return self._encode([" " + word.encode("utf-8", "replace").decode() for word in words])

    @abstractmethod
    def _encode(self, texts: list[str]) -> list[list[int]]: ...


def flattened(places: Iterable[Numbers], width: int) -> Numbers:
    """Each row's places, as places in the rows laid end to end."""
    return np.concatenate([row * width + own for row, own in enumerate(places)])
