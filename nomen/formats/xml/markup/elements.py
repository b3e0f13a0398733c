"""What the elements of TEI and XHTML mean for the running text, and which of them are names."""

from nomen.core.tags import METHODS, ROLES, TagSet
from nomen.formats.annotations import tag_of
from nomen.formats.xml.markup.tree import Node


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


HEADERS = _names("teiHeader header head metadata meta")
NOT_TEXT = _names("teiHeader facsimile standOff idno formula code egXML binaryObject math svg script style")
# Text that interrupts a sentence, and is read after the rest.
ASIDES = _names("note footnote fw del figure stage desc")
LINE_BREAKS = _names("lb pb cb br gap space")
BLOCKS = _names("p ab div head l lg list item table row cell sp speaker u s h1 h2 h3 h4 h5 h6 li td th tr ul ol")
# All that these hold is running text, even where no text stands between the children.
PARAGRAPHS = _names("p ab head l u s seg sentence h1 h2 h3 h4 h5 h6 li td th")
# A tag goes around these, and not inside.
WORDS = _names("w pc c m g token")
# One child of these is read: a preferred one, or else the first.
ALTERNATIVES = _names("choice app")
PREFERRED = _names("corr reg expan lem")

TEI_NAMES = {"PRS": "persName", "LOC": "placeName", "ORG": "orgName", "TME": "date", "MSR": "measure"}
NAME_TYPES = (
    {name: type_ for type_, name in TEI_NAMES.items()}
    | dict.fromkeys(_names("forename surname"), "PRS")
    | dict.fromkeys(_names("geogName settlement country region district bloc street"), "LOC")
    | {"eventName": "EVN", "objectName": "OBJ", "time": "TME", "TIMEX": "TME", "NUMEX": "MSR"}
    | dict.fromkeys(_names("name ENAMEX"), "")
)


def name_values(node: Node, tags: TagSet) -> tuple[str, str, str, str, str, str] | None:
    """The type, subtype, method, rule, role and label of a name that is tagged already, if it has a known type."""
    is_ours = node.name.isupper()
    given = {key: node.element.get(key.upper() if is_ours else key, "") for key in ("type", "role")}
    type_, subtype, role, _ = tag_of(given["type"], tags)
    if NAME_TYPES[node.name] not in ("", type_):
        type_, subtype, role = NAME_TYPES[node.name], "", ""
    if not type_:
        return None
    subtypes = node.element.get("SBT" if is_ours else "subtype"), subtype
    subtype = next((subtype for subtype in subtypes if subtype in tags.subtypes[type_]), "") or ""
    method, rule, label = (node.element.get(key, "") for key in ("METHOD", "RULE", "LABEL"))
    role = given["role"] if given["role"] in ROLES else role
    return type_, subtype, method if method in METHODS else "manual", rule, role, label


def continues_a_name(node: Node) -> bool:
    return node.element.get("PART") in ("M", "F") or node.element.get("prev") is not None
