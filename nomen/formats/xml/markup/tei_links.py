"""TEI's attributes for what a name refers to, and for the value of a time or a measure."""

import re
from contextlib import suppress

from nomen.core.document import Entity
from nomen.core.links import as_number
from nomen.formats.annotations import full_id, short_id
from nomen.formats.xml.markup.tree import Node

_URI = re.compile(r"(?:[A-Za-z][A-Za-z0-9+.-]*:(?=[^#])|(?![^/#]*:))(?:[\w/:?=&.,;~+-]|%[0-9A-F]{2})*(?:#[\w.-]+)?")
# What XML Schema's dates can say. They have no year 0, and count the years before it otherwise than ISO 8601 does.
_DATE = re.compile(r"(?:(?!0000)\d{4}|-(?=-))(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01]))?)?")
_ISO = re.compile(r"[0-9.,DHMPRSTWYZ/:+-]+")
_SAYS_IT = re.compile(r"(?:ref|key|when|from|to|notBefore|notAfter|dur|quantity|unit|unitRef|value)(?:-\w+)?")


def pointer(entity: Entity) -> dict[str, str]:
    """`ref` takes an address, and `key` any other id."""
    if not entity.id or entity.type == "MSR":
        return {}
    return {"ref" if _URI.fullmatch(entity.id) else "key": full_id(entity.id)}


def values(entity: Entity) -> dict[str, str]:
    if entity.type == "MSR" and isinstance(entity.value, int | float):
        return {"quantity": str(entity.value)} | ({"unit": "_".join(entity.unit.split())} if entity.unit else {})
    if entity.type != "TME" or not _ISO.fullmatch(value := str(entity.value)):
        return {}
    ends = value.split("/")
    if len(ends) < 3 and all(map(_DATE.fullmatch, ends)):
        return dict(zip(("from", "to") if len(ends) == 2 else ("when",), ends, strict=True))
    return {"dur-iso" if value.startswith("P") else "when-iso": value}


def read(node: Node, entity: Entity) -> None:
    entity.id = short_id(node.get("ref") or node.get("key"))
    if entity.type == "TME":
        first, last = node.get("from"), node.get("to")
        given = node.get("when-iso") or node.get("when") or (first and last and f"{first}/{last}")
        entity.value = given or node.get("dur-iso") or node.get("dur") or None
    elif entity.type == "MSR":
        # TEI also allows a fraction, which stays where it is.
        with suppress(ValueError):
            entity.value, entity.unit = as_number(node.get("quantity")), node.get("unit")


def is_unlinked(node: Node, type_: str) -> bool:
    """Whether it could say what it refers to or what its value is, and does not."""
    has_no_place = node.name.isupper() or (type_ in ("TME", "MSR") and node.name in ("name", "rs"))
    return not (has_no_place or any(map(_SAYS_IT.fullmatch, node.attributes)))
