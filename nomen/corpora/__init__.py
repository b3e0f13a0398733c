"""Annotated corpora in any format that nomen reads."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path

from nomen.core.corrections import UNSENT
from nomen.core.document import Document
from nomen.core.tags import tag_set
from nomen.corpora.folders import walk
from nomen.corpora.zipped import files_of
from nomen.formats.choosing import input_format
from nomen.formats.columns.token_table import tagged_entities, token_column
from nomen.formats.states import gold_only
from nomen.formats.table import FORMATS
from nomen.storage.files import named_input

__all__ = ["corpus_files", "read_corpus", "token_column", "with_entities_from"]


def read_corpus(
    path: str | PathLike[str],
    format_: str | None = None,
    *,
    encoding: str | None = None,
    new_tags: Iterable[str] = (),
    unchecked: bool = False,
) -> Iterator[Document]:
    """Stream the documents of a file, a folder or `-`, which is standard input. Name and content tell the format.

    An export's tasks that no annotator has submitted are left out, unless `unchecked` asks for them.
    """
    tags = tag_set(new_tags)
    for source in (
        each for file in corpus_files(Path(path)) for each in files_of(named_input(file, encoding), format_)
    ):
        reader = FORMATS[format_] if format_ else input_format(source, annotated=True, default="conll")
        documents = reader.read(source, tags)
        yield from documents if unchecked else gold_only(documents, source.name, but=UNSENT)


def corpus_files(path: Path) -> list[Path]:
    """A folder's files in the order of their names, less hidden ones, notes, tools' settings and brat's texts."""
    return [file for file, _ in walk(path)] if path.is_dir() else [path]


def with_entities_from(document: Document, column: str | int) -> Document:
    """The document with the entities of another column of tags, such as a second annotator's."""
    return replace(document, entities=tagged_entities(document, token_column(document, column)))
