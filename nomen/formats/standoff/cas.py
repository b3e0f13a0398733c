"""What INCEpTION's formats share. Each holds a CAS: a text with annotations on layers, at UTF-16 offsets."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from nomen.core.document import Document, Entity
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.annotations import from_utf16, in_order, marked, short_id
from nomen.formats.project_layout import is_project_zip
from nomen.formats.table import FORMATS
from nomen.storage.files import ZIP_HEAD, Input

DKPRO = "de.tudarmstadt.ukp.dkpro.core.api"
NAMED_ENTITY = f"{DKPRO}.ner.type.NamedEntity"
NO_LANGUAGE = "x-unspecified"
TEXT_VIEW = "_InitialView"


class Annotation(NamedTuple):
    # The layer's full name.
    type: str
    # UIMA may leave out a feature that is 0 or empty, even `begin`.
    features: Mapping[str, Any]
    line: int | None = None

    @property
    def layer(self) -> str:
        return self.type.rpartition(".")[2]

    @property
    def is_name(self) -> bool:
        return self.type.startswith(f"{DKPRO}.ner.type.")


def has_member(head: str, suffix: str) -> bool:
    return head.startswith(ZIP_HEAD) and re.search(rf"(?im){re.escape(suffix)}$", head) is not None


def each_file(
    source: Input, suffix: str, tags: TagSet, read_one: Callable[[Input, TagSet], Document]
) -> Iterator[Document]:
    """The document of a file, or those of a zip file. Only the project's reader knows which of a project's to take."""
    if source.is_folder or is_project_zip(source.head()):
        yield from FORMATS["inception"].read(source, tags)
    elif source.head().startswith(ZIP_HEAD):
        yield from (read_one(member, tags) for member in source.members((suffix,)))
    else:
        yield read_one(source, tags)


def document_of(
    text: str,
    annotations: Iterable[Annotation],
    source: Input,
    tags: TagSet,
    offset: Callable[[str, int], int] = from_utf16,
) -> Document:
    """`offset` turns one of the file's offsets into code points."""
    document = Document(text, source.plain_name, new_tags=tags.new)
    spans, own_layers = [], set()
    for annotation in annotations:
        features = annotation.features
        if annotation.is_name:
            try:
                spans.append(entity_of(annotation, text, tags, offset))
            except ValueError as error:
                raise NomenError(str(error), source.name, annotation.line) from None
        elif annotation.layer in ("DocumentMetaData", "DocumentAnnotation"):
            document.id = str(features.get("documentTitle") or document.id)
            document.lang = str(features.get("language") or "").removeprefix(NO_LANGUAGE)
        elif annotation.type.startswith(("webanno.custom.", "custom.")) and features.get("end"):
            own_layers.add(annotation.layer)
    if own_layers and not spans:
        cause = f"its spans are on the layer {min(own_layers)!r}, and only the layer Named entity is read"
        raise NomenError(cause, source.name)
    document.entities = in_order(spans, source.name)
    return document


def entity_of(
    name: Annotation, text: str, tags: TagSet, offset: Callable[[str, int], int] = from_utf16
) -> Entity | None:
    """Raises ValueError. DKPro's subtypes, such as Person, need no value."""
    given = [str(name.features.get(edge, 0)) for edge in ("begin", "end")]
    if not all(map(str.isdecimal, given)):
        raise ValueError(f"{'-'.join(given)} is no span: its offsets are not whole numbers")
    start, end = (offset(text, int(edge)) for edge in given)
    label = str(name.features.get("value") or ("" if name.type == NAMED_ENTITY else name.layer))
    if entity := marked(text, start, end, label, tags):
        entity.id = short_id(str(name.features.get("identifier") or ""))
    return entity
