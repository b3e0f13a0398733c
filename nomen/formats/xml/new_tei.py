"""Makes TEI of documents that came in another format."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from nomen.core.document import Document, Entity
from nomen.core.nesting import all_spans
from nomen.errors import NomenError
from nomen.formats import declarations
from nomen.formats.xml.nomen_xml_output import attribute, escaped
from nomen.formats.xml.tei_style import Style

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_NAMESPACE = ' xmlns="http://www.tei-c.org/ns/1.0"'
_HEADER = (
    "<teiHeader><fileDesc><titleStmt><title>{}</title></titleStmt>"
    "<publicationStmt><p>Unpublished.</p></publicationStmt>"
    "<sourceDesc><p>Text with names tagged by nomen.</p></sourceDesc></fileDesc></teiHeader>\n"
)
_BLANK_LINES = re.compile(r"(?:(?:&#13;)?\n){2,}")
# Well within the depth that can be read back.
_MAX_DEPTH = 200


def file(document: Document, style: Style) -> Iterator[bytes]:
    yield _DECLARATION.encode()
    yield from map(str.encode, _element(document, style, 1, _NAMESPACE))


def corpus(documents: Iterable[Document], style: Style) -> Iterator[bytes]:
    yield f"{_DECLARATION}<teiCorpus{_NAMESPACE}>\n{_HEADER.format('Corpus')}".encode()
    for number, document in enumerate(documents, 1):
        yield from map(str.encode, _element(document, style, number, ""))
    yield b"</teiCorpus>\n"


def _element(document: Document, style: Style, number: int, namespace: str) -> Iterator[str]:
    text, id_ = document.text, attribute(document.id)
    lang = f' xml:lang="{attribute(document.lang)}"' if document.lang else ""
    yield f'{declarations.instruction(document)}<TEI{namespace} n="{id_}"{lang}>\n{_HEADER.format(id_)}'
    yield '<text><body xml:space="preserve"><p>'
    done = 0
    for spans in _overlapping(document.entities):
        yield _paragraphs(text[done : spans[0].start])
        done = spans[0].start
        for offset, *_, tag in sorted(_tags(spans, style, f"name-{number}", document.id)):
            yield escaped(text[done:offset]) + tag
            done = offset
    yield f"{_paragraphs(text[done:])}</p></body></text>\n</TEI>\n"


def _overlapping(entities: list[Entity]) -> Iterator[list[Entity]]:
    spans: list[Entity] = []
    reach = 0
    for span in all_spans(entities):
        if spans and span.start >= reach:
            yield spans
            spans = []
        spans.append(span)
        reach = max(reach, span.end)
    if spans:
        yield spans


def _tags(spans: list[Entity], style: Style, id_: str, document_id: str) -> Iterator[tuple[int, int, int, str]]:
    """Each tag after its offset and its order there. A span is cut in parts where one that began before it ends."""
    ends: list[int] = []
    for order, span in enumerate(spans):
        ends = [end for end in ends if end > span.start]
        if len(ends) == _MAX_DEPTH:
            raise NomenError(f"spans at {span.start} nest more than {_MAX_DEPTH} deep; use --to jsonl", document_id)
        parts = list(pairwise([span.start, *sorted({end for end in ends if end < span.end}), span.end]))
        ids = [f"{id_}-{start}-{order}" for start, _ in parts]
        for (start, end), (opening, closing) in zip(parts, style.tags(span, ids, [""] * len(ids)), strict=True):
            yield from ((start, 1, order, opening), (end, 0, -order, closing))
        ends.append(span.end)


def _paragraphs(text: str) -> str:
    return _BLANK_LINES.sub(r"</p>\g<0><p>", escaped(text))
