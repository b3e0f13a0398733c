"""Tags on tokens: IO, IOB1, IOB2 and BIOES in, and the first three out."""

from collections.abc import Iterable, Sequence

# A name's first token, the token after its last, and its label.
Chunk = tuple[int, int, str]

OUTSIDE = frozenset(["O", "o", "0", "_", "-", ""])
_OPENING = frozenset("BSU")
_CLOSING = frozenset("ELSU")


def split_tag(tag: str) -> tuple[str, str]:
    """The prefix and the label. A tag outside any name has neither, and an IO tag has no prefix."""
    if tag in OUTSIDE:
        return "", ""
    if tag[1:2] in ("-", "_") and tag[0] in "BIELSUbi":
        return tag[0].upper(), tag[2:]
    return "", tag


def chunks(tags: Sequence[str]) -> list[Chunk]:
    """As in conlleval, an I- tag that continues nothing opens a name."""
    found: list[Chunk] = []
    is_open = False
    for index in [index for index, tag in enumerate(tags) if tag not in OUTSIDE]:
        prefix, label = split_tag(tags[index])
        is_open = is_open and found[-1][1] == index
        if is_open and prefix not in _OPENING and found[-1][2].casefold() == label.casefold():
            found[-1] = (found[-1][0], index + 1, found[-1][2])
        else:
            found.append((index, index + 1, label))
        is_open = prefix not in _CLOSING
    return found


def tags_of(found: Iterable[Chunk], length: int, encoding: str = "iob2") -> list[str]:
    """IOB2 opens every name with B-, IOB1 only one that touches another of its label, and IO none."""
    tags = ["O"] * length
    previous = (-1, "")
    for first, after, label in found:
        tags[first:after] = [f"I-{label}"] * (after - first)
        if encoding == "iob2" or (encoding == "iob1" and previous == (first, label)):
            tags[first] = f"B-{label}"
        previous = (after, label)
    return tags
