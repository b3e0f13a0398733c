"""A zip file that is no format's own is taken as a folder. Nothing of it is ever unpacked to the disk."""

import re
import stat
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nomen.corpora.folders import NOTES, PassedOver, is_hidden, no_file_in
from nomen.errors import NomenError
from nomen.formats.choosing import is_plain_zip
from nomen.formats.table import FORMATS
from nomen.formats.tool_settings import is_named_as_settings, is_tool_settings
from nomen.storage.files import Input

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MAX_FILES = 100_000
_HAS_PASSWORD, _NAME_IS_UTF8 = 0x1, 0x800
_UNSAFE = re.compile(r"^/|^[A-Za-z]:|(?:^|/)\.\.(?:/|$)|[\x00-\x1f\x7f]")


class Member(NamedTuple):
    # Its path in the zip file.
    name: str
    source: Input
    # The names of the files and folders beside it.
    siblings: list[str]


def is_zipped_folder(source: Input, from_: str | None = None) -> bool:
    """A pipe in a named format is left unread, so that it can be streamed."""
    if from_ and (".zip" in FORMATS[from_].suffixes or not source.plain_name.lower().endswith(".zip")):
        return False
    # A fault is for the reader to tell.
    with suppress(NomenError):
        return not source.is_folder and is_plain_zip(source)
    return False


def files_of(source: Input, from_: str | None = None, passed_over: PassedOver | None = None) -> Iterator[Input]:
    """The file itself, or those in it."""
    if is_zipped_folder(source, from_):
        yield from (member.source for member in members(source, passed_over or PassedOver()))
    else:
        yield source


def members(source: Input, passed_over: PassedOver) -> Iterator[Member]:
    """In the order of a folder's files, and one at a time in memory. A bad one tells its fault when it is read."""
    with source.archive() as archive:
        if len(archive.infolist()) > MAX_FILES:
            raise NomenError(f"holds more than {MAX_FILES:,} files; unpack it, and give the folder", source.name)
        listed: dict[tuple[str, ...], list[ZipInfo]] = {}
        siblings: dict[tuple[str, ...], dict[str, None]] = {}
        for info in archive.infolist():
            name = _name_of(info)
            parts = ("unsafe",) if _UNSAFE.search(name) else tuple(p for p in name.split("/") if p not in ("", "."))
            if parts and not name.endswith("/") and not any(map(is_hidden, parts)):
                listed.setdefault(parts, []).append(info)
                for depth, part in enumerate(parts):
                    siblings.setdefault(parts[:depth], {})[part] = None
        names = {folder: list(each) for folder, each in siblings.items()}
        is_empty = True
        for parts in sorted(listed):
            file = _unpacked(source, archive, listed[parts], Path(source.name, *parts))
            if parts[-1].endswith(NOTES) or (is_named_as_settings(parts[-1]) and is_tool_settings(file)):
                passed_over.add(Path(file.name))
            else:
                is_empty = False
                yield Member("/".join(parts), file, names[parts[:-1]])
    if is_empty:
        raise no_file_in(Path(source.name), passed_over)


def _name_of(info: "ZipInfo") -> str:
    """Many programs write names in UTF-8 and do not say so."""
    name = info.filename
    with suppress(UnicodeError):
        name = name if info.flag_bits & _NAME_IS_UTF8 else name.encode("cp437").decode()
    return name.replace("\\", "/")


def _unpacked(source: Input, archive: "ZipFile", infos: list["ZipInfo"], path: Path) -> Input:
    import zipfile

    info, empty = infos[-1], source.relative(path, b"")
    if _UNSAFE.search(name := _name_of(info)):
        return replace(empty, fault=NomenError(f"the name {name[:200]!r} in it is unsafe; zip it anew", source.name))
    if len(infos) > 1:
        cause = "several files in the zip file have this name"
    elif stat.S_ISLNK(info.external_attr >> 16):
        cause = "is a link, which is not followed in a zip file"
    elif info.flag_bits & _HAS_PASSWORD:
        cause = "has a password; unpack the zip file, and give the folder"
    # The others cannot be unpacked a little at a time.
    elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        cause = "is packed in an unusual way; unpack the zip file, and give the folder"
    else:
        try:
            return replace(source.member(archive, info.filename), path=path)
        except NomenError as fault:
            cause = fault.cause
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
            cause = f"cannot unpack it: {error}"
    return replace(empty, fault=NomenError(cause, path))
