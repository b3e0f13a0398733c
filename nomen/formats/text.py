"""Plain text: a file is a document."""

from collections.abc import Iterator

from nomen.document import Document
from nomen.files import Input


def read(source: Input) -> Iterator[Document]:
    yield Document(source.text(), source.plain_name)
