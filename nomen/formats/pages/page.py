"""PAGE XML. A file is a document, and its names stand in the lines' `custom`, as Transkribus has them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import itemgetter
from typing import IO

from nomen.core.document import Document, Entity, Span
from nomen.core.places import Stretch, stretches_in
from nomen.core.tags import TagSet
from nomen.formats.annotations import from_utf16, label_of, tag_of, to_utf16
from nomen.formats.output import File
from nomen.formats.pages import marks, page_custom
from nomen.formats.pages.lines import composed
from nomen.formats.pages.page_lines import HOLDERS, Held, lines_of
from nomen.formats.pages.splicing import Markup, parsed, value_of
from nomen.storage.files import Input

_Part = tuple[Span, page_custom.Tag]

_WIKIDATA, _REGISTER = "wikiData", "wikidata:"


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    root, data, encoding = parsed(source, "PcGts", "PAGE XML")
    by_line = {id(held.line): held for held in lines_of(root)}
    text, layout, used = composed(held.line for held in by_line.values())
    lines = [by_line[id(line)] for line in used]
    names = marks.Names(text, tags, source)
    for span, tag in _joined(text, _parts(lines, layout, tags), layout):
        id_ = tag.properties.get(_WIKIDATA, "")
        names.add(span, "" if tag.signed else tag.kind, tag.signed, id_ and _REGISTER + id_)
    numbers = {holder: number for number, holder in enumerate(root.iter(*(f"{{*}}{name}" for name in HOLDERS)))}
    # Transkribus counts as Java does. The last number is where the line ends, with any hyphen.
    anchors: list[tuple[int, ...]] = [
        (numbers[held.holder], *(_in_java(held.text, held.offset + edge) for edge in (0, len(held.line.text))))
        for held in lines
    ]
    yield names.document(layout, marks.Scan("page", data, encoding, anchors))


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    marks.write(documents, out, "page", _splice)


def files(documents: Iterable[Document]) -> Iterator[File]:
    return marks.files(documents, "page", _splice)


def _in_java(text: str, offset: int) -> int:
    return to_utf16(text, offset) if max(text, default="") > "\uffff" else offset


def _parts(lines: list[Held], layout: list[Stretch], tags: TagSet) -> Iterator[_Part]:
    """Each line's share of the tags that are names. Others mark such things as abbreviations and italics."""
    for held, stretch in zip(lines, layout, strict=True):
        custom = held.holder.get("custom", "")
        for tag in page_custom.tags_in(custom) if "offset" in custom else ():
            offset, length = (tag.properties.get(key, "") for key in ("offset", "length"))
            is_name = tag.signed or tag_of(tag.kind, tags)[0]
            if is_name and offset.isdecimal() and length.isdecimal() and len(offset + length) < 20:
                edges = (from_utf16(held.text, edge) - held.offset for edge in (int(offset), int(offset) + int(length)))
                start, end = (min(max(stretch.start + edge, stretch.start), stretch.end) for edge in edges)
                yield (start, end), tag


def _joined(text: str, parts: Iterable[_Part], layout: list[Stretch]) -> list[_Part]:
    """A name across lines has a part in each, and all of them say that it is continued."""
    names: list[_Part] = []
    line_after = {stretch.end: following.start for stretch, following in pairwise(layout)}
    # The numbers of the names that reach a line's end, by their kind and where they would go on.
    unfinished: dict[tuple[str, int | None], int] = {}
    for (start, end), tag in sorted(parts, key=itemgetter(0)):
        if not (name := text[start:end].strip()):
            continue
        start = text.index(name, start)
        end, number = start + len(name), len(names)
        if tag.properties.get("continued") == "true":
            number = unfinished[tag.kind, line_after.get(end)] = unfinished.pop((tag.kind, start), number)
        if number == len(names):
            names.append(((start, end), tag))
        else:
            names[number] = (names[number][0][0], end), names[number][1]
    return names


def _splice(markup: Markup, document: Document, scan: marks.Scan, entities: list[Entity]) -> None:
    added: dict[int, list[str]] = {}
    for entity in entities:
        lines = stretches_in(document.layout, entity.start, entity.end)
        for line in lines:
            stretch, (holder, first, last) = document.layout[line], scan.anchors[line]
            text = document.text[stretch.start : stretch.end]
            start = first + _in_java(text, max(entity.start - stretch.start, 0))
            end = first + _in_java(text, entity.end - stretch.start) if line == lines[-1] else last
            added.setdefault(holder, []).append(_written(entity, start, end, is_continued=len(lines) > 1))
    for number, tag in enumerate(tag for tag in markup.tags(*HOLDERS) if not tag["ends"]):
        custom = old = value_of(tag, "custom") if number in added or page_custom.SIGNED in tag[0] else ""
        for earlier in page_custom.tags_in(old):
            if earlier.signed and ",manual" not in earlier.signed:
                custom = custom.replace(earlier.written, "", 1)
        custom = custom if custom == old else custom.lstrip()
        if (new := " ".join(filter(None, [custom, *added.get(number, ())]))) != old:
            markup.set(tag, "custom", new)


def _written(entity: Entity, start: int, end: int, *, is_continued: bool) -> str:
    properties = {
        "offset": start,
        "length": end - start,
        "continued": "true" * is_continued,
        page_custom.SIGNED: marks.signature(entity),
        _WIKIDATA: entity.id.removeprefix(_REGISTER) if entity.id.startswith(_REGISTER) else "",
    }
    return page_custom.written(page_custom.kind_of(entity.type) or label_of(entity), properties)
