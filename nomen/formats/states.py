"""How a file says whether a person has been through a document, and how a run tells of that."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from nomen.core.corrections import UNCHECKED, checksum_of, is_gold, may_be_corrected
from nomen.core.document import Document, Entity
from nomen.core.labels import meaning_of
from nomen.core.nesting import flat
from nomen.core.schemes import load_scheme, scheme_names
from nomen.formats.annotations import label_of, tag_of
from nomen.notes import note, noted

# In JSON they stand among the user's own fields.
_PREFIX = "nomen_"
_KEYS = ("checksum", "corrected", UNCHECKED)
_LEFT_OUT = "left out {count} task{s} that no annotator has submitted or accepted"


def attributes_of(document: Document) -> dict[str, Any]:
    values = document.checksum, document.corrected, document.no_gold == UNCHECKED
    return {key: value for key, value in zip(_KEYS, values, strict=True) if value}


def fields_of(document: Document) -> dict[str, Any]:
    return {_PREFIX + key: value for key, value in attributes_of(document).items()}


def fields_beside_labels(document: Document, *, holds_ids: bool = False) -> dict[str, Any]:
    """For a format that holds only a span's label and method. The checksum must be that of what is read back."""
    if may_be_corrected(document):
        return fields_of(replace(document, checksum="", corrected=True))
    if not document.checksum:
        return fields_of(document)
    spans = []
    for span in flat(document.entities):
        type_, subtype, role, label = tag_of(label_of(span), document.tag_set)
        id_ = span.id if holds_ids else ""
        spans.append(Entity(span.start, span.end, "", type_, subtype, span.method, "", role, label, id=id_))
    return fields_of(replace(document, checksum=checksum_of(Document(document.text, entities=spans))))


def read_attributes(document: Document, attributes: Mapping[Any, Any]) -> Document:
    checksum, corrected, unchecked = map(attributes.get, _KEYS)
    document.checksum = checksum.strip() if isinstance(checksum, str) else ""
    document.corrected = _is_true(corrected)
    document.no_gold = UNCHECKED if _is_true(unchecked) else ""
    return document


def take_fields(document: Document, fields: dict[str, Any]) -> Document:
    return read_attributes(document, {key: fields.pop(_PREFIX + key, None) for key in _KEYS})


def gold_only(documents: Iterable[Document], file: str, but: str = "") -> Iterator[Document]:
    """The user is told how many were left out. Those that are no gold for the reason `but` are kept."""
    count = clashes = 0
    for document in documents:
        if is_gold(document) or document.no_gold == but:
            clashes += sum(map(_label_clashes, document.entities)) if document.checksum or document.corrected else 0
            yield document
        else:
            count += 1
    note(_LEFT_OUT, file, count)
    note(
        "went by the label of {count} name{s} whose type says otherwise; change both, or remove the label",
        file,
        clashes,
    )


def why_no_gold(cause: str) -> str:
    count = noted(_LEFT_OUT)
    return f"{cause}; the tasks that no annotator has submitted or accepted, {count:,}, are no gold" if count else cause


def note_passed_through(results: Iterable[Document], file: str) -> None:
    wording = "kept {count} document{s} unchanged, since a person may have corrected the tags; --retag tags anew"
    note(wording, file, sum(not document.checksum for document in results), place=object())


def _label_clashes(entity: Entity) -> bool:
    """A person has changed only one of the two, and there is no telling which."""
    return bool(entity.label and entity.type) and _clashes(entity.type, entity.subtype, entity.role, entity.label)


@lru_cache(maxsize=1024)
def _clashes(type_: str, subtype: str, role: str, label: str) -> bool:
    entity = Entity(0, 0, "", type_, subtype, role=role)
    is_given = any(load_scheme(name).label(entity) == label for name in scheme_names())
    return not is_given and meaning_of(label)[0] not in ("", type_)


def _is_true(value: Any) -> bool:
    """As XML writes it, or JSON, or a data frame, in which a missing value is NaN."""
    return value in ("true", "1", 1)
