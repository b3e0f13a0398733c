"""Reads brat's standoff format: NAME.txt with NAME.ann."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats import declarations
from nomen.formats.annotations import in_order
from nomen.formats.standoff.brat.lines import Lines
from nomen.formats.standoff.brat.settings import SETTINGS
from nomen.storage.files import ZIP_HEAD, Input, without_compression


def recognises(head: str) -> bool:
    return head.startswith(ZIP_HEAD) and re.search(r"(?im)\.ann$", head) is not None


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    if source.head().startswith(ZIP_HEAD):
        members = {member.name.lower(): member for member in source.members((".ann", ".txt", SETTINGS))}
        for name, member in members.items():
            if name.endswith(".ann"):
                above = (members.get(str(folder / SETTINGS)) for folder in Path(name).parents)
                text = members.get(name.removesuffix("ann") + "txt")
                yield _document(member, text, next(filter(None, above), None), tags)
    elif source.path is None or source.data is not None:
        raise NomenError("brat needs the .ann file and the .txt file; give them in a .zip file", source.name)
    else:
        stem, compression = Path(source.plain_name).stem, source.path.name.removeprefix(source.plain_name)
        annotations, text = (_beside(source, stem, suffix, compression) for suffix in (".ann", ".txt"))
        settings = next(map(Input, _nearest_settings(source.path)), None)
        is_the_text = text and text.path == source.path
        yield _document(annotations if is_the_text and annotations else source, text, settings, tags)


def companions(annotations: Path) -> list[Path]:
    plain = without_compression(annotations)
    packed = annotations.name.removeprefix(plain.name)
    names = (plain.stem + suffix + ending for suffix in (".txt", ".TXT", ".ann") for ending in (packed, ""))
    return [file for name in names if (file := annotations.parent / name).is_file()] + _nearest_settings(annotations)


def _nearest_settings(annotations: Path) -> list[Path]:
    """As in brat, a folder without settings has those of the folders above it."""
    return [file for folder in annotations.absolute().parents if os.access(file := folder / SETTINGS, os.R_OK)][:1]


def _beside(source: Input, stem: str, suffix: str, compression: str) -> Input | None:
    path = Path(source.name)
    names = (
        path.with_name(stem + ending + packed) for ending in (suffix, suffix.upper()) for packed in (compression, "")
    )
    return next((source.relative(name) for name in names if name.exists()), None)


def _document(annotations: Input, text_file: Input | None, settings_file: Input | None, tags: TagSet) -> Document:
    written = list(annotations.lines())
    if text_file is None:
        raise NomenError(f"its text, {Path(annotations.plain_name).stem}.txt, is not beside it", annotations.name)
    text, settings = text_file.text(), ""
    if settings_file:
        settings = settings_file.roughly_decoded(settings_file.content())
        tags = declarations.with_declared(tags, " ".join(declarations.COMMENT.findall(settings)), settings_file.name)
    # Offsets differ by tool: some count a byte order mark, and some a CRLF as one. The names' own text tells.
    readings = [(text, 0), (text, 1), (text.replace("\r\n", "\n"), 0), (re.sub("\r?\n", "\r\n", text), 0)]
    faults = []
    for reading, shift in readings:
        try:
            lines = Lines.parsed(written, reading, shift, settings, annotations.name, tags)
        except NomenError as fault:
            faults.append(fault)
        else:
            entities = in_order((bound.entity for bound in lines.bound if bound.is_name), annotations.name)
            return Document(reading, text_file.plain_name, entities=entities, original=lines, new_tags=tags.new)
    raise faults[0]
