"""Uploaded files into documents, and documents into a file to download."""

import io
import tempfile
import zipfile
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from werkzeug.exceptions import RequestEntityTooLarge

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.choosing import input_format
from nomen.formats.format import Format
from nomen.formats.output import File, named, write_zip
from nomen.storage.files import Input, named_input

# Markup makes a .docx or an XMI file many times larger than its text.
UNPACKED_TIMES_LARGER = 10
_LONGEST_NAME = 60


def read_upload(
    name: str, data: bytes, reader: Format | None, limit: int, tags: TagSet, encoding: str | None = None
) -> list[Document]:
    name = name.replace("\\", "/").rpartition("/")[2].replace("\0", "")[-_LONGEST_NAME:].lstrip(".") or "text"
    # Some readers look for a file beside their own. In an empty folder they find none of the server's.
    with tempfile.TemporaryDirectory(prefix="nomen-") as folder:
        try:
            packed = replace(named_input(Path(folder, name), encoding), data=data)
            source = _unpacked(packed, limit * UNPACKED_TIMES_LARGER)
            documents = list((reader or input_format(source)).read_to_tag(source, tags))
        except NomenError as error:
            raise NomenError(str(error).replace(str(Path(folder, "_"))[:-1], "")) from None
    if sum(len(document.text) for document in documents) > limit:
        raise RequestEntityTooLarge
    return documents


def as_download(documents: list[Document], writer: Format) -> File:
    """One file, which is a zip file where the format needs several."""
    out = io.BytesIO()
    stem = next(named(documents))[0] if len(documents) == 1 else "documents"
    if not writer.file_each:
        writer.write(documents, out)
        return f"{stem}-tagged{writer.suffixes[0]}", out.getvalue()
    files: list[File] = list(writer.files(documents))
    if len(files) == 1:
        return f"{stem}-tagged{Path(files[0][0]).suffix}", files[0][1]
    write_zip(files, out)
    return f"{stem}-{writer.name}.zip", out.getvalue()


def _unpacked(source: Input, limit: int) -> Input:
    with source.open() as stream:
        data = stream.read(limit + 1)
    if len(data) > limit or _unzipped_size(data, limit, 2) > limit:
        raise RequestEntityTooLarge
    return replace(source, data=data, is_compressed=False)


def _unzipped_size(data: bytes, limit: int, depth: int) -> int:
    """An INCEpTION project has zip files inside it. A damaged one is its reader's to report."""
    size = 0
    faults = (zipfile.BadZipFile, ValueError, RuntimeError, zlib.error, EOFError)
    with suppress(*faults), zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        for member in archive.infolist() if depth else ():
            if size <= limit:
                with archive.open(member) as stream:
                    size += _unzipped_size(stream.read(member.file_size), limit, depth - 1)
    return size
