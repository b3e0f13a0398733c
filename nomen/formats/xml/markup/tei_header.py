"""The title, the authors and the date in a TEI header."""

import re
from collections.abc import Iterable, Iterator

from nomen.formats.metadata import described
from nomen.formats.xml.markup.tree import Node

_REFERENCE = re.compile("&[^;]+;")
_NO_PART_OF_A_NAME = frozenset(["idno", "note", "affiliation", "email", "birth", "death", "ptr", "address"])
# Their dates are those of something else than the text.
_BESIDE_THE_SOURCE = frozenset(["note", "notesStmt", "respStmt", "author", "editor", "listPerson", "availability"])
_RANGES = (("from", "to"), ("notBefore", "notAfter"))


def fields_of(tei: Node) -> dict[str, str]:
    header = next(tei.nodes(), None)
    if header is None or header.name != "teiHeader":
        return {}
    titles = _at(header, "fileDesc", "titleStmt", "title")
    title = min(titles, key=lambda each: (each.get("type") != "main", bool(each.get("type"))), default=None)
    authors = _at(header, "fileDesc", "titleStmt", "author")
    date = next(filter(None, map(_date, _dates(tei, header))), "")
    return described(_text(title) if title else "", map(_name, authors), date)


def _dates(tei: Node, header: Node) -> Iterator[Node]:
    """When the text was written or sent, then when its source came out, and last when this file did."""
    yield from _inside(_at(header, "profileDesc", "creation"), "date", "origDate")
    for action in _at(header, "profileDesc", "correspDesc", "correspAction"):
        yield from _at(action, "date") if action.get("type") == "sent" else ()
    sources = _at(header, "fileDesc", "sourceDesc")
    yield from _inside(sources, "origDate")
    yield from sorted(_inside(sources, "date"), key=_remoteness)
    yield from _inside(_at(header, "profileDesc", "settingDesc"), "date")
    yield from (event for event in _at(tei, "standOff", "listEvent", "event") if event.get("type") == "print")
    yield from _at(header, "fileDesc", "publicationStmt", "date")


def _remoteness(date: Node) -> int:
    kind = next(filter(None, (each.get("type") for each in date.outwards() if each.name.startswith("bibl"))), "")
    return {"firstEdition": 0, "originalSource": 0, "digitalSource": 2}.get(kind, 1)


def _date(date: Node) -> str:
    if when := date.get("when") or date.get("when-iso") or date.get("value"):
        return when.partition("T")[0]
    for keys in _RANGES:
        if ends := [*filter(None, map(date.get, keys))]:
            return "/".join(dict.fromkeys(ends))
    return _text(date).strip(" \t\r\n.,[]()")


def _name(author: Node) -> str:
    """It may be given in several languages or forms."""
    names = _at(author, "persName")
    return _text(names[0] if names and not author.is_mixed else author, " ")


def _text(node: Node, between_children: str = "") -> str:
    parts = []
    for child in node.children():
        if not isinstance(child, Node):
            text = node.tree.source[child.start : child.end]
            parts.append(text if child.is_cdata else _REFERENCE.sub(lambda it: node.tree.referred_to(it[0]), text))
        elif child.name not in _NO_PART_OF_A_NAME:
            parts.append(" " if child.name == "lb" else _text(child, between_children))
    return ("" if node.is_mixed else between_children).join(parts)


def _at(node: Node, *path: str) -> list[Node]:
    found = [node]
    for name in path:
        found = [child for parent in found for child in parent.nodes() if child.name == name]
    return found


def _inside(nodes: Iterable[Node], *names: str) -> Iterator[Node]:
    for node in nodes:
        if node.name in names:
            yield node
        elif node.name not in _BESIDE_THE_SOURCE:
            yield from _inside(node.nodes(), *names)
