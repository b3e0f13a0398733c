"""brat's standoff format: NAME.txt, NAME.ann, and the settings that offer nomen's tags."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from nomen.core.document import Document, Entity
from nomen.core.nesting import all_spans
from nomen.core.tags import BUILT_IN, TagSet
from nomen.errors import NomenError
from nomen.formats import declarations
from nomen.formats.annotations import colour_of, from_utf16, in_order, label_of, labelled, labels_offered
from nomen.formats.documents.text import encoded
from nomen.formats.output import File, named, only, write_zip
from nomen.storage.files import ZIP_HEAD, Input, without_compression

_TEXT_BOUND = re.compile(r"T\S*\s+(\S+) +(\d+ +\d+(?:; *\d+ +\d+)*)(?:\s(.*))?")
# Relations, events, attributes, normalisations, notes and equivalences.
_OTHER_KINDS = re.compile(r"(?:[REAMN]\d\S*|#\S*|\*)(?:\s|$)")
_SETTINGS = "annotation.conf"
_NOT_IN_TYPE = re.compile(r"[^\w-]")
# A line of the file can hold no line end and no tab, so a name that has one is written in fragments.
_FRAGMENT = re.compile(r"\S(?:(?:[^\S\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029]|\S)*\S)?")


def recognises(head: str) -> bool:
    return head.startswith(ZIP_HEAD) and re.search(r"(?im)\.ann$", head) is not None


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    if source.head().startswith(ZIP_HEAD):
        members = {member.name.lower(): member for member in source.members((".ann", ".txt", _SETTINGS))}
        tags = _with_declared(tags, (member for name, member in members.items() if name.endswith(_SETTINGS)))
        for name, member in members.items():
            if name.endswith(".ann"):
                yield _document(member, members.get(name.removesuffix("ann") + "txt"), tags)
    elif source.path is None or source.data is not None:
        raise NomenError("brat needs the .ann file and the .txt file; give them in a .zip file", source.name)
    else:
        stem, compression = Path(source.plain_name).stem, source.path.name.removeprefix(source.plain_name)
        annotations, text = (_beside(source, stem, suffix, compression) for suffix in (".ann", ".txt"))
        tags = _with_declared(tags, map(Input, _nearest_settings(source.path)))
        yield _document(annotations if text and text.path == source.path and annotations else source, text, tags)


def companions(annotations: Path) -> list[Path]:
    plain = without_compression(annotations)
    packed = annotations.name.removeprefix(plain.name)
    names = (plain.stem + suffix + ending for suffix in (".txt", ".TXT", ".ann") for ending in (packed, ""))
    return [file for file in map(annotations.with_name, names) if file.is_file()] + _nearest_settings(annotations)


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    write_zip(files(documents), out)


def write_named(documents: Iterable[Document], out: IO[bytes], path: Path) -> list[File]:
    if path.suffix.lower() != ".ann":
        raise NomenError("brat is several files; give a folder, a .zip file or a name that ends in .ann", path)
    document = only(documents, "brat")
    out.write(_annotations(document))
    return [
        (f"{path.stem}.txt", encoded(document)),
        *_settings(set(map(label_of, all_spans(document.entities))), document.tag_set),
    ]


def files(documents: Iterable[Document]) -> Iterator[File]:
    used: set[str] = set()
    tags = BUILT_IN
    for stem, document in named(documents):
        tags = tags.including(document.new_tags)
        used.update(map(label_of, all_spans(document.entities)))
        yield f"{stem}.txt", encoded(document)
        yield f"{stem}.ann", _annotations(document)
    yield from _settings(used, tags)


def _nearest_settings(annotations: Path) -> list[Path]:
    """As in brat, a folder without settings has those of the folders above it."""
    return [file for folder in annotations.absolute().parents if os.access(file := folder / _SETTINGS, os.R_OK)][:1]


def _with_declared(tags: TagSet, settings: Iterable[Input]) -> TagSet:
    for file in settings:
        written = declarations.COMMENT.findall(file.head())
        tags = declarations.with_declared(tags, " ".join(written), file.name)
    return tags


def _beside(source: Input, stem: str, suffix: str, compression: str) -> Input | None:
    path = Path(source.name)
    names = (
        path.with_name(stem + ending + packed) for ending in (suffix, suffix.upper()) for packed in (compression, "")
    )
    return next((Input(name, encoding=source.encoding) for name in names if name.exists()), None)


def _document(annotations: Input, text_file: Input | None, tags: TagSet) -> Document:
    lines = list(annotations.lines())
    if text_file is None:
        raise NomenError(f"its text, {Path(annotations.plain_name).stem}.txt, is not beside it", annotations.name)
    text = text_file.text()
    # Offsets differ by tool: some count a byte order mark, and some a CRLF as one. The names' own text tells.
    readings = [(text, 0), (text, 1), (text.replace("\r\n", "\n"), 0), (re.sub("\r?\n", "\r\n", text), 0)]
    faults = []
    for reading, shift in readings:
        try:
            entities = list(_entities(lines, reading, shift, annotations.name, tags))
        except NomenError as fault:
            faults.append(fault)
        else:
            return Document(
                reading, text_file.plain_name, entities=in_order(entities, annotations.name), new_tags=tags.new
            )
    raise faults[0]


def _entities(lines: list[str], text: str, shift: int, file: str, tags: TagSet) -> Iterator[Entity]:
    for number, line in enumerate(map(str.strip, lines), 1):
        try:
            if found := _TEXT_BOUND.fullmatch(line):
                offsets = [int(offset) - shift for offset in found[2].replace(";", " ").split()]
                yield _entity(text, offsets, found[1], found[3] or "", tags)
            elif line and not _OTHER_KINDS.match(line):
                raise ValueError("expected a line such as: T1<tab>PRS-HUM 0 4<tab>Ylva")
        except ValueError as error:
            raise NomenError(str(error), file, number) from None


def _entity(text: str, offsets: list[int], label: str, quoted: str, tags: TagSet) -> Entity:
    start, end = min(offsets), max(offsets)
    if len(offsets) > 2:
        offsets.sort()
        if any(text[a:b].strip() for a, b in zip(offsets[1::2], offsets[2::2], strict=False)):
            raise ValueError(f"{quoted!r} has other text between its fragments, and an entity is one stretch")
    if quoted and text[start:end].split() != quoted.split():
        found = text[start:end]
        start, end = from_utf16(text, start), from_utf16(text, end)
        if text[start:end].split() != quoted.split():
            raise ValueError(f"the text at {min(offsets)}-{max(offsets)} is {found[:80]!r}, not {quoted!r}")
    return labelled(text, start, end, label, tags)


def _annotations(document: Document) -> bytes:
    lines = []
    for number, entity in enumerate(all_spans(document.entities), 1):
        if fragments := list(_FRAGMENT.finditer(document.text, entity.start, entity.end)):
            spans = ";".join(f"{fragment.start()} {fragment.end()}" for fragment in fragments)
            lines.append(f"T{number}\t{_type(label_of(entity))} {spans}\t{' '.join(f[0] for f in fragments)}\n")
    return "".join(lines).encode("utf-8", "replace")


def _type(label: str) -> str:
    return _NOT_IN_TYPE.sub("-", label)


def _settings(used: set[str], tags: TagSet) -> list[File]:
    labels = labels_offered(used, tags)
    types = "".join(f"{_type(label)}\n" for label in labels)
    colours = "".join(f"{_type(label)}\tbgColor:{colour_of(label, tags)}\n" for label in labels)
    return [
        (
            _SETTINGS,
            f"{declarations.comment(tags)}[entities]\n{types}\n[relations]\n\n[events]\n\n[attributes]\n".encode(),
        ),
        ("visual.conf", f"[labels]\n\n[drawing]\n{colours}".encode()),
    ]
