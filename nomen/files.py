"""Inputs, compressed or not, and outputs that appear whole or not at all."""

import codecs
import importlib
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING

from nomen.errors import NomenError

if TYPE_CHECKING:
    from zipfile import ZipFile

COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
MAX_UNZIPPED_BYTES = 1 << 30
ZIP_HEAD = "PK\x03\x04\n"
_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_BLOCK_BYTES = 1 << 20
_HEAD_BYTES = 1 << 16
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")


@dataclass
class Input:
    """A file, bytes that are already at hand, or standard input (neither)."""

    path: Path | None = None
    data: bytes | None = None
    # Whether a suffix such as .gz is to be believed.
    is_compressed: bool = True

    @property
    def name(self) -> str:
        return str(self.path) if self.path else "stdin"

    @property
    def plain_name(self) -> str:
        """The file name without its folder and its compression suffix."""
        return without_compression(self.path).name if self.path else self.name

    def in_memory(self) -> "Input":
        """The same input, read once and uncompressed, for a reader that goes through it twice."""
        return Input(self.path, self.content(), is_compressed=False)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            raw: IO[bytes]
            if self.data is not None:
                raw = io.BytesIO(self.data)
            else:
                raw = self.path.open("rb") if self.path else sys.stdin.buffer
            named = self.path if self.is_compressed else None
            with raw if self.path else nullcontext(), _through_compression(raw, named, "rb") as stream:
                yield stream
        except (OSError, EOFError, zlib.error, _lzma_error()) as error:
            raise NomenError(f"cannot read: {getattr(error, 'strerror', None) or error}", self.name) from None

    def content(self) -> bytes:
        with self.open() as stream:
            return stream.read()

    def text(self) -> str:
        return decode(self.content(), self.name)

    def head(self) -> str:
        """The first lines, well enough decoded to tell a format by. For a zip file, ZIP_HEAD and its names."""
        if self.data is None and (self.path is None or self.path.is_fifo()):
            # A pipe can be read only once.
            self.data = self.path.read_bytes() if self.path else sys.stdin.buffer.read()
        with self.open() as stream:
            start = stream.read(_HEAD_BYTES)
        if start.startswith(b"PK\x03\x04"):
            with self._archive() as archive:
                return ZIP_HEAD + "\n".join(archive.namelist())
        return start.decode("utf-16" if start.startswith(_WIDE) else "utf-8-sig", "replace")

    def members(self, suffixes: tuple[str, ...]) -> Iterator["Input"]:
        """The files with these suffixes in a zip file, which must have one with the first suffix."""
        with self._archive() as archive:
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
            if not any(name.lower().endswith(suffixes[0]) for name in names):
                raise NomenError(f"holds no {suffixes[0]} file", self.name)
            for name in names:
                if name.lower().endswith(suffixes):
                    yield Input(Path(self.name, name.lstrip("/")), archive.read(name))

    @contextmanager
    def _archive(self) -> Iterator["ZipFile"]:
        import zipfile

        try:
            with zipfile.ZipFile(io.BytesIO(self.content())) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
                    raise NomenError(f"holds more than {MAX_UNZIPPED_BYTES >> 20} MB when unzipped", self.name)
                yield archive
        except (zipfile.BadZipFile, RuntimeError, zlib.error, EOFError, ValueError) as error:
            raise NomenError(f"cannot read it as a zip file: {error}", self.name) from None

    def lines(self) -> Iterator[str]:
        """Stream the lines without their ends, whichever kind those are."""
        with self.open() as stream:
            while block := stream.read(_BLOCK_BYTES):
                # Two-byte text cannot be cut at a newline byte.
                is_wide = block.startswith(_WIDE)
                block += stream.read() if is_wide else stream.readline()
                text = decode(block, self.name).replace("\r\n", "\n").replace("\r", "\n")
                yield from text.removesuffix("\n").split("\n")


def decode(data: bytes, name: str) -> str:
    from bs4.dammit import UnicodeDammit

    if not data:
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text or len(_CONTROLS.findall(text, 0, 1000)) > 20:
        line = text.count("\n", 0, max(text.find("\0"), 0)) + 1
        raise NomenError("binary data, not text in UTF-8, Windows-1252 or UTF-16 with a byte order mark", name, line)
    return text


def without_compression(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """Write beside `path`, compressed if its name says so, and move into place once all is written."""
    target = path.resolve()
    # A device or pipe, such as /dev/null, is written to and never replaced.
    is_special = path.exists() and not path.is_file()
    partial = path if is_special else target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with partial.open("wb") as raw, _through_compression(raw, path, "wb") as stream:
            yield stream
        if not is_special:
            if target.exists():
                partial.chmod(target.stat().st_mode)
            partial.replace(target)
    except OSError as error:
        raise NomenError(f"cannot write: {error.strerror or error}", path) from None
    finally:
        if not is_special and partial.exists():
            partial.unlink()


@contextmanager
def _through_compression(raw: IO[bytes], path: Path | None, mode: str) -> Iterator[IO[bytes]]:
    module = COMPRESSIONS.get(path.suffix.lower()) if path else None
    if module is None:
        yield raw
        return
    library = importlib.import_module(module)
    # With no name and no time in the gzip header, the same content gives the same bytes.
    with library.GzipFile("", mode, 6, raw, mtime=0) if module == "gzip" else library.open(raw, mode) as stream:
        yield stream


def _lzma_error() -> type[Exception]:
    from lzma import LZMAError

    return LZMAError
