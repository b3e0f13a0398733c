"""Writes brat's standoff format. A document that came from brat keeps its spans' ids, and every line about them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import IO

from nomen.core.document import Document, Entity, Span
from nomen.core.nesting import all_spans
from nomen.core.tags import BUILT_IN
from nomen.errors import NomenError
from nomen.formats.annotations import label_of
from nomen.formats.documents.text import encoded
from nomen.formats.output import File, named, only, write_zip
from nomen.formats.standoff.brat.lines import Bound, Lines, reference
from nomen.formats.standoff.brat.settings import Settings, type_for

# A line of the file can hold no line end and no tab, so a name that has one is written in fragments.
_FRAGMENT = re.compile(r"\S(?:(?:[^\S\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029]|\S)*\S)?")


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    write_zip(files(documents), out)


def write_named(documents: Iterable[Document], out: IO[bytes], path: Path) -> list[File]:
    if path.suffix.lower() != ".ann":
        raise NomenError("brat is several files; give a folder, a .zip file or a name that ends in .ann", path)
    (_, text), (_, annotations), *settings = files([only(documents, "brat")])
    out.write(annotations)
    return [(f"{path.stem}.txt", text), *settings]


def files(documents: Iterable[Document]) -> Iterator[File]:
    settings, tags = Settings(), BUILT_IN
    for stem, document in named(documents):
        lines = document.original if isinstance(document.original, Lines) else Lines([], [], "")
        tags = tags.including(document.new_tags)
        settings.given = settings.given or lines.settings
        settings.labels.update(map(label_of, all_spans(document.entities)))
        settings.add_lines(lines.others)
        yield f"{stem}.txt", encoded(document)
        yield f"{stem}.ann", "".join(f"{line}\n" for line in _lines(document, lines)).encode("utf-8", "replace")
    yield from settings.files(tags)


def _lines(document: Document, old: Lines) -> Iterator[str]:
    # The words of the other lines, less the free text after their second tab.
    used = {word for line in old.others for word in re.split(r"[\s:]", "\t".join(line.split("\t")[:2]))}
    taken = used.union(*((bound.id, *bound.link.split()[:1]) for bound in old.bound))
    span_ids, link_ids = _unused("T", taken), _unused("N", taken)
    links = []
    for entity, bound in _paired(document, old):
        if entity is None and bound:
            # What other lines point to stays, or they would be lost.
            if bound.id in used:
                yield _line(document.text, bound.id, bound.type, bound.fragments)
                links += [bound.link] if bound.link else []
        elif entity and (found := [f.span() for f in _FRAGMENT.finditer(document.text, entity.start, entity.end)]):
            id_ = bound.id if bound else next(span_ids)
            yield _line(document.text, id_, type_for(label_of(entity)), found)
            if entity.id and bound and bound.entity and bound.entity.id == entity.id:
                links.append(bound.link)
            elif entity.id:
                name = " ".join(entity.text.split())
                links.append(f"{next(link_ids)}\tReference {id_} {reference(entity.id)}\t{name}")
    yield from (*links, *old.others)


def _paired(document: Document, old: Lines) -> Iterator[tuple[Entity | None, Bound | None]]:
    """Each span with the lines that it was read from, which are several for a repeat. Then the lines that are left."""
    there: dict[Span | None, list[Bound]] = defaultdict(list)
    for bound in old.bound:
        there[(bound.entity.start, bound.entity.end) if bound.entity else None].append(bound)
    for entity in all_spans(document.entities):
        held = there[entity.start, entity.end]
        same = [b for b in held if b.entity and (label_of(b.entity), b.entity.id) == (label_of(entity), entity.id)]
        if not (chosen := same or held[:1]):
            yield entity, None
        for bound in chosen:
            held.remove(bound)
            yield entity, bound
    yield from ((None, bound) for held in there.values() for bound in held)


def _unused(kind: str, taken: set[str]) -> Iterator[str]:
    return (id_ for number in count(1) if (id_ := f"{kind}{number}") not in taken)


def _line(text: str, id_: str, type_: str, fragments: list[Span]) -> str:
    offsets = ";".join(f"{start} {end}" for start, end in fragments)
    return f"{id_}\t{type_} {offsets}\t{' '.join(text[start:end] for start, end in fragments)}"
