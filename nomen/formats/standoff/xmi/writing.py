"""Writes UIMA CAS XMI for INCEpTION. A document that came as XMI goes back into its own file, with all its layers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import IO

from lxml import etree

from nomen.core.document import Document, Entity, Span
from nomen.core.nesting import all_spans
from nomen.core.tags import BUILT_IN
from nomen.formats import declarations
from nomen.formats.annotations import from_utf16, full_id, label_of, to_utf16
from nomen.formats.output import File, named, only
from nomen.formats.segmenting import sentence_spans
from nomen.formats.standoff.cas import DKPRO, NAMED_ENTITY, NO_LANGUAGE, TEXT_VIEW, entity_of
from nomen.formats.standoff.xmi.reading import CAS, ID, Xmi, annotations_in, sofa_of, view_of
from nomen.formats.standoff.xmi.settings import METADATA, tagset, type_system
from nomen.formats.xml import safe_xml
from nomen.formats.xml.safe_xml import Element
from nomen.notes import note
from nomen.storage.files import Input

_SENTENCE, _TOKEN = f"{DKPRO}.segmentation.type.Sentence", f"{DKPRO}.segmentation.type.Token"
# INCEpTION's import refuses a span that starts or ends with white space, or with one of these invisible marks.
_MARKS = frozenset(map(chr, (*range(0x200B, 0x2010), *range(0x202A, 0x202F), *range(0x2060, 0x2070))))
# The features by which INCEpTION's relations and links point to a span.
_POINTERS = ("Governor", "Dependent", "target")


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    out.write(_xmi(only(documents, "xmi")))


def write_named(documents: Iterable[Document], out: IO[bytes], path: Path) -> list[File]:
    document = only(documents, "xmi")
    out.write(_xmi(document))
    return [tagset(set(map(label_of, all_spans(document.entities))), document.tag_set)]


def files(documents: Iterable[Document]) -> Iterator[File]:
    used: set[str] = set()
    tags = BUILT_IN
    types = type_system()
    for stem, document in named(documents):
        tags = tags.including(document.new_tags)
        used.update(map(label_of, all_spans(document.entities)))
        yield f"{stem}.xmi", _xmi(document)
    yield from (types, tagset(used, tags))


class _Cas:
    def __init__(self, root: Element, document: Document) -> None:
        sofa = sofa_of(root)
        assert sofa is not None
        self.root, self._sofa, self._document = root, sofa, document
        self.text = sofa.get("sofaString", "")
        self._view = view_of(root, sofa)
        self._members = {} if self._view is None else dict.fromkeys(self._view.get("members", "").split())
        taken = {element.get(ID) for element in root}
        self._new_ids = (id_ for id_ in map(str, count(1)) if id_ not in taken)

    def add(self, type_: str, span: Span | None) -> Element:
        element = self.root.makeelement(_tag(type_), {ID: (id_ := next(self._new_ids)), "sofa": self._sofa.get(ID, "")})
        element.tail = self._sofa.tail
        self._sofa.addprevious(element)
        self._members[id_] = None
        self._place(element, span)
        return element

    def remove(self, element: Element) -> None:
        self._members.pop(element.get(ID, ""), None)
        self.root.remove(element)

    def trimmed(self, start: int, end: int) -> Span | None:
        while start < end and (self.text[start].isspace() or self.text[start] in _MARKS):
            start += 1
        while start < end and (self.text[end - 1].isspace() or self.text[end - 1] in _MARKS):
            end -= 1
        return (start, end) if start < end else None

    def set_names(self) -> None:
        """A name that is there keeps its element, and with it its other features and its relations."""
        there = self._names_there()
        spans = [(self.trimmed(e.start, e.end), e) for e in all_spans(self._document.entities)]
        note("left out {count} span{s} of invisible characters", self._document.id, sum(not s for s, _ in spans))
        for span, entity in spans:
            if span:
                held = there[span]
                same = next((pair for pair in held if pair[1] and _is_same(pair[1], entity)), None)
                element = held.pop(held.index(same) if same else 0)[0] if held else self.add(NAMED_ENTITY, None)
                self._place(element, span)
                if not same:
                    _describe(element, entity)
        left = [pair for held in there.values() for pair in held]
        pointed = {element.get(key) for element in self.root for key in _POINTERS} if left else set()
        kept = {(span, label_of(entity), entity.id) for span, entity in spans}
        for element, old in left:
            # An exact repeat is one entity, but its other features may differ.
            if element.get(ID) not in pointed and not (old and ((old.start, old.end), label_of(old), old.id) in kept):
                self.remove(element)
        if self._view is not None:
            self._view.set("members", " ".join(self._members))

    def _names_there(self) -> defaultdict[Span | None, list[tuple[Element, Entity | None]]]:
        """Sentences and tokens are trimmed on the way."""
        there = defaultdict(list)
        for element, annotation in (
            annotations_in(self.root, self._sofa) if isinstance(self._document.original, Xmi) else ()
        ):
            if annotation.is_name:
                old = entity_of(annotation, self.text, self._document.tag_set)
                there[self.trimmed(old.start, old.end) if old else None].append((element, old))
            elif annotation.type in (_SENTENCE, _TOKEN):
                edges = [element.get(edge, "0") for edge in ("begin", "end")]
                if all(map(str.isdecimal, edges)):
                    start, end = (min(from_utf16(self.text, int(edge)), len(self.text)) for edge in edges)
                    self._place(element, self.trimmed(start, end))
        return there

    def _place(self, element: Element, span: Span | None) -> None:
        for edge, offset in zip(("begin", "end"), span or (), strict=False):
            element.set(edge, str(to_utf16(self.text, offset)))


def _xmi(document: Document) -> bytes:
    original = document.original
    cas = _Cas(safe_xml.parse(Input(data=original.content)), document) if isinstance(original, Xmi) else None
    if cas is None or cas.text != document.text:
        cas = _fresh(document)
    cas.set_names()
    prolog = '<?xml version="1.0" encoding="UTF-8"?>\n' + declarations.instruction(document)
    return prolog.encode() + etree.tostring(cas.root, encoding="UTF-8", xml_declaration=False) + b"\n"


def _fresh(document: Document) -> _Cas:
    tags = {"xmi": ID, "cas": CAS, "metadata": _tag(METADATA), "segmentation": _tag(_TOKEN), "ner": _tag(NAMED_ENTITY)}
    namespaces = {prefix: tag[1:].partition("}")[0] for prefix, tag in tags.items()}
    root = etree.Element(ID.replace("}id", "}XMI"), {ID.replace("}id", "}version"): "2.0"}, nsmap=namespaces)
    sofa = {ID: "1", "sofaNum": "1", "sofaID": TEXT_VIEW, "mimeType": "text/plain", "sofaString": _safe(document.text)}
    for name, attributes in {"NULL": {ID: "0"}, "Sofa": sofa, "View": {"sofa": "1"}}.items():
        etree.SubElement(root, CAS + name, attributes).tail = root.text = "\n"
    cas = _Cas(root, document)
    title = _safe(document.id)
    about = {"language": _safe(document.lang) or NO_LANGUAGE, "documentTitle": title, "documentId": title}
    cas.add(METADATA, (0, len(document.text))).attrib.update(list(about.items()))
    tokens = [token for sentence in document.sentences or () for token in sentence]
    for type_, spans in ((_SENTENCE, sentence_spans(document)), (_TOKEN, tokens)):
        for span in filter(None, (cas.trimmed(*span) for span in spans)):
            cas.add(type_, span)
    return cas


def _is_same(old: Entity, entity: Entity) -> bool:
    return (label_of(old), old.id) == (label_of(entity), entity.id)


def _describe(element: Element, entity: Entity) -> None:
    element.set("value", _safe(label_of(entity)))
    element.attrib.pop("identifier", "")
    if entity.id:
        element.set("identifier", _safe(full_id(entity.id)))


def _tag(type_: str) -> str:
    package, _, name = type_.rpartition(".")
    return f"{{http:///{package.replace('.', '/')}.ecore}}{name}"


def _safe(text: str) -> str:
    return safe_xml.NOT_IN_XML.sub(" ", text)
