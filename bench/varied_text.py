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


def is_rehearsed(number: int) -> bool:
    """Whether a collection's document is one that a tagger's warm state is made from. Those are never timed."""
    return number % 3 == 2


def varied_texts(sizes: Sequence[int]) -> list[list[str]]:
    return mixed(sorted(RAW.glob("*.jsonl.gz")), sizes)


def mixed(paths: Sequence[Path], sizes: Sequence[int]) -> list[list[str]]:
    """A mix for each number of words, from the least up. Each collection gives as much as the others while it lasts."""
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
    timed = (document for number, document in enumerate(read_corpus(path)) if not is_rehearsed(number))
    pieces = [piece for document in timed for piece in pieces_of(document.text)]
    random.Random(0).shuffle(pieces)
    words = 0
    for piece in pieces:
        yield words, piece
        words += len(piece.split())


def pieces_of(text: str, characters: int = _PIECE_CHARACTERS) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + characters) + 1 or len(text)
        yield text[start:end]
        start = end
