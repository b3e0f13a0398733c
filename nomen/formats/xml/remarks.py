"""The comments and processing instructions that people leave in nomen's XML."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

# lxml's node. Most runs that need to know of remarks have no use for lxml.
Element = Any


@dataclass
class Remarks:
    """The `original` of a document that has any, each as it is written in XML."""

    # Each with its offset in the text, and how many tags are open around it.
    inside: list[tuple[int, int, str]] = field(default_factory=list)
    before: str = ""
    # A file's first document has those before the root. Its last has those that follow it, in the root and after it.
    prolog: str = ""
    after: str = ""
    epilog: str = ""


def is_remark(node: Element) -> bool:
    return not isinstance(node.tag, str)


def written(remark: Element) -> str:
    if target := getattr(remark, "target", ""):
        return f"<?{target} {remark.text}?>" if remark.text else f"<?{target}?>"
    return f"<!--{remark.text or ''}-->"


def as_lines(remarks: Iterable[Element]) -> str:
    return "".join(f"{written(remark)}\n" for remark in remarks)


def following(top: Element) -> list[Element]:
    """Those at the start of the root, or after a document."""
    return list(takewhile(is_remark, top if top.getparent() is None else top.itersiblings()))


def woven(text: str, tags: Iterable[tuple[int, str]], remarks: Remarks) -> list[tuple[int, str]]:
    """Start and end tags with the remarks among them. At a name's edge, a remark stays on its side of the tag."""
    waiting, markup, depth = remarks.inside[::-1], [], 0
    for place, tag in tags:
        step = -1 if tag.startswith("</") else 1
        while waiting and (
            waiting[-1][0] < place or (waiting[-1][0] == place and step * (waiting[-1][1] - depth) <= 0)
        ):
            markup.append(waiting.pop()[::2])
        markup.append((place, tag))
        depth += step
    return markup + [(min(place, len(text)), remark) for place, _, remark in reversed(waiting)]
