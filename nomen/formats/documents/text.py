"""Plain text: a file is a document. Written, it has no tags."""

from collections.abc import Iterable, Iterator
from typing import IO

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.formats.output import named, only
from nomen.storage.files import Input


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    yield Document(source.text(), source.plain_name)


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    out.write(encoded(only(documents, "text")))


def files(documents: Iterable[Document]) -> Iterator[tuple[str, bytes]]:
    return ((f"{stem}.txt", encoded(document)) for stem, document in named(documents))


def encoded(document: Document) -> bytes:
    # A reader takes a first U+FEFF for a byte order mark, so a text that begins with one needs another.
    return document.text.encode("utf-8-sig" if document.text.startswith("\ufeff") else "utf-8", "replace")
