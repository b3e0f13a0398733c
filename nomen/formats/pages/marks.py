"""What ALTO and PAGE share in their names: how nomen signs its own, and what is written back."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import IO

from nomen.core.corrections import checksum_of
from nomen.core.document import Document, Entity, Span
from nomen.core.nesting import all_spans, nested
from nomen.core.places import Stretch
from nomen.core.tags import METHODS, ROLES, TagSet
from nomen.errors import NomenError
from nomen.formats.annotations import label_of, tag_of, values_fault
from nomen.formats.declarations import with_declared
from nomen.formats.output import File, named, several_files
from nomen.formats.pages.splicing import Markup
from nomen.storage.files import Input
from nomen.storage.limits import check_names

_SIGNATURE = re.compile(
    rf"([A-Z][A-Z\d_]*)(?:/([A-Z][A-Z\d_]*))?,({'|'.join(METHODS)})(?:,({'|'.join(ROLES)}))?(?:,label=(.+))?"
)


@dataclass
class Scan:
    """The `original` of such a document."""

    format_name: str
    data: bytes
    encoding: str
    # For each stretch of the layout, the numbers by which the format's writer finds it in the file.
    anchors: list[tuple[int, ...]]
    # The ids of the tags that nomen has set before, where the format has such.
    earlier: frozenset[str] = frozenset()
    checksum: str = ""
    # The spans that a person has tagged. Their markup stays as it is.
    kept: frozenset[Span] = frozenset()


def signature(entity: Entity) -> str:
    """Such as PRS/HUM,grammar."""
    parts = entity.tag, entity.method, entity.role, entity.label and f"label={entity.label}"
    return ",".join(filter(None, parts)) if entity.type else ""


def signed_type(signed: str) -> str:
    found = _SIGNATURE.fullmatch(signed)
    return found[1] if found else ""


class Names:
    """The names that a file has already."""

    def __init__(self, text: str, tags: TagSet, source: Input) -> None:
        self.text, self.tags, self._source = text, tags, source
        self._found: list[Entity] = []

    def add(self, span: Span, label: str, signed: str, id_: str) -> Entity:
        """`label` is what the file shows, if anything. Where it does not fit nomen's signature, a person has set it."""
        entity = Entity(*span, self.text[span[0] : span[1]], "", id=id_)
        if found := _SIGNATURE.fullmatch(signed):
            entity.type, entity.subtype, entity.method, entity.role, entity.label = found.groups("")
        if found and label in ("", label_of(entity)):
            if self.tags.fault(entity.tag) and entity.tag not in self.tags.subtypes:
                self.tags = with_declared(self.tags, entity.tag, self._source.name)
        else:
            *tag, own = tag_of(label, self.tags)
            is_sound = not values_fault(tag[0], tag[1], "manual", tag[2], self.tags)
            entity.type, entity.subtype, entity.role = tag if is_sound else ("", "", "")
            entity.method, entity.label = "manual", own if is_sound else label
        self._found.append(entity)
        check_names(len(self._found), self._source.name)
        return entity

    def document(self, layout: list[Stretch], scan: Scan) -> Document:
        entities = nested(self._found)
        document = Document(self.text, self._source.plain_name, "", entities, new_tags=self.tags.new, layout=layout)
        kept = frozenset((entity.start, entity.end) for entity in self._found if entity.method == "manual")
        document.original = replace(scan, checksum=checksum_of(document), kept=kept)
        return document


# Takes nomen's earlier tags out of the markup, and puts the given entities in.
Splice = Callable[[Markup, Document, Scan, list[Entity]], None]


def write(documents: Iterable[Document], out: IO[bytes], format_name: str, splice: Splice) -> None:
    for number, document in enumerate(documents):
        if number:
            raise several_files(format_name)
        out.write(_tagged(document, format_name, splice))


def files(documents: Iterable[Document], format_name: str, splice: Splice) -> Iterator[File]:
    return ((f"{stem}.xml", _tagged(document, format_name, splice)) for stem, document in named(documents))


def _tagged(document: Document, format_name: str, splice: Splice) -> bytes:
    scan = document.original
    if not (isinstance(scan, Scan) and scan.format_name == format_name):
        kind = format_name.upper()
        raise NomenError(f"{format_name} adds tags to a file in {kind}, and this is none; use --to xml", document.id)
    if checksum_of(document) == scan.checksum and not document.checksum:
        return scan.data
    markup = Markup(scan.data, scan.encoding, document.id)
    splice(markup, document, scan, [e for e in all_spans(document.entities) if (e.start, e.end) not in scan.kept])
    return markup.edited()
