"""Writes names back into the ALTO file that they were found in."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import IO
from urllib.parse import quote

from nomen.core.document import Document, Entity
from nomen.core.places import stretches_in
from nomen.errors import NomenError
from nomen.formats.annotations import full_id, label_of
from nomen.formats.output import File
from nomen.formats.pages import marks
from nomen.formats.pages.alto import SIGNED
from nomen.formats.pages.splicing import Markup, Tag, escaped, value_of
from nomen.notes import note

_VERSION_1 = re.compile(r"ccs-gmbh\.com|alto[-_.]?v?1[-._]\d")
_VERSION_2_0 = re.compile(r"""[^\s"']*alto[-_.]?v?2[-._]0\.xsd""")
_SCHEMA_2_1 = "http://www.loc.gov/standards/alto/v2/alto-2-1.xsd"
_OWN_ID = re.compile(r"""(?<=["'])nomen-\d+(?=["'])""")


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    marks.write(documents, out, "alto", _splice)


def files(documents: Iterable[Document]) -> Iterator[File]:
    return marks.files(documents, "alto", _splice)


def _splice(markup: Markup, document: Document, scan: marks.Scan, entities: list[Entity]) -> None:
    taken = set(_OWN_ID.findall(markup.source)) - scan.earlier
    ids = (id_ for number in count(1) if (id_ := f"nomen-{number}") not in taken)
    # By the number of the line in the file, and of the String in the line.
    references: dict[tuple[int, int], list[str]] = defaultdict(list)
    declared = []
    for entity, id_ in zip(entities, ids, strict=False):
        declared.append(_attributes(entity, id_))
        for line in stretches_in(document.layout, entity.start, entity.end):
            for word in document.layout[line].words_in(entity.start, entity.end):
                references[scan.anchors[line][0], word].append(id_)
    frame: dict[str, Tag] = {}
    line = word = -1
    opened = 0
    names = "alto", "Tags", "NamedEntityTag", "ReadingOrder", "Layout", "TextBlock", "TextLine", "String"
    for tag in markup.tags(*names):
        name = tag["name"]
        if name == "NamedEntityTag":
            opened = opened if tag["ends"] else value_of(tag, "ID") in scan.earlier and tag.start()
            if opened and (tag["ends"] or tag[0].endswith("/>")):
                markup.replace(opened - len(markup.space_before(opened)), tag.end(), "")
        elif name not in ("TextBlock", "TextLine", "String"):
            frame.setdefault((tag["ends"] or "") + name, tag)
        elif not tag["ends"]:
            line, word = (line + 1, -1) if name == "TextLine" else (line, word + (name == "String"))
            _refer(markup, tag, scan.earlier, references.get((line, word), []) if name == "String" else [])
    if declared:
        _allow_tags(markup, frame["alto"], document.id)
        _declare(markup, frame, declared)


def _refer(markup: Markup, tag: Tag, earlier: frozenset[str], new: list[str]) -> None:
    if new or earlier:
        old = value_of(tag, "TAGREFS").split()
        if (ids := [id_ for id_ in old if id_ not in earlier] + new) != old:
            markup.set(tag, "TAGREFS", " ".join(ids))


def _attributes(entity: Entity, id_: str) -> str:
    signed = marks.signature(entity)
    values = {
        "ID": id_,
        "TYPE": label_of(entity),
        "LABEL": entity.text,
        "DESCRIPTION": signed and SIGNED + signed,
        "URI": quote(full_id(entity.id), safe="/:#?&=%@+,;~"),
    }
    return " ".join(f'{name}="{escaped(value)}"' for name, value in values.items() if value)


def _allow_tags(markup: Markup, root: Tag, file: str) -> None:
    """Tags came with version 2.1, which has the namespace of 2.0 and allows all that it does."""
    if _VERSION_1.search(root[0]) and "/ns-v" not in root[0]:
        raise NomenError("is ALTO 1, which has no place for names; use --to xml, jsonl or csv", file)
    if schema := _VERSION_2_0.search(markup.source, *root.span()):
        markup.replace(*schema.span(), _SCHEMA_2_1)
        note("named the schema of ALTO 2.1 in {count} file{s}, since 2.0 has no place for names", file)


def _declare(markup: Markup, frame: dict[str, Tag], declared: list[str]) -> None:
    """Last in Tags, which stands before ReadingOrder and Layout, and indented as those are."""
    anchor = frame.get("Tags") or frame.get("ReadingOrder") or frame.get("Layout") or frame["/alto"]
    prefix, space = anchor["prefix"] or "", markup.space_before(anchor.start())
    line_end, indent = ("\r\n" if "\r" in space else "\n") * ("\n" in space), space.rpartition("\n")[2]
    elements = "".join(f"{line_end}{indent * 2}<{prefix}NamedEntityTag {attributes}/>" for attributes in declared)
    closing = f"{line_end}{indent}</{prefix}Tags>"
    if end := frame.get("/Tags"):
        at = end.start() - len(markup.space_before(end.start()))
        markup.replace(at, at, elements)
    elif anchor["name"] == "Tags":
        markup.replace(anchor.end() - 2, anchor.end(), f">{elements}{closing}")
        markup.replace(anchor.end() - 2 - len(markup.space_before(anchor.end() - 2)), anchor.end() - 2, "")
    else:
        markup.replace(anchor.start(), anchor.start(), f"<{prefix}Tags>{elements}{closing}{line_end}{indent}")
