"""UIMA CAS XMI for INCEpTION, on DKPro's NamedEntity layer. dkpro-cassis converts the UTF-16 offsets."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import cache
from typing import IO, Any

from lxml import etree

from nomen.core.document import Document
from nomen.core.nesting import all_spans
from nomen.core.tags import TagSet
from nomen.errors import NomenError, from_extra
from nomen.formats import declarations
from nomen.formats.annotations import in_order, label_of, labelled
from nomen.formats.output import File, named, only
from nomen.formats.segmenting import sentence_spans
from nomen.formats.xml import safe_xml
from nomen.storage.files import ZIP_HEAD, Input

_DKPRO = "de.tudarmstadt.ukp.dkpro.core.api"
_NAMED_ENTITY = f"{_DKPRO}.ner.type.NamedEntity"
_SENTENCE = f"{_DKPRO}.segmentation.type.Sentence"
_TOKEN = f"{_DKPRO}.segmentation.type.Token"
_METADATA = f"{_DKPRO}.metadata.type.DocumentMetaData"
_CAS_NAMESPACE = "{http:///uima/cas.ecore}"
_NAMES_NAMESPACE = f"{{http:///{_DKPRO.replace('.', '/')}/ner/type.ecore}}"
_ID = "{http://www.omg.org/XMI}id"
_ENTITY_ATTRIBUTES = (_ID, "sofa", "begin", "end", "value")


def recognises(head: str) -> bool:
    if head.startswith(ZIP_HEAD):
        return re.search(r"(?im)\.xmi$", head) is not None
    return safe_xml.root_name(head) == "XMI"


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    if not source.head().startswith(ZIP_HEAD):
        yield _document(source, tags)
    else:
        yield from (_document(member, tags) for member in source.members((".xmi",)))


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    out.write(_xmi(only(documents, "xmi")))


def files(documents: Iterable[Document]) -> Iterator[File]:
    yield from ((f"{stem}.xmi", _xmi(document)) for stem, document in named(documents))
    yield "TypeSystem.xml", _type_system().to_xml().encode()


def _document(source: Input, tags: TagSet) -> Document:
    root = safe_xml.parse(source)
    if root.find(f"{_CAS_NAMESPACE}Sofa[@sofaID='_InitialView']") is None:
        raise NomenError("not UIMA CAS XMI: it has no <cas:Sofa> with the text", source.name, safe_xml.line_of(root))
    for before in root.itersiblings(preceding=True):
        if declared := declarations.INSTRUCTION.match(etree.tostring(before, encoding="unicode")):
            tags = declarations.with_declared(tags, declared[1], source.name, safe_xml.line_of(before))
    about = next(root.iterfind("{*}DocumentMetaData"), root)
    id_, lang = about.get("documentTitle") or source.plain_name, about.get("language", "").removeprefix("x-unspecified")
    lines = _keep_only_names(root, source)
    try:
        with warnings.catch_warnings():
            # cassis only warns of an offset that is outside the text or inside an emoji.
            warnings.simplefilter("error", UserWarning)
            cas = _cassis().load_cas_from_xmi(io.BytesIO(etree.tostring(root)), _type_system(), trusted=True)
    except (UserWarning, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise NomenError(f"not sound UIMA CAS XMI: {' '.join(str(error).split())}", source.name) from None
    text, entities = cas.sofa_string or "", []
    for name in cas.select(_NAMED_ENTITY):
        try:
            entities.append(labelled(text, name.begin, name.end, name.value or "", tags))
        except ValueError as error:
            raise NomenError(str(error), source.name, lines.get(str(name.xmiID))) from None
    return Document(text, id_, lang, in_order(entities, source.name), new_tags=tags.new)


def _keep_only_names(root: safe_xml.Element, source: Input) -> dict[str, int | None]:
    """Drops a project's other layers and features, so that its type system is not needed. Returns the names' lines."""
    lines, views, other_layers = {}, [], set()
    for element in root.findall("*"):
        name = safe_xml.local_name(element)
        if element.tag.startswith(_NAMES_NAMESPACE):
            # UIMA may leave out a feature that is 0. DKPro's subtypes, such as Person, need no value.
            given = {"begin": "0", "value": "" if name == "NamedEntity" else name} | dict(element.items())
            lines[element.get(_ID, "")] = safe_xml.line_of(element)
            element.clear()
            element.tag = f"{_NAMES_NAMESPACE}NamedEntity"
            element.attrib.update({key: given[key] for key in _ENTITY_ATTRIBUTES if key in given})
        elif element.tag == f"{_CAS_NAMESPACE}View":
            views.append(element)
        elif element.tag != f"{_CAS_NAMESPACE}Sofa":
            if "webanno/custom" in element.tag and element.get("end"):
                other_layers.add(name)
            root.remove(element)
    if other_layers and not lines:
        cause = f"its spans are on the layer {min(other_layers)!r}, and only the layer Named entity is read"
        raise NomenError(cause, source.name)
    for view in views:
        view.set("members", " ".join(member for member in view.get("members", "").split() if member in lines))
    return lines


def _xmi(document: Document) -> bytes:
    types = _type_system()
    cas = _cassis().Cas(types, sofa_string=safe_xml.NOT_IN_XML.sub(" ", document.text), sofa_mime="text/plain")
    title = safe_xml.NOT_IN_XML.sub(" ", document.id)
    about = {"language": document.lang or "x-unspecified", "documentTitle": title, "documentId": title}
    cas.add(types.get_type(_METADATA)(begin=0, end=len(document.text), **about))
    sentence, name = types.get_type(_SENTENCE), types.get_type(_NAMED_ENTITY)
    cas.add_all(sentence(begin=start, end=end) for start, end in sentence_spans(document))
    token = types.get_type(_TOKEN)
    cas.add_all(token(begin=start, end=end) for tokens in document.sentences or () for start, end in tokens)
    cas.add_all(name(begin=e.start, end=e.end, value=label_of(e)) for e in all_spans(document.entities))
    return (
        str(cas.to_xmi(pretty_print=True))
        .replace("<xmi:XMI", declarations.instruction(document) + "<xmi:XMI", 1)
        .encode()
    )


@cache
def _type_system() -> Any:
    types = _cassis().load_dkpro_core_typesystem()
    if not types.contains_type(_METADATA):
        metadata = types.create_type(_METADATA, "uima.tcas.DocumentAnnotation")
        for feature in ("documentTitle", "documentId"):
            types.create_feature(metadata, feature, "uima.cas.String")
    return types


def _cassis() -> Any:
    with from_extra("xmi"):
        import cassis
    return cassis
