"""A CSV file with a row for each mention, which begins with the other columns of its document's row."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import IO

from nomen.core.document import Document
from nomen.formats import metadata
from nomen.formats.reports import mentions
from nomen.formats.tables.delimited_output import line_of
from nomen.formats.tables.gathering import gathered
from nomen.formats.tables.rows import unused


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    fields: dict[str, None] = {}

    def noted() -> Iterator[Document]:
        for document in documents:
            fields.update(dict.fromkeys(document.fields))
            yield replace(document, original=None)

    # The title, the author and the date are among the fields.
    kept = [number for number, name in enumerate(mentions.COLUMNS) if name not in metadata.FIELDS]
    # Most tables have an id of their own.
    own = ["referent_id" if name == "id" else name for name in map(mentions.COLUMNS.__getitem__, kept)]
    with gathered(noted()) as table:
        theirs = [unused(f"original_{name}", fields) if name in own else name for name in fields]
        out.write("\ufeff".encode() + line_of([*theirs, *own], ","))
        for document in table:
            cells = list(map(document.fields.get, fields))
            out.writelines(line_of([*cells, *(row[n] for n in kept)], ",") for row in mentions.rows_of(document))
