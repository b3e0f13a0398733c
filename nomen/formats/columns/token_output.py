"""What the writers of tokens share: a document as sentences of tokens, none of which an entity's edge cuts."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise, zip_longest
from operator import attrgetter, itemgetter
from typing import IO

from nomen.core.document import Document, Entity, Span
from nomen.formats.columns.iob import tags_of
from nomen.formats.columns.token_table import Sentence, TokenTable
from nomen.formats.segmenting import sentence_tokens
from nomen.storage.packed import packed
from nomen.text.sections import is_long, sections

# The tokeniser passes over these, though they are no spaces.
_PASSED_OVER = "\ufeff\u200b\u200d\ufe0f\x1e"
_VISIBLE = re.compile(r"\S+")
_tokens = attrgetter("tokens")


@dataclass(slots=True)
class Line:
    """A sentence to write."""

    spans: list[Span]
    tokens: list[str]
    # Each entity with its first token and the token after its last. Its own offsets may be those of a section.
    names: list[tuple[int, int, Entity]]

    def tags(self, encoding: str = "iob2") -> list[str]:
        found = ((first, after, _plain(entity.label or entity.type)) for first, after, entity in self.names)
        return tags_of(found, len(self.tokens), encoding)


def lines_of(document: Document) -> Sequence[Line]:
    return (
        packed(_in_sections(document), lambda line: 4 * len(line.spans) + 4) if is_long(document) else _lines(document)
    )


def _in_sections(document: Document) -> Iterator[Line]:
    offset = 0
    for section in sections(document):
        for line in _lines(section):
            line.spans = [(start + offset, end + offset) for start, end in line.spans]
            yield line
        offset += len(section.text)


def _lines(document: Document) -> list[Line]:
    text, sentences = document.text, document.sentences
    if sentences is None:
        sentences = sentence_tokens(document)
        # A word that was split at a line end, or letter-spaced, is one token with spaces in it.
        unspaced = "".join([text[start:end] for sentence in sentences for start, end in sentence])
        if any(map(text.__contains__, _PASSED_OVER)) or not _VISIBLE.fullmatch(unspaced or "."):
            sentences = _evened(text, sentences)
    spans = list(chain.from_iterable(sentences))
    openings = {sentence[0][0] for sentence in sentences if sentence}
    if document.sentences is None:
        # A sentence's end reads back as a space, so two with none between them are written as one.
        openings -= {sentence[-1][1] for sentence in sentences if sentence}
    edges = [edge for entity in document.entities for edge in (entity.start, entity.end)]
    spans = _cut(spans, edges)
    starts = list(map(itemgetter(0), spans))
    tokens = [text[start:end] for start, end in spans]
    names = [(bisect_left(starts, e.start), bisect_left(starts, e.end), e) for e in document.entities]
    inside = {index for first, after, _ in names for index in range(first + 1, after)}
    # Sentences that a name runs across are joined.
    breaks = sorted({bisect_left(starts, opening) for opening in openings} - inside)
    lines = [Line(spans[a:b], tokens[a:b], []) for a, b in pairwise([*breaks, len(spans)])]
    for first, after, entity in names:
        if first < after:
            index = bisect_right(breaks, first) - 1
            lines[index].names.append((first - breaks[index], after - breaks[index], entity))
    return lines


def as_read(document: Document, lines: Sequence[Line], format_: str = "") -> Iterator[Sentence] | None:
    """The sentences as the document's file had them, if they still have those tokens, and the file that format."""
    table = document.original
    if not (lines and isinstance(table, TokenTable)) or format_ not in ("", table.layout.format):
        return None
    pairs = zip_longest(filter(_tokens, table.sentences), lines)
    is_same = all(sentence and line and sentence.tokens == line.tokens for sentence, line in pairs)
    return filter(_tokens, table.sentences) if is_same else None


def with_gaps(text: str, lines: Iterable[Line]) -> Iterator[tuple[Line, list[str]]]:
    """Each line with the space that follows each of its tokens."""
    for line, following in pairwise(chain(lines, [Line([(len(text), 0)], [], [])])):
        yield line, [text[a[1] : b[0]] for a, b in pairwise([*line.spans, following.spans[0]])]


def on_one_line(text: str) -> str:
    return text if text.isprintable() else re.sub(r"[\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]", " ", text)


def put(text: str, out: IO[bytes]) -> None:
    """A lone surrogate, which UTF-8 cannot hold, becomes a question mark."""
    out.write(text.encode("utf-8", "replace"))


def _cut(spans: list[Span], edges: list[int]) -> list[Span]:
    cut: list[Span] = []
    done = 0
    for edge in edges:
        later = bisect_left(spans, (edge,), done)
        cut += spans[done:later]
        done = later
        if cut and cut[-1][0] < edge < cut[-1][1]:
            start, end = cut.pop()
            cut += (start, edge), (edge, end)
    return cut + spans[done:]


def _evened(text: str, sentences: Sequence[list[Span]]) -> list[list[Span]]:
    """Tokens that hold every visible character, and no space."""
    starts = [start for sentence in sentences for start, _ in sentence][1:]
    limits = pairwise([0, *starts, len(text)])
    return [
        [part.span() for _ in sentence for part in _VISIBLE.finditer(text, *next(limits))]
        for sentence in sentences or [[(0, 0)]]
    ]


@lru_cache(maxsize=1024)
def _plain(label: str) -> str:
    return re.sub(r"[\s|]", "_", label)
