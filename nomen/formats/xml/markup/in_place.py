"""Reads an XML file as documents, and gives the file back with their entities tagged."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import IO

from nomen.core.corrections import checksum_of
from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.formats import declarations
from nomen.formats.output import File, named, several_files
from nomen.formats.xml.markup import tei_header
from nomen.formats.xml.markup.declared_language import language_of
from nomen.formats.xml.markup.excerpt import About, Excerpt
from nomen.formats.xml.markup.flow import Flow
from nomen.formats.xml.markup.names import Names
from nomen.formats.xml.markup.source import Source
from nomen.formats.xml.markup.tree import Node, Tree
from nomen.storage.files import Input
from nomen.storage.limits import ALL_TEXT, check_names

Tagged = Callable[[Document, Excerpt], bytes]
# The bytes of a document that has no XML of its own to go back into.
Fresh = Callable[[Document], bytes]

_HEAD_CHARACTERS = 1 << 16


def read(file: Input, units: Callable[[Node], list[Node]], tags: TagSet, *, is_tei: bool) -> Iterator[Document]:
    """All are read before the first is given, since the names of the whole file tell its style."""
    tree = Tree(file)
    root = tree.node(0, None)
    tops = units(root) or [root]
    ALL_TEXT.check(len(tree.source) + len(tops) * ALL_TEXT.mark_bytes, "it", file.name)
    tags = declarations.with_declared(tags, " ".join(tree.declarations.values()), file.name)
    about = About(file.plain_name, tree.encoding, is_tei, tree.source[:_HEAD_CHARACTERS], Counter())
    offset, name_count, documents = 0, 0, []
    for number, top in enumerate(tops, 1):
        end = len(tree.source) if number == len(tops) else top.end
        names = Names(tags, about.usage, is_tei=is_tei)
        flow = Flow(top, names, is_tei=is_tei)
        flow.source_map.removed += (span for span in tree.declarations if offset <= span[0] < end)
        id_ = top.get("xml:id") or (is_tei and top.get("n"))
        document = Document(
            flow.text,
            id_ or (file.plain_name if len(tops) == 1 else f"{file.plain_name}:{number}"),
            language_of(top),
            names.entities(flow.text),
            fields=tei_header.fields_of(top) if is_tei else {},
            new_tags=tags.new,
            layout=flow.layout,
        )
        # New TEI has the document's id for want of a title.
        if document.fields.get("title") == top.get("n"):
            del document.fields["title"]
        # TEI has no place for a method or a checksum. A name just as nomen writes it shows that nomen has been here.
        document.corrected = is_tei and any(
            e.subtype and flow.source_map.kept.get((e.start, e.end)) for e in document.entities
        )
        as_read = checksum_of(document), tags.new
        document.original = Excerpt(about, Source(tree.source, offset, end), flow.source_map, top.start, as_read)
        documents.append(document)
        check_names(name_count := name_count + len(document.entities), file.name)
        offset = end
    return iter(documents)


def write(documents: Iterable[Document], out: IO[bytes], tagged: Tagged, format_name: str) -> None:
    for number, document in enumerate(documents):
        if not isinstance(document.original, Excerpt) or (number and _opens_a_file(document)):
            raise several_files(format_name)
        out.write(tagged(document, document.original))


def files(documents: Iterable[Document], tagged: Tagged, fresh: Fresh) -> Iterator[File]:
    opened = 0

    def file_number(document: Document) -> int:
        nonlocal opened
        opened += _opens_a_file(document)
        return opened

    def whole_files() -> Iterator[Document]:
        for _, group in groupby(documents, file_number):
            first, *rest = group
            if isinstance(first.original, Excerpt):
                parts = (tagged(d, d.original) for d in (first, *rest) if isinstance(d.original, Excerpt))
                yield replace(first, id=first.original.file.name, original=b"".join(parts))
            else:
                yield replace(first, original=fresh(first))

    for stem, whole in named(whole_files()):
        assert isinstance(whole.original, bytes)
        yield f"{stem}.xml", whole.original


def _opens_a_file(document: Document) -> bool:
    return not isinstance(document.original, Excerpt) or document.original.source.start == 0
