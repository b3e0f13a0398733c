"""TEI. A TEI file is tagged in place, and any other document becomes a new one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import IO

from nomen.core.document import Document, Entity
from nomen.core.tags import TagSet
from nomen.formats import declarations
from nomen.formats.output import File, several_files
from nomen.formats.xml.markup import in_place
from nomen.formats.xml.markup.elements import TEI_NAMES
from nomen.formats.xml.markup.placing import Place
from nomen.formats.xml.markup.tree import Node
from nomen.formats.xml.nomen_xml_output import attribute, escaped
from nomen.formats.xml.safe_xml import root_name
from nomen.storage.files import Input

_ROOTS = ("TEI", "TEI.2", "teiCorpus", "teiCorpus.2")
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_NAMESPACE = ' xmlns="http://www.tei-c.org/ns/1.0"'
_HEADER = (
    "<teiHeader><fileDesc><titleStmt><title>{}</title></titleStmt>"
    "<publicationStmt><p>Unpublished.</p></publicationStmt>"
    "<sourceDesc><p>Text with names tagged by nomen.</p></sourceDesc></fileDesc></teiHeader>\n"
)
_BLANK_LINES = re.compile(r"(?:(?:&#13;)?\n){2,}")


def recognises(head: str) -> bool:
    return root_name(head) in _ROOTS


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    return in_place.read(source, _texts, tags, is_tei=True)


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    rest = iter(documents)
    first = list(islice(rest, 2))
    if first and _is_tei(first[0]):
        in_place.write(chain(first, rest), out, _tags, "tei")
    elif len(first) < 2:
        out.write(_new_file(first[0] if first else Document("")))
    else:
        out.write(f"{_DECLARATION}<teiCorpus{_NAMESPACE}>\n{_HEADER.format('Corpus')}".encode())
        for document in chain(first, rest):
            if _is_tei(document):
                raise several_files("tei")
            out.write(_new_element(document, "").encode())
        out.write(b"</teiCorpus>\n")


def files(documents: Iterable[Document]) -> Iterator[File]:
    return in_place.files((d if _is_tei(d) else replace(d, original=None) for d in documents), _tags, _new_file)


def _is_tei(document: Document) -> bool:
    return isinstance(document.original, in_place.Excerpt) and document.original.is_tei


def _texts(node: Node) -> list[Node]:
    """Each TEI element of a corpus is a document, so that names are not learned across them."""
    children = node.nodes()
    if any(child.name in ("text", "sourceDoc") for child in children):
        return [node]
    return [text for child in children if child.name in _ROOTS for text in _texts(child)]


def _tags(entity: Entity, places: list[Place], excerpt: in_place.Excerpt) -> list[tuple[str, str]]:
    if len(places) == 1:
        return [_element(entity, places[0].prefix, "")]
    ids = [f"{excerpt.unused_id}-{place.opens.offset}" for place in places]
    links = [
        f' xml:id="{id_}"' + (before and f' prev="#{before}"') + (after and f' next="#{after}"')
        for before, id_, after in zip(["", *ids], ids, [*ids[1:], ""], strict=False)
    ]
    return [_element(entity, place.prefix, link) for place, link in zip(places, links, strict=True)]


def _element(entity: Entity, prefix: str, links: str) -> tuple[str, str]:
    name = prefix + TEI_NAMES.get(entity.type, "name")
    values = {"type": entity.type or "_".join(entity.label.split()), "subtype": entity.subtype, "role": entity.role}
    attributes = "".join(f' {key}="{attribute(value)}"' for key, value in values.items() if value)
    return f"<{name}{attributes}{links}>", f"</{name}>"


def _new_file(document: Document) -> bytes:
    return (_DECLARATION + _new_element(document, _NAMESPACE)).encode()


def _new_element(document: Document, namespace: str) -> str:
    parts: list[str] = []
    done = 0
    for entity in document.entities:
        opening, closing = _element(entity, "", "")
        parts += _paragraphs(document.text[done : entity.start]), opening, escaped(entity.text), closing
        done = entity.end
    parts.append(_paragraphs(document.text[done:]))
    lang = f' xml:lang="{attribute(document.lang)}"' if document.lang else ""
    return declarations.instruction(document) + (
        f'<TEI{namespace} n="{attribute(document.id)}"{lang}>\n{_HEADER.format(attribute(document.id))}'
        f'<text><body xml:space="preserve"><p>{"".join(parts)}</p></body></text>\n</TEI>\n'
    )


def _paragraphs(text: str) -> str:
    return _BLANK_LINES.sub(r"</p>\g<0><p>", escaped(text))
