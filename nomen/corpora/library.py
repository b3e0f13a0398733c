"""`nomen.read` and `nomen.write`: the command line's formats and its care for files, for a program."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from os import PathLike
from pathlib import Path

from nomen.core.document import Document, Origin
from nomen.core.tags import tag_set
from nomen.corpora.conversion import with_links
from nomen.corpora.folders import PassedOver, no_file_in, walk
from nomen.corpora.zipped import files_of
from nomen.errors import NomenError
from nomen.formats.choosing import asked, input_format, named_writer, output_format, styled
from nomen.formats.format import Format
from nomen.formats.linked import Linker
from nomen.formats.losses import with_losses_counted
from nomen.formats.output import save
from nomen.formats.overwriting import Replacement, spare_inputs
from nomen.formats.question import Question
from nomen.formats.table import FORMATS
from nomen.storage.files import STDIN, cannot_read, cannot_write, named_input, without_compression


def read(
    path: str | PathLike[str],
    format: str | None = None,
    *,
    encoding: str | None = None,
    text_column: str | int | None = None,
    new_tags: Iterable[str] = (),
) -> Iterator[Document]:
    """The documents of a file, a folder or a zip file, one at a time, with the tags that they have."""
    place, tags, named = Path(path), tag_set(new_tags), format and _format(format, is_read=True)
    try:
        is_folder = place != STDIN and place.stat() and place.is_dir()
    except OSError as error:
        raise cannot_read(error, str(place)) from None

    def documents() -> Iterator[Document]:
        passed_over, is_empty = PassedOver(), True
        for file in (file for file, _ in walk(place, passed_over=passed_over)) if is_folder else [place]:
            is_empty = False
            for source in files_of(named_input(file, encoding, text_column), format):
                reader = named or input_format(source)
                origin = Origin(os.path.realpath(source.name), reader.name)
                for document in reader.read(source, tags):
                    document.origin = origin
                    yield document
        if is_empty:
            raise no_file_in(place, passed_over)

    return documents()


def write(
    documents: Document | Iterable[Document],
    path: str | PathLike[str],
    format: str | None = None,
    *,
    force: bool = False,
    tei_style: str | None = None,
    xsd: bool = False,
    link: bool = False,
    types: Iterable[str] | str = (),
    group_by: str | None = None,
    within: str | None = None,
) -> None:
    """Writes in the format that the name asks for. The file appears whole or not at all.

    A file that may hold a person's work is replaced only with `force`, and one that the documents came from never.
    """
    output = Path(path)
    rest = map(_checked, [documents] if isinstance(documents, Document | str) else documents)
    first = list(islice(rest, 1))
    origin = first[0].origin if first else None
    if not format and without_compression(output).suffix.lower() == ".txt":
        format = "text"
    suited = output_format(output, FORMATS[origin.format if origin else "text"])
    writer = styled(named_writer(_format(format, is_read=False).name, output) if format else suited, tei_style)
    writer = asked(writer, Question.of(types, group_by, within, tag_set(first[0].new_tags if first else ())))
    if os.fspath(path).endswith(("/", os.sep)) and writer.file_each:
        try:
            output.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_write(error, output) from None
    is_tagging = bool(first and first[0].checksum)
    replacement = Replacement(output, writer, [Path(origin.file)] if origin else [], force=force, is_tagging=is_tagging)
    spared = with_links(_with_sources_spared(chain(first, rest), output), writer, Linker() if link else None)
    save(replacement.guarded(with_losses_counted(spared, writer, str(output))), writer, output, xsd=xsd)
    replacement.finish()


def _with_sources_spared(documents: Iterable[Document], output: Path) -> Iterator[Document]:
    checked = None
    for document in documents:
        if document.origin and document.origin != checked:
            checked = document.origin
            spare_inputs(FORMATS[checked.format].files_read(Path(checked.file)), output)
        yield document


def _checked(document: object) -> Document:
    if not isinstance(document, Document):
        raise NomenError(f"expected a nomen.Document, not the {type(document).__name__} {document!r:.40}")
    return document


def _format(name: str, *, is_read: bool) -> Format:
    known = [each.name for each in FORMATS.values() if (each.reads if is_read else each.writes)]
    if name not in known:
        raise NomenError(f"cannot {'read' if is_read else 'write'} {name!r}; the formats are {', '.join(known)}")
    return FORMATS[name]
