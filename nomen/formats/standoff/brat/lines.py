"""The lines of an .ann file: spans with their ids, and the relations, events, attributes and notes about them."""

import re
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import quote, unquote

from nomen.core.document import Entity, Span
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.annotations import from_utf16, marked, short_id, tag_of
from nomen.formats.standoff.brat.settings import spellings

_TEXT_BOUND = re.compile(r"(T\S*)\s+(\S+) +(\d+ +\d+(?:; *\d+ +\d+)*)(?:\s(.*))?")
_OTHER_KINDS = re.compile(r"(?:[REAMN]\d\S*|#\S*|\*)(?:\s|$)")
_NORMALISATION = re.compile(r"N\S*\s+\S+ (T\S*) ([^\s:]+:\S+)")
_TRIGGER = re.compile(r"E\S*\s+[^\s:]+:(T\S*)")
# brat wants a database's name before every id, and no spaces. This stands before the ids that are otherwise.
_NO_DATABASE = "id:"


@dataclass
class Bound:
    """A line that marks a stretch of the text."""

    id: str
    type: str
    fragments: list[Span]
    # The word that an event hangs on is no name, unless its type is one of nomen's.
    is_name: bool
    entity: Entity | None
    # The normalisation line that gave the entity its id.
    link: str = ""


@dataclass
class Lines:
    """The `original` of a document, from which the writer gives back all that is no name."""

    bound: list[Bound]
    others: list[str]
    # The text of the annotation.conf that holds for it.
    settings: str

    @classmethod
    def parsed(cls, written: list[str], text: str, shift: int, settings: str, file: str, tags: TagSet) -> "Lines":
        lines, labels = cls([], [], settings), spellings(settings)
        triggers = {found[1] for line in written if (found := _TRIGGER.match(line.strip()))}
        for number, line in enumerate(written, 1):
            try:
                if found := _TEXT_BOUND.fullmatch(line.strip()):
                    label = labels.get(found[2], found[2])
                    offsets = sorted(int(offset) - shift for offset in found[3].replace(";", " ").split())
                    fragments = _fragments(text, offsets, found[4] or "")
                    is_name = found[1] not in triggers or bool(tag_of(label, tags)[0])
                    entity = _entity(text, fragments, label, tags) if is_name else None
                    lines.bound.append(Bound(found[1], found[2], fragments, is_name, entity))
                elif _OTHER_KINDS.match(line.strip()):
                    lines.others.append(line.lstrip())
                elif line.strip():
                    raise ValueError("expected a line such as: T1<tab>PRS-HUM 0 4<tab>Ylva")
            except ValueError as error:
                raise NomenError(str(error), file, number) from None
        by_id = {bound.id: bound for bound in lines.bound}
        lines.others = [line for line in lines.others if not _gives_id(line, by_id)]
        return lines


def reference(id_: str) -> str:
    """An entity's id as a normalisation line has it."""
    is_fit = re.fullmatch(r"[^\s:]+:\S+", id_) and not id_.startswith(_NO_DATABASE)
    return id_ if is_fit else _NO_DATABASE + quote(id_, errors="replace")


def _gives_id(line: str, by_id: dict[str, Bound]) -> bool:
    """Whether it is a name's first normalisation. The name then gets its id."""
    found = _NORMALISATION.match(line)
    if not (found and (bound := by_id.get(found[1])) and bound.entity and not bound.link):
        return False
    id_ = found[2]
    bound.entity.id = unquote(id_.removeprefix(_NO_DATABASE)) if id_.startswith(_NO_DATABASE) else short_id(id_)
    bound.link = line
    return True


def _fragments(text: str, offsets: list[int], quoted: str) -> list[Span]:
    readings = [
        list(zip(each[::2], each[1::2], strict=True)) for each in (offsets, [from_utf16(text, n) for n in offsets])
    ]
    for fragments in readings:
        if not quoted or "".join(quoted.split()) == "".join("".join(text[a:b] for a, b in fragments).split()):
            return fragments
    first, last = offsets[0], offsets[-1]
    raise ValueError(f"the text at {first}-{last} is {text[first:last][:80]!r}, not {quoted!r}")


def _entity(text: str, fragments: list[Span], label: str, tags: TagSet) -> Entity | None:
    if any(text[a:b].strip() for (_, a), (b, _) in pairwise(fragments)):
        quoted = " ".join(text[a:b] for a, b in fragments)
        raise ValueError(f"{quoted!r} has other text between its fragments, and an entity is one stretch")
    return marked(text, fragments[0][0], fragments[-1][1], label, tags)
