"""What the formats with a row for each token share when read: sentences of rows, made into a document."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from nomen.core.document import Document, Entity, Span
from nomen.core.labels import labelled_entity
from nomen.core.tags import BUILT_IN, TagSet
from nomen.errors import NomenError
from nomen.formats.columns.iob import chunks


@dataclass(slots=True)
class Sentence:
    tokens: list[str]
    tags: list[str]
    # Every column of each token.
    rows: Sequence[Sequence[str]]
    # What follows each token, where the file says.
    gaps: list[str] | None = None
    # The space before and after the sentence, where the file says. Otherwise a sentence is a line.
    before: str = ""
    after: str = ""
    # The sentence as it was written, where the file has that.
    text: str = ""
    id: str = ""
    # The id of the document that opens here, which may be empty.
    opens: str | None = None
    # The file's lines, comments too, and which of them belong to each token.
    lines: list[str] = field(default_factory=list)
    token_lines: Sequence[Sequence[int]] = ()
    # The tags of a user's own that the file declares here.
    new_tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Layout:
    format: str
    columns: tuple[str, ...]
    # The column that the entities were read from.
    tag_column: int | None = None
    tags: TagSet = BUILT_IN


@dataclass
class TokenTable:
    """The `original` of a document that came as tokens."""

    layout: Layout
    sentences: list[Sentence]


def documents(sentences: Iterable[Sentence], layout: Layout, file_name: str) -> Iterator[Document]:
    """Until the file marks a document, each sentence is one."""
    held: list[Sentence] = []
    number = 0
    for sentence in sentences:
        if held and (sentence.opens is not None or held[0].opens is None):
            number += 1
            yield assemble(held, layout, f"{file_name}:{number}")
            held = []
        held.append(sentence)
    if held:
        yield assemble(held, layout, f"{file_name}:{number + 1}")


def assemble(sentences: list[Sentence], layout: Layout, default_id: str) -> Document:
    filled = [sentence for sentence in sentences if sentence.tokens]
    lines, spans, offset = [], [], 0
    for sentence in filled:
        start = offset + len(sentence.before)
        line, tokens = _as_written(sentence, start) or _joined(sentence, start)
        lines.append(sentence.before + line + (sentence.after or ("" if sentence is filled[-1] else "\n")))
        spans.append(tokens)
        offset += len(lines[-1])
    first = sentences[0] if sentences else None
    id_ = first and (first.id if first.opens is None else first.opens)
    document = Document("".join(lines), id_ or default_id, sentences=spans, original=TokenTable(layout, sentences))
    document.new_tags = layout.tags.including(first.new_tags if first else ()).new
    document.entities = tagged_entities(document, [sentence.tags for sentence in filled])
    return document


def tagged_entities(document: Document, tags: Iterable[Sequence[str]]) -> list[Entity]:
    """The entities that a tag for each token of each sentence stands for."""
    declared = document.tag_set
    return [
        labelled_entity(document.text, tokens[first][0], tokens[after - 1][1], label, declared)
        for tokens, sentence_tags in zip(document.sentences or (), tags, strict=True)
        for first, after, label in chunks(sentence_tags)
    ]


def token_column(document: Document, column: str | int) -> list[list[str]]:
    """Each sentence's values in a column, which is given by its name or by its number from 1."""
    table = document.original
    if not isinstance(table, TokenTable):
        raise NomenError("this format has no columns", document.id)
    names = [name.casefold() for name in table.layout.columns]
    key = str(column).casefold()
    index = names.index(key) if key in names else int(key) - 1 if key.isdecimal() else -1
    if not 0 <= index < len(names):
        raise NomenError(f"no column {column!r}; the columns are {', '.join(table.layout.columns)}", document.id)
    return [[row[index] if index < len(row) else "" for row in s.rows] for s in table.sentences if s.tokens]


def _as_written(sentence: Sentence, offset: int) -> tuple[str, list[Span]] | None:
    """The tokens' places in the sentence's own text, if it is those tokens and nothing but space."""
    text, spans, end = sentence.text.strip(), [], 0
    for token in sentence.tokens:
        start = text.find(token, end)
        if start < 0 or text[end:start].strip():
            return None
        end = start + len(token)
        spans.append((offset + start, offset + end))
    return (text, spans) if end == len(text) else None


def _joined(sentence: Sentence, offset: int) -> tuple[str, list[Span]]:
    parts = [" "] * (2 * len(sentence.tokens))
    parts[::2] = sentence.tokens
    if sentence.gaps:
        parts[1::2] = sentence.gaps
    edges = accumulate(map(len, parts), initial=offset)
    return "".join(parts[:-1]), list(zip(edges, edges, strict=False))
