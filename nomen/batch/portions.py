"""Cuts inputs into portions that a worker can take with no sight of the files, and bundles the small ones."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, TypeVar

from nomen.batch.inputs import Found
from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.format import Format
from nomen.formats.tables.rows import Row
from nomen.storage.compression import COMPRESSIONS
from nomen.storage.encodings import UTF8
from nomen.storage.files import Input

T = TypeVar("T")

# About a tenth of a second's work.
BATCH_BYTES = 1 << 18
# What a file or a document costs however short it is, in bytes of text.
_LEAST_WEIGHT = 200
_USUAL_COMPRESSION = 4
_MOST_UNPACKED_BYTES = 16 * BATCH_BYTES
BY_LINES = ("lines", "json")
_ONE_JSON_VALUE = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:\[|\{[ \t]*[\r\n])")

Content = Input | list[Document] | NomenError


class Task(NamedTuple):
    """What is to become of one input."""

    number: int
    name: str
    writer: Format
    tags: TagSet
    # In a mirrored folder, its output's name without the suffix, and all that the output depends on.
    stem: str = ""
    key: str = ""
    # With --xsd, the way from its output to the schemas.
    schemas: str = ""
    # In a joint output, this goes before the ids that are file names.
    subfolder: str = ""


class Portion(NamedTuple):
    task: Task
    # A whole file, some of its lines, some of its documents, or why the rest cannot be read.
    content: Content
    reader: Format | None = None
    is_whole: bool = False
    # The share of the stored file that it stands for, in bytes.
    progress: int = 0

    @property
    def weight(self) -> int:
        if isinstance(self.content, Input):
            is_packed = self.content.is_compressed and self.content.name.lower().endswith(tuple(COMPRESSIONS))
            return _LEAST_WEIGHT + len(self.content.data or b"") * (_USUAL_COMPRESSION if is_packed else 1)
        return _LEAST_WEIGHT + (sum(map(_weight, self.content)) if isinstance(self.content, list) else 0)


def cut(found: Found, reader: Format, task: Task) -> Iterator[Portion]:
    """At least one portion, even of an empty file."""
    source, size, done = found.source, found.size, 0
    try:
        if reader.cut in BY_LINES:
            contents = _lines(source, reader, task.tags)
        # Only this machine can see a file's companions. A pipe has no size.
        elif reader.has_companions or (reader.cut == "documents" and not _is_small(source, size, reader)):
            contents = _documents(source, reader, task.tags)
        else:
            yield Portion(task, source.as_stored(), reader, is_whole=True, progress=size)
            return
        for content in contents:
            progress = max(source.position - done, 0)
            done += progress
            yield Portion(task, content, reader, progress=progress)
        yield Portion(task, [], progress=max(size - done, 0))
    except NomenError as fault:
        yield Portion(task, fault, progress=max(size - done, 0))


def bundled(items: Iterable[T], weight: Callable[[T], int]) -> Iterator[list[T]]:
    bundle, total = [], 0
    for item in items:
        bundle.append(item)
        total += weight(item)
        if total >= BATCH_BYTES:
            yield bundle
            bundle, total = [], 0
    if bundle:
        yield bundle


def _is_small(source: Input, size: int, reader: Format) -> bool:
    """A small compressed file may hold millions of documents."""
    if reader.is_binary or not 0 < size <= BATCH_BYTES:
        return False
    with source.open() as stream:
        return len(stream.read(_MOST_UNPACKED_BYTES)) < _MOST_UNPACKED_BYTES


def _lines(source: Input, reader: Format, tags: TagSet) -> Iterator[Content]:
    parts = source.parts(BATCH_BYTES)
    for part in parts:
        if part.first_line == 1 and reader.cut == "json" and _ONE_JSON_VALUE.match(part.data or b""):
            whole = source.joined(each.decoded().encode() for each in chain([part], parts))
            yield from _documents(replace(source, data=whole, is_compressed=False, encoding=UTF8), reader, tags)
            return
        yield part


def _documents(source: Input, reader: Format, tags: TagSet) -> Iterator[Content]:
    """Those before a fault come before it."""
    faults: list[NomenError] = []

    def sound() -> Iterator[Document]:
        try:
            yield from reader.read_to_tag(source, tags)
        except NomenError as fault:
            faults.append(fault)

    yield from bundled(sound(), _weight)
    yield from faults


def _weight(document: Document) -> int:
    return _LEAST_WEIGHT + len(document.text) + (document.original.weight if isinstance(document.original, Row) else 0)
