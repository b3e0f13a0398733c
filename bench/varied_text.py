"""Text for timing: an even mix of the unlabelled Swedish collections, with nothing in it twice."""

import heapq
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.datasets import DATA
from nomen.corpora import read_corpus

RAW = DATA / "sv" / "raw"
# A novel is cut into documents of about this length, or one book would be a whole share of a small mix.
_PIECE_CHARACTERS = 12_000


def varied_texts(sizes: Sequence[int]) -> list[list[str]]:
    """A mix for each number of words, from the least up. Each collection gives as much as the others while it lasts."""
    paths = sorted(path for path in RAW.iterdir() if path.name.endswith(".jsonl.gz"))
    texts: dict[str, None] = {}
    mixes: list[list[str]] = []
    words = 0
    for _, text in heapq.merge(*map(_with_words_before, paths)):
        if text not in texts:
            texts[text] = None
            words += len(text.split())
        if words >= sizes[len(mixes)]:
            mixes.append(list(texts))
            if len(mixes) == len(sizes):
                break
    return mixes


def _with_words_before(path: Path) -> Iterator[tuple[int, str]]:
    pieces = [piece for document in read_corpus(path) for piece in _pieces(document.text)]
    random.Random(0).shuffle(pieces)
    words = 0
    for piece in pieces:
        yield words, piece
        words += len(piece.split())


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + _PIECE_CHARACTERS) + 1 or len(text)
        yield text[start:end]
        start = end
