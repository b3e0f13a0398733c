"""Draws passages by a plan, splits them, and deals them into sheets of about 10,000 words."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from bench.datasets import DATA
from bench.labelling.passages import Passage, text_hash
from nomen.corpora import read_corpus

SHARES = {"train": 0.70, "dev": 0.15, "test": 0.15}
HELD_OUT = ("dev", "test")
# Further text to learn from, beside the three splits.
MORE = "more"
SHEET_WORDS = 10_000
PASSAGE_WORDS = 5_000
FEWEST_WORDS = 40


def sheets(plan: dict[str, Any], drawn_before: Sequence[Passage] = ()) -> list[list[Passage]]:
    """Every fourth sheet is to have its times and measures labelled too. A second draw is of the plan's `more`."""
    chance = random.Random(plan["seed"])
    parts = plan["more" if drawn_before else "genres"].items()
    passages = [passage for genre, part in parts for passage in _draw(genre, part, chance, drawn_before)]
    chance.shuffle(passages)
    dealt: list[list[Passage]] = [[]]
    for passage in passages:
        if sum(map(_words, dealt[-1])) + _words(passage) / 2 > SHEET_WORDS:
            dealt.append([])
        passage.has_times = len(dealt) % 4 == 0
        dealt[-1].append(passage)
    return dealt


def _draw(genre: str, part: dict[str, Any], chance: random.Random, before: Sequence[Passage]) -> Iterator[Passage]:
    """Each passage goes to the split that is furthest below its share, and an author to one split only."""
    taken = {(passage.source, passage.document) for passage in before}
    candidates = [
        (source, number, document)
        for source in part["sources"]
        for number, document in enumerate(read_corpus(DATA / source))
        if re.search(part.get("ids", ""), document.id)
        and _length(document.text) >= FEWEST_WORDS
        and (source, number) not in taken
    ]
    chance.shuffle(candidates)
    shares = {MORE: 1.0} if before else SHARES
    drawn: Counter[str] = Counter()
    authors = held_out_authors(before)
    for source, number, document in candidates:
        author = author_of(document.id, part)
        start, end = _stretch(document.text, part.get("passage", PASSAGE_WORDS), chance)
        if drawn.total() >= part["words"] or author in authors:
            continue
        if author and not before:
            authors.add(author)
        split = min(shares, key=lambda name: (drawn[name] + _length(document.text[start:end]) / 2) / shares[name])
        passage = Passage(source, number, start, end, text_hash(document.text[start:end]), genre, split, author)
        drawn[split] += _words(passage)
        yield passage


def held_out_authors(passages: Sequence[Passage]) -> set[str]:
    return {passage.author for passage in passages if passage.author and passage.split in HELD_OUT}


def author_of(document_id: str, part: dict[str, Any]) -> str:
    found = re.search(part["author"], document_id) if "author" in part else None
    return found.group(1) if found else ""


def _stretch(text: str, words: int, chance: random.Random) -> tuple[int, int]:
    """The whole text, or so many words of it, from one line's start to another's."""
    if _length(text) <= 1.2 * words:
        return 0, len(text)
    size = len(text) * words // _length(text)
    somewhere = chance.randrange(len(text) - size)
    breaks = [0, *(found.end() for found in re.finditer("\n\n" if "\n\n" in text else r"\n|\. ", text)), len(text)]
    start = max(place for place in breaks if place <= somewhere)
    return start, min(place for place in breaks if place >= start + size)


def _length(text: str) -> int:
    return len(text.split())


def _words(passage: Passage) -> int:
    return _length(passage.text())
