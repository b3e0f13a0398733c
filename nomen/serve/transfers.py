"""Uploaded files into documents, and documents into a file to download."""

import io
import re
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from werkzeug.exceptions import RequestEntityTooLarge

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.corpora.zipped import files_of
from nomen.errors import NomenError
from nomen.formats.choosing import input_format
from nomen.formats.format import Format
from nomen.formats.output import File, named, write_zip
from nomen.formats.tables.rows import Row
from nomen.storage.files import Input, named_input, without_compression

# Markup makes a .docx or an XMI file many times larger than its text.
UNPACKED_TIMES_LARGER = 10
_LONGEST_NAME = 60
_DOCUMENT_BYTES = 100
_LONGEST_STEM_BYTES = 200
_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f\x7f<>:"|?*\ud800-\udfff]+')


class Upload(NamedTuple):
    documents: list[Document]
    # The formats that they were read from, and the file's name if they came in one.
    formats: set[Format]
    name: str = ""


def read_upload(
    name: str,
    data: bytes,
    reader: Format | None,
    limit: int,
    tags: TagSet,
    encoding: str | None = None,
    text_column: str = "",
) -> Upload:
    whole_name = unicodedata.normalize("NFC", name.replace("\\", "/").rpartition("/")[2].replace("\0", ""))
    name = whole_name[-_LONGEST_NAME:].lstrip(".") or "text"
    formats: set[Format] = set()

    def read(file: Input) -> Iterator[Document]:
        formats.add(format_ := reader or input_format(file))
        return format_.read_to_tag(file, tags)

    # Some readers look for a file beside their own. In an empty folder they find none of the server's.
    with tempfile.TemporaryDirectory(prefix="nomen-") as folder:
        try:
            packed = replace(named_input(Path(folder, name), encoding, text_column), data=data)
            source = _unpacked(packed, limit * UNPACKED_TIMES_LARGER)
            files = files_of(source, reader.name if reader else None)
            unpacked = (_unpacked(file, limit * UNPACKED_TIMES_LARGER) for file in files)
            return Upload(_within(limit, (each for file in unpacked for each in read(file))), formats, whole_name)
        except NomenError as error:
            raise NomenError(str(error).replace(str(Path(folder, "_"))[:-1], "")) from None


def _within(limit: int, documents: Iterable[Document]) -> list[Document]:
    """A small Parquet file may hold millions of rows."""
    held, characters, size = [], 0, 0
    for document in documents:
        held.append(document)
        characters += len(document.text) or 1
        size += _DOCUMENT_BYTES + (document.original.weight if isinstance(document.original, Row) else 0)
        if characters > limit or size > limit * UNPACKED_TIMES_LARGER:
            raise RequestEntityTooLarge
    return held


def as_download(documents: list[Document], writer: Format, uploaded: str = "") -> File:
    """One file, which is a zip file where the format needs several. It is named after the file that was uploaded."""
    out = io.BytesIO()
    stem = _stem(uploaded) or (next(named(documents))[0] if len(documents) == 1 else "documents")
    if not writer.file_each:
        writer.write(documents, out)
        return f"{stem}-tagged{writer.suffixes[0]}", out.getvalue()
    files: list[File] = list(writer.files(documents))
    if len(files) == 1:
        return f"{stem}-tagged{Path(files[0][0]).suffix}", files[0][1]
    write_zip(files, out)
    return f"{stem}-{writer.name}.zip", out.getvalue()


def _stem(name: str) -> str:
    stem = _NOT_IN_A_FILE_NAME.sub("_", without_compression(Path(name)).stem).strip(". ")
    return stem.encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore")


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
