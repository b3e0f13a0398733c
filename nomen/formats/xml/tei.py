"""TEI. A TEI file is tagged in place, and any other document becomes a new one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import IO

from nomen.core.document import Document, Entity
from nomen.core.tags import TagSet
from nomen.formats.output import File, several_files
from nomen.formats.xml import new_tei
from nomen.formats.xml.markup import in_place
from nomen.formats.xml.markup.excerpt import Excerpt
from nomen.formats.xml.markup.placing import Place
from nomen.formats.xml.markup.tree import Node
from nomen.formats.xml.nomen_xml_output import attributes
from nomen.formats.xml.safe_xml import root_name
from nomen.formats.xml.tei_style import style_for
from nomen.storage.files import Input

_ROOTS = ("TEI", "TEI.2", "teiCorpus", "teiCorpus.2")


def recognises(head: str) -> bool:
    return root_name(head) in _ROOTS


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    return in_place.read(source, _texts, tags, is_tei=True)


def write(documents: Iterable[Document], out: IO[bytes], style: str = "") -> None:
    rest = iter(documents)
    first = list(islice(rest, 2))
    if first and _is_tei(first[0]):
        in_place.write(chain(first, rest), out, partial(_tagged, style), "tei")
    elif len(first) < 2:
        out.writelines(new_tei.file(first[0] if first else Document(""), style_for(None, style)))
    else:
        out.writelines(new_tei.corpus(map(_as_new, chain(first, rest)), style_for(None, style)))


def files(documents: Iterable[Document], style: str = "") -> Iterator[File]:
    return in_place.files(
        (d if _is_tei(d) else replace(d, original=None) for d in documents),
        partial(_tagged, style),
        lambda document: b"".join(new_tei.file(document, style_for(None, style))),
    )


def _is_tei(document: Document) -> bool:
    return isinstance(document.original, Excerpt) and document.original.file.is_tei


def _as_new(document: Document) -> Document:
    if _is_tei(document):
        raise several_files("tei")
    return document


def _texts(node: Node) -> list[Node]:
    """Each TEI element of a corpus is a document, so that names are not learned across them."""
    if any(child.name in ("text", "sourceDoc") for child in node.nodes()):
        return [node]
    return [text for child in node.nodes() if child.name in _ROOTS for text in _texts(child)]


def _tagged(asked: str, document: Document, excerpt: Excerpt) -> bytes:
    style = style_for(excerpt.file, asked)

    def tags(entity: Entity, places: list[Place]) -> list[tuple[str, str]]:
        ids = [f"{excerpt.source.unused_id}-{place.opens.offset}" for place in places]
        prefixes = list(map(excerpt.prefix_at, places))
        return [
            (f"<{prefix}seg>{opening}", f"{closing}</{prefix}seg>") if place.needs_segment else (opening, closing)
            for place, prefix, (opening, closing) in zip(
                places, prefixes, style.tags(entity, ids, prefixes), strict=False
            )
        ]

    return excerpt.tagged(document, tags, restyles=bool(asked), links=lambda name: attributes(style.links(name)))
