"""The language that an XML element declares for its text."""

import re
from collections.abc import Iterator
from itertools import islice

from nomen.formats.metadata import language_code
from nomen.formats.xml.markup.tree import Node

# TEI P4 and many formats of people's own write it without a namespace.
_ATTRIBUTES = ("xml:lang", "lang", "language")
_BESIDE_THE_TEXT = frozenset(["teiHeader", "facsimile", "standOff", "front", "back"])


def language_of(top: Node) -> str:
    """The innermost declaration holds. That of a TEI root may be meant for the header, so langUsage can overrule it."""
    if inner := [*filter(None, map(_own, _around_all_the_text(top)))]:
        return inner[-1]
    outwards = top.outwards()
    outer = next(filter(None, map(_own, outwards)), "")
    usage = next(filter(None, map(_usage, outwards)), {})
    if _primary(outer) in map(_primary, usage):
        return outer
    main = [code for code, share in usage.items() if share == max(usage.values())]
    return main[0] if len(main) == 1 else outer


def _around_all_the_text(element: Node) -> Iterator[Node]:
    """Such as text, body and a single div."""
    while True:
        children = (child for child in element.nodes() if child.name not in _BESIDE_THE_TEXT)
        first = list(islice(children, 2))
        if len(first) != 1 or element.is_mixed:
            return
        yield (element := first[0])


def _usage(element: Node) -> dict[str, int]:
    """The languages of its header, each with its percentage."""
    header = next(element.nodes(), None)
    if header is None or header.name != "teiHeader":
        return {}
    found = [header]
    for name in ("profileDesc", "langUsage", "language"):
        found = [child for parent in found for child in parent.nodes() if child.name == name]
    shares = {
        language_code(language.get("ident") or language.get("id")): language.get("usage").strip() for language in found
    }
    return {code: int(share) if re.fullmatch(r"\d{1,3}", share) else 0 for code, share in shares.items() if code}


def _own(element: Node) -> str:
    return next(filter(None, (language_code(element.get(name)) for name in _ATTRIBUTES)), "")


def _primary(code: str) -> str:
    return code.partition("-")[0].lower()
