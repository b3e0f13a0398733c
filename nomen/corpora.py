"""Annotated corpora in any format that nomen reads."""

from collections.abc import Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path

from nomen.document import Document
from nomen.files import Input
from nomen.formats import FORMATS, input_format
from nomen.formats.token_table import tagged_entities, token_column

__all__ = ["read_corpus", "token_column", "with_entities_from"]


def read_corpus(path: str | PathLike[str], format_: str | None = None) -> Iterator[Document]:
    """Stream a file's documents. Its name and content tell the format, and `-` is standard input."""
    source = Input(None if str(path) == "-" else Path(path))
    return (FORMATS[format_] if format_ else input_format(source, annotated=True, default="conll")).read(source)


def with_entities_from(document: Document, column: str | int) -> Document:
    """The document with the entities of another column of tags, such as a second annotator's."""
    return replace(document, entities=tagged_entities(document, token_column(document, column)))
