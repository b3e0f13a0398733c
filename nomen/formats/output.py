"""Puts documents in a format in one place: a file, a folder, a zip file or standard output."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO

from nomen.core.document import Document
from nomen.errors import NomenError
from nomen.formats.declarations import COMMENT
from nomen.formats.format import Format
from nomen.formats.schema_copies import SCHEMA_FOLDER, schema_files, with_xsd
from nomen.formats.table import FORMATS
from nomen.formats.tool_settings import is_tool_settings
from nomen.storage.files import Input, cannot_write, whole_file, without_compression
from nomen.storage.partial_files import partial_name
from nomen.storage.resources import SCHEMAS

File = tuple[str, bytes]

_UNSAFE_IN_NAME = re.compile(r"[^\w.+-]+")
_DEVICE_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")
_MAX_NAME_BYTES = 180


def save(documents: Iterable[Document], format_: Format, path: Path | None, *, xsd: bool = False) -> None:
    """With `xsd`, nomen's XML points at its schema, and a file gets a copy of the schema beside it."""
    check_xsd(xsd, format_)
    schema = {}
    if xsd:
        documents, schema["xsd"] = with_xsd(documents, SCHEMA_FOLDER if path else SCHEMAS.as_uri())
    if path is None:
        if format_.has_companions and sys.stdout.isatty():
            raise several_files(format_.name)
        format_.write(documents, sys.stdout.buffer, **schema)
    elif format_.file_each and (path.is_dir() or not (path.suffix or path.exists())):
        save_files(format_.files(documents), path)
    elif path.suffix.lower() == ".zip":
        if not format_.file_each:
            raise NomenError(f"{format_.name} is one file; end the name in .gz, .bz2 or .xz to compress it", path)
        with whole_file(path) as out:
            write_zip(format_.files(documents), out)
    else:
        with whole_file(path) as out:
            beside: Iterable[File] = ()
            if xsd:
                format_.write(documents, out, **schema)
                beside = schema_files()
            elif hasattr(format_.writing_code, "write_named"):
                beside = format_.write_named(documents, out, without_compression(path))
            else:
                format_.write(documents, out)
            if beside and (path.is_file() or not path.exists()):
                save_files(beside, path.parent)


def check_xsd(xsd: bool, format_: Format) -> None:
    if xsd and not format_.has_schema:
        raise NomenError(f"--xsd is for nomen's own XML, and the output is {format_.name}")


def save_files(files: Iterable[File], folder: Path) -> None:
    """Adds all of the files to the folder, or none. A file that is there, perhaps corrected, is never replaced."""
    import shutil

    is_new, staging = not folder.exists(), partial_name(folder)
    try:
        folder.mkdir(exist_ok=True)
        staging.mkdir()
        staged = {}
        for number, (name, content) in enumerate(files):
            target = folder / name
            if not target.exists():
                staged[target] = staging / str(number)
                staged[target].write_bytes(content)
            elif is_tool_settings(Input(Path(name), content)):
                _check_offers_new_tags(target, content)
            elif target.read_bytes() != content:
                raise is_in_the_way(target)
        for target, partial in staged.items():
            target.parent.mkdir(exist_ok=True)
            partial.replace(target)
        is_new = False
    except OSError as error:
        raise cannot_write(error, folder) from None
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        if is_new and folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()


def is_in_the_way(file: Path) -> NomenError:
    return NomenError("is there already, with other content; remove it or choose another folder", file)


def _check_offers_new_tags(settings: Path, wanted: bytes) -> None:
    """A tool's settings stay as they are, so they must not lack a tag that the new files use."""
    if declared := COMMENT.search(wanted.decode()):
        offered = re.split(r"[^\w/]+", settings.read_text("utf-8", "replace").replace("-", "/"))
        if missing := [tag for tag in declared[1].split() if tag not in offered]:
            raise NomenError(f"is there already, without the tag {missing[0]}; add it, or remove the file", settings)


def write_zip(files: Iterable[File], out: IO[bytes]) -> None:
    import zipfile

    with zipfile.ZipFile(out, "w") as archive:
        for name, content in files:
            # ZipInfo's fixed date makes the same content give the same bytes.
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED, 3)


def named(documents: Iterable[Document]) -> Iterator[tuple[str, Document]]:
    """Each document with a file name made from its id: with no suffix, safe on any system and unlike the others."""
    suffixes = tuple(suffix for format_ in FORMATS.values() for suffix in format_.suffixes)
    taken: dict[str, int] = {}
    for document in documents:
        stem = document.id.rpartition(".")[0] if document.id.lower().endswith(suffixes) else document.id
        # A Mac gives å as two characters, and the second is no letter.
        stem = unicodedata.normalize("NFC", stem)
        stem = _UNSAFE_IN_NAME.sub("_", stem).encode()[:_MAX_NAME_BYTES].decode(errors="ignore").strip("._-")
        unique = stem = f"_{stem}" if _DEVICE_ON_WINDOWS.match(stem) else stem or "document"
        while unique.casefold() in taken:
            taken[stem.casefold()] += 1
            unique = f"{stem}-{taken[stem.casefold()]}"
        taken[unique.casefold()] = 1
        yield unique, document


def only(documents: Iterable[Document], format_name: str) -> Document:
    first = list(islice(documents, 2))
    if len(first) > 1:
        raise several_files(format_name)
    return first[0] if first else Document("")


def several_files(format_name: str) -> NomenError:
    return NomenError(f"these documents need a file each as {format_name}; give a folder or a .zip file with -o")
