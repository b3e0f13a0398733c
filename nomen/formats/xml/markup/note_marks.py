"""Tells the number or sign that points to a note from the text that it is set in."""

import re

from nomen.formats.xml.markup.tree import Node

_LINKS = ("ref", "xref", "a")
_TARGETS = ("target", "href", "rid")
_STYLES = ("rend", "rendition", "style", "class")
_KINDS = ("type", "ref-type", "epub:type", "role", "class")
CANDIDATES = frozenset([*_LINKS, "sup", "hi", "seg", "span", "num", "metamark"])

_MAX_SOURCE = 400
_SIGN = r"\d{1,3}(?:[,–-] ?\d{1,3})*[a-z]?|[*†‡§¶]+"
_MARK = re.compile(rf"[\[(]?(?:{_SIGN}|(?P<letter>[a-z]))(?P<bracket>[\])])?")
_RAISED = re.compile(r"(?i)\bsup(?:er(?:script)?)?\b")
_OF_A_NOTE = re.compile(r"(?i)note|\bfn\b")
_METRES = re.compile(r"(?<![^\W\d])[kdcm]?m\Z")


def is_note_mark(node: Node, glued_to: str) -> bool:
    """`glued_to` is the text that stands right before it, with no space between."""
    if node.content_end - node.content_start > _MAX_SOURCE:
        return False
    content = node.tree.source[node.content_start : node.content_end]
    text = re.sub("&[^;]+;", lambda found: node.tree.referred_to(found[0]), re.sub("<[^>]*>", "", content)).strip()
    if not (mark := _MARK.fullmatch(text)):
        return False
    if node.name == "metamark" or _OF_A_NOTE.search(" ".join(map(node.get, _KINDS))):
        return True
    if node.name in _LINKS:
        follows_a_word = glued_to[-1:].strip("([") and (not mark["letter"] or any(map(node.get, _TARGETS)))
        return bool(follows_a_word or any(map(_is_raised, (node, *node.nodes()))))
    # A raised letter ends an abbreviation, and a raised number after a unit is a power.
    is_in_word = (mark["letter"] and not mark["bracket"]) or (text in ("2", "3") and _METRES.search(glued_to))
    return _is_raised(node) and not is_in_word


def _is_raised(node: Node) -> bool:
    return node.name == "sup" or _RAISED.search(" ".join(map(node.get, _STYLES))) is not None
