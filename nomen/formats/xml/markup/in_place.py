"""Reads an XML file as documents, and gives the file back with their entities tagged."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, groupby
from typing import IO

from nomen.core.document import Document, Entity
from nomen.core.tags import TagSet
from nomen.formats import declarations
from nomen.formats.output import File, named, several_files
from nomen.formats.xml.declared_language import language_of
from nomen.formats.xml.markup.flow import Flow, SourceMap
from nomen.formats.xml.markup.placing import Edge, Place, places
from nomen.formats.xml.markup.tree import Node, Tree
from nomen.formats.xml.safe_xml import XML
from nomen.storage.files import Input

# The start tag and the end tag for each of an entity's places.
Tags = Callable[[Entity, list[Place], "Excerpt"], list[tuple[str, str]]]
# The bytes of a document that has no XML of its own to go back into.
Fresh = Callable[[Document], bytes]


@dataclass
class Excerpt:
    """The `original` of such a document: its share of the file, which begins at `offset`."""

    file_name: str
    encoding: str
    offset: int
    source: str
    source_map: SourceMap
    is_tei: bool
    # Where its top element begins. The declaration of new tags goes there.
    top: int

    @cached_property
    def unused_id(self) -> str:
        """A beginning for new ids that those from an earlier run do not have."""
        return next(f"nomen{run}" for run in count(1) if f"nomen{run}-" not in self.source)


def read(file: Input, units: Callable[[Node], list[Node]], tags: TagSet, *, is_tei: bool) -> Iterator[Document]:
    tree = Tree(file)
    tops = units(tree.root) or [tree.root]
    tags = declarations.with_declared(tags, " ".join(tree.declarations.values()), file.name)
    offset = 0
    for number, top in enumerate(tops, 1):
        end = len(tree.source) if number == len(tops) else top.end
        flow = Flow(tree, top, tags, is_tei=is_tei)
        flow.source_map.removed += (span for span in tree.declarations if offset <= span[0] < end)
        id_ = top.element.get(f"{XML}id") or (is_tei and top.element.get("n"))
        yield Document(
            flow.text,
            id_ or (file.plain_name if len(tops) == 1 else f"{file.plain_name}:{number}"),
            language_of(top.element),
            flow.entities(),
            original=Excerpt(
                file.plain_name, tree.encoding, offset, tree.source[offset:end], flow.source_map, is_tei, top.start
            ),
            new_tags=tags.new,
        )
        offset = end


def write(documents: Iterable[Document], out: IO[bytes], tags: Tags, format_name: str) -> None:
    for number, document in enumerate(documents):
        if not isinstance(document.original, Excerpt) or (number and _opens_a_file(document)):
            raise several_files(format_name)
        out.write(_tagged(document, document.original, tags))


def files(documents: Iterable[Document], tags: Tags, fresh: Fresh) -> Iterator[File]:
    opened = 0

    def file_number(document: Document) -> int:
        nonlocal opened
        opened += _opens_a_file(document)
        return opened

    def whole_files() -> Iterator[Document]:
        for _, group in groupby(documents, file_number):
            first, *rest = group
            if isinstance(first.original, Excerpt):
                parts = (_tagged(d, d.original, tags) for d in (first, *rest) if isinstance(d.original, Excerpt))
                yield replace(first, id=first.original.file_name, original=b"".join(parts))
            else:
                yield replace(first, original=fresh(first))

    for stem, whole in named(whole_files()):
        assert isinstance(whole.original, bytes)
        yield f"{stem}.xml", whole.original


def _opens_a_file(document: Document) -> bool:
    return not isinstance(document.original, Excerpt) or document.original.offset == 0


def _tagged(document: Document, excerpt: Excerpt, tags: Tags) -> bytes:
    # At one offset an end tag goes before a start tag, and both go before what is removed.
    edits = [(start, 2, end, "") for start, end in excerpt.source_map.removed]
    edits.append((excerpt.top, 1, excerpt.top, declarations.instruction(document)))
    for entity in document.entities:
        if found := places(excerpt.source_map, entity.start, entity.end):
            for place, (opening, closing) in zip(found, tags(entity, found, excerpt), strict=True):
                edits += _insertion(place.opens, 1, opening), _insertion(place.closes, 0, closing)
    fragments: list[str] = []
    done = 0
    for start, _, end, tag in sorted(edits):
        fragments += excerpt.source[done : start - excerpt.offset], tag
        done = end - excerpt.offset
    return "".join([*fragments, excerpt.source[done:]]).encode(excerpt.encoding, "xmlcharrefreplace")


def _insertion(edge: Edge, order: int, tag: str) -> tuple[int, int, int, str]:
    return edge.offset, order, edge.offset, f"]]>{tag}<![CDATA[" if edge.is_in_cdata else tag
