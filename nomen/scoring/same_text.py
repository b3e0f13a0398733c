"""Carries one file's entities over to another file of the same text, however each is spaced and divided."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from nomen.core.document import Document, Entity
from nomen.errors import NomenError

_VISIBLE = re.compile(r"\S")
_SHOWN = 30


class TextsDiffer(NomenError):
    pass


def carried_over(documents: Iterable[Document], others: Iterable[Document]) -> Iterator[tuple[Document, list[Entity]]]:
    """Each document with the entities that `others` have on its text. Texts that differ are refused."""
    rest = iter(others)
    # The others' characters without spaces, and their entities, with offsets that count such characters.
    ahead, used, done = "", 0, 0
    waiting: deque[Entity] = deque()
    for document in documents:
        visible = "".join(document.text.split())
        parts, length = [], len(ahead) - used
        while length < len(visible) and (other := next(rest, None)):
            waiting += _without_spaces(other, done + length)
            parts.append("".join(other.text.split()))
            length += len(parts[-1])
        if parts:
            ahead, used = ahead[used:] + "".join(parts), 0
        if not ahead.startswith(visible, used):
            raise TextsDiffer(_difference(document, visible, ahead[used:]))
        places = _places(document.text) if waiting else []
        entities = []
        while waiting and waiting[0].start < done + len(visible):
            entity = waiting.popleft()
            start, end = places[entity.start - done], places[min(entity.end - done, len(visible)) - 1] + 1
            entities.append(replace(entity, start=start, end=end, text=document.text[start:end]))
        used, done = used + len(visible), done + len(visible)
        yield document, entities
    if extra := ahead[used:] or next((other.text.strip() for other in rest if other.text.strip()), ""):
        raise TextsDiffer(f"the texts differ: this one goes on with {extra[:_SHOWN]!r} after the other has ended")


def _places(text: str) -> list[int]:
    return [character.start() for character in _VISIBLE.finditer(text)]


def _without_spaces(document: Document, offset: int) -> list[Entity]:
    places = _places(document.text) if document.entities else []
    moved = (
        replace(entity, start=offset + bisect_left(places, entity.start), end=offset + bisect_left(places, entity.end))
        for entity in document.entities
    )
    return [entity for entity in moved if entity.start < entity.end]


def _difference(document: Document, visible: str, other: str) -> str:
    same = next(index for index, character in enumerate(visible) if character != other[index : index + 1])
    place = _places(document.text)[same]
    found = f"has {other[same : same + _SHOWN]!r} (spaces left out)" if other[same:] else "has ended"
    return (
        f"the texts differ at character {place} of document {document.id}: "
        f"this one {found} where the other has {document.text[place : place + _SHOWN]!r}"
    )
