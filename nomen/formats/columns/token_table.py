"""What the formats with a row for each token share when read: sentences of rows, made into a document."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby

from nomen.core.document import Document, Entity, Span
from nomen.core.labels import labelled_entity
from nomen.core.tags import BUILT_IN, TagSet
from nomen.errors import NomenError
from nomen.formats.columns.iob import chunks
from nomen.storage.limits import check_names
from nomen.storage.packed import Packer, packed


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
    # It was cut for its length, and the file has no break before the next.
    runs_on: bool = False

    @property
    def weight(self) -> int:
        return len(self.tokens) * (2 + (len(self.rows[0]) if self.rows else 0)) + len(self.lines) + 8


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
    sentences: Sequence[Sentence]


def documents(sentences: Iterable[Sentence], layout: Layout, file_name: str) -> Iterator[Document]:
    """Until the file marks a document, each sentence is one."""
    number, is_marked, runs_on = 0, False, False

    def document_number(sentence: Sentence) -> int:
        nonlocal number, is_marked, runs_on
        number += sentence.opens is not None or not (is_marked or runs_on)
        is_marked, runs_on = is_marked or sentence.opens is not None, sentence.runs_on
        return number

    for own, group in groupby(sentences, document_number):
        yield assemble(group, layout, f"{file_name}:{own}")


def assemble(sentences: Iterable[Sentence], layout: Layout, default_id: str) -> Document:
    document, tags = Document("", default_id, new_tags=layout.tags.new), layout.tags
    kept: Packer[Sentence] = Packer()
    spans: Packer[list[Span]] = Packer()
    lines: list[str] = []
    offset, line_end = 0, ""
    for number, sentence in enumerate(sentences):
        kept.add(sentence, sentence.weight)
        if not number:
            document.id = (sentence.id if sentence.opens is None else sentence.opens) or default_id
            tags = layout.tags.including(sentence.new_tags)
        if not sentence.tokens:
            continue
        start = offset + len(line_end + sentence.before)
        line, tokens = _as_written(sentence, start) or _joined(sentence, start)
        for first, after, label in chunks(sentence.tags):
            entity = labelled_entity(line, tokens[first][0] - start, tokens[after - 1][1] - start, label, tags)
            entity.start, entity.end = entity.start + start, entity.end + start
            document.entities.append(entity)
        check_names(len(document.entities), document.id)
        lines.append(line_end + sentence.before + line + sentence.after)
        spans.add(tokens, 3 * len(tokens))
        offset, line_end = offset + len(lines[-1]), "" if sentence.after else " " if sentence.runs_on else "\n"
    document.text, document.sentences, document.new_tags = "".join(lines), spans.whole(), tags.new
    document.original = TokenTable(layout, kept.whole())
    return document


def tagged_entities(document: Document, tags: Iterable[Sequence[str]]) -> list[Entity]:
    """The entities that a tag for each token of each sentence stands for."""
    declared = document.tag_set
    return [
        labelled_entity(document.text, tokens[first][0], tokens[after - 1][1], label, declared)
        for tokens, sentence_tags in zip(document.sentences or (), tags, strict=True)
        for first, after, label in chunks(sentence_tags)
    ]


def token_column(document: Document, column: str | int) -> Sequence[list[str]]:
    """Each sentence's values in a column, which is given by its name or by its number from 1."""
    table = document.original
    if not isinstance(table, TokenTable):
        raise NomenError("this format has no columns", document.id)
    names = [name.casefold() for name in table.layout.columns]
    key = str(column).casefold()
    index = names.index(key) if key in names else int(key) - 1 if key.isdecimal() else -1
    if not 0 <= index < len(names):
        raise NomenError(f"no column {column!r}; the columns are {', '.join(table.layout.columns)}", document.id)
    values = ([row[index] if index < len(row) else "" for row in s.rows] for s in table.sentences if s.tokens)
    return packed(values, len)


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
