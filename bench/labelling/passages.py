"""Labelled passages as they are stored: places in the shared data, with no text."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path

from bench.datasets import DATA
from nomen.corpora import read_corpus

LABELS = Path(__file__).resolve().parents[1] / "labels"
# Start, end, tag, role and referent. Mentions of one thing in a passage share the referent's number.
Mention = tuple[int, int, str, str, int]


@dataclass
class Passage:
    """A whole document, or a stretch of a long one. Its mentions count from the passage's own start."""

    source: str
    document: int
    start: int
    end: int
    sha256: str
    genre: str
    split: str
    author: str = ""
    has_times: bool = False
    mentions: list[Mention] = field(default_factory=list)
    doubtful: list[tuple[int, int]] = field(default_factory=list)

    @property
    def id(self) -> str:
        return f"{self.source}#{self.document}:{self.start}"

    def text(self) -> str:
        text = source_texts(self.source)[self.document][self.start : self.end]
        if text_hash(text) != self.sha256:
            raise ValueError(f"{self.id} is not the text that was labelled")
        return text


@cache
def source_texts(source: str) -> list[str]:
    return [document.text for document in read_corpus(DATA / source)]


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def read_passages(path: Path) -> list[Passage]:
    return [Passage(**json.loads(line)) for line in path.read_text(encoding="utf-8").splitlines()]


def write_passages(path: Path, passages: Iterable[Passage]) -> None:
    lines = [json.dumps(asdict(passage), separators=(",", ":")) + "\n" for passage in passages]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(lines), encoding="utf-8")
