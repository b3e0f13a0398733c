"""Reads UIMA CAS JSON: that of version 0.4, which INCEpTION writes today, and its legacy JSON."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Any

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.annotations import from_utf16
from nomen.formats.json_values import parsed
from nomen.formats.standoff.cas import NAMED_ENTITY, TEXT_VIEW, Annotation, document_of, each_file, has_member
from nomen.storage.files import Input

_FIRST_KEY = re.compile(r'\s*\{\s*"(?:%(?:HEADER|TYPES|FEATURE_STRUCTURES|VIEWS)|_context|_views|_referenced_fss)"')


def recognises(head: str) -> bool:
    return has_member(head, ".json") or _FIRST_KEY.match(head) is not None


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    return each_file(source, ".json", tags, _document)


def _document(source: Input, tags: TagSet) -> Document:
    cas = parsed(source.text(), source, 1)
    try:
        text, annotations = _legacy(cas) if "_views" in cas else _current(cas)
        offset = _OFFSETS[cas.get("%HEADER", {}).get("%OFFSET_ENCODING", "UTF-16").replace("_", "-")]
        if not isinstance(text, str):
            raise TypeError
    except (TypeError, AttributeError, LookupError, ValueError):
        advice = "" if source.data is None else "; if it is other JSON in a zip file, unpack it"
        raise NomenError(f"is not laid out as UIMA CAS JSON with a text{advice}", source.name) from None
    return document_of(text, annotations, source, tags, offset)


def _current(cas: Any) -> tuple[Any, list[Annotation]]:
    listed = cas["%FEATURE_STRUCTURES"]
    by_id = listed if isinstance(listed, dict) else {str(each.get("%ID", -n)): each for n, each in enumerate(listed)}
    [sofa] = (each for each in by_id.values() if each.get("sofaID") == TEXT_VIEW)
    view = cas.get("%VIEWS", {}).get(TEXT_VIEW)
    members = {str(id_) for id_ in view["%MEMBERS"]} if view else by_id
    # A caret before a feature's name says that it is an offset.
    return sofa["sofaString"], [
        Annotation(str(each["%TYPE"]), {key.removeprefix("^"): value for key, value in each.items()})
        for id_, each in by_id.items()
        if id_ in members
    ]


def _legacy(cas: Any) -> tuple[Any, list[Annotation]]:
    """Layers go by their short names, and an annotation that others point to is listed by its number."""
    referenced = cas["_referenced_fss"]
    [sofa] = (each for each in referenced.values() if isinstance(each, dict) and each.get("sofaID") == TEXT_VIEW)
    types = {"NamedEntity": {"_id": NAMED_ENTITY}} | cas.get("_context", {}).get("_types", {})
    return sofa["sofaString"], [
        Annotation(
            str(types.get(layer, {}).get("_id", layer)), dict(each if isinstance(each, dict) else referenced[str(each)])
        )
        for layer, listed in cas["_views"][TEXT_VIEW].items()
        for each in listed
    ]


def _from_utf8(text: str, offset: int) -> int:
    return bisect_left(_byte_offsets(text), offset)


@lru_cache(maxsize=1)
def _byte_offsets(text: str) -> list[int]:
    return list(accumulate((len(character.encode(errors="surrogatepass")) for character in text), initial=0))


_OFFSETS: dict[str, Callable[[str, int], int]] = {
    "UTF-16": from_utf16,
    "UTF-8": _from_utf8,
    "UTF-32": lambda _, offset: offset,
}
