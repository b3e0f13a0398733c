"""Inputs, compressed or not, and outputs that appear whole or not at all."""

import codecs
import errno
import importlib
import io
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING

from nomen.errors import FatalError, NomenError
from nomen.storage.partial_files import replacing

if TYPE_CHECKING:
    from zipfile import ZipFile

COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
# For whatever is held in memory at once: a file that is read whole, a line, a document.
MAX_WHOLE_BYTES = 256 << 20
MAX_UNZIPPED_BYTES = 1 << 30
ZIP_HEAD = "PK\x03\x04\n"
_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_BLOCK_BYTES = 1 << 20
_HEAD_BYTES = 1 << 16
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EROFS)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")


@dataclass
class Input:
    """A file, bytes that are already at hand, or standard input (neither)."""

    path: Path | None = None
    data: bytes | None = None
    # Whether a suffix such as .gz is to be believed.
    is_compressed: bool = True
    # Where `data` is a part of the file, the number of the line that it begins with.
    first_line: int = 1
    _raw: IO[bytes] | None = field(default=None, init=False, repr=False, compare=False)

    @property
    def name(self) -> str:
        return str(self.path) if self.path else "stdin"

    @property
    def plain_name(self) -> str:
        """The file name without its folder and its compression suffix."""
        return without_compression(self.path).name if self.path else self.name

    @property
    def position(self) -> int:
        """How far an open file has been read, in bytes as they are stored."""
        return self._raw.tell() if self._raw and self._raw.seekable() else 0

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
                self._raw = raw
                yield stream
        except (OSError, EOFError, zlib.error, _lzma_error()) as error:
            raise cannot_read(error, self.name) from None
        finally:
            self._raw = None

    def content(self) -> bytes:
        with self.open() as stream:
            return self.joined(iter(lambda: stream.read(_BLOCK_BYTES), b""))

    def joined(self, blocks: Iterable[bytes]) -> bytes:
        """Stops at the limit, so that a small compressed file cannot fill the memory."""
        whole = io.BytesIO()
        for block in blocks:
            whole.write(block)
            if whole.tell() > MAX_WHOLE_BYTES:
                raise too_large("it", self.name)
        return whole.getvalue()

    def text(self) -> str:
        return decode(self.content(), self.name)

    def head(self) -> str:
        """The first lines, well enough decoded to tell a format by. For a zip file, ZIP_HEAD and its names."""
        if self.data is None and (self.path is None or self.path.is_fifo()):
            # A pipe can be read only once.
            self.data = Input(self.path, is_compressed=False).content()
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
        for block in self.blocks(_BLOCK_BYTES):
            text = decode(block, self.name).replace("\r\n", "\n").replace("\r", "\n")
            yield from text.removesuffix("\n").split("\n")

    def blocks(self, size: int) -> Iterator[bytes]:
        """Stream whole lines, about `size` bytes at a time."""
        with self.open() as stream:
            while block := stream.read(size):
                if block.startswith(_WIDE):
                    # Two-byte text cannot be cut at a newline byte.
                    text = decode(self.joined(chain([block], iter(lambda: stream.read(size), b""))), self.name)
                    yield from Input(self.path, text.encode("utf-8", "replace"), is_compressed=False).blocks(size)
                elif len(rest := stream.readline(MAX_WHOLE_BYTES + 1)) > MAX_WHOLE_BYTES:
                    raise too_large("a line", self.name)
                else:
                    yield block + rest


def too_large(what: str, name: str) -> NomenError:
    limit = f"{MAX_WHOLE_BYTES >> 20} MB"
    return NomenError(f"{what} is larger than {limit}, the most that is read at once; split it into documents", name)


def decode(data: bytes, name: str) -> str:
    import logging

    from bs4.dammit import UnicodeDammit

    if not data:
        return ""
    # Its warning would name no file.
    logging.getLogger("bs4.dammit").disabled = True
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text or len(_CONTROLS.findall(text, 0, 1000)) > 20:
        line = text.count("\n", 0, max(text.find("\0"), 0)) + 1
        raise NomenError("binary data, not text in UTF-8, Windows-1252 or UTF-16 with a byte order mark", name, line)
    if decoded.contains_replacement_characters:
        line = text.count("\n", 0, max(text.find("\ufffd"), 0)) + 1
        raise NomenError("some bytes are text neither in UTF-8 nor in Windows-1252", name, line)
    return text


def without_compression(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """Write beside `path`, compressed if its name says so, and move into place once all is written."""
    try:
        # A device or pipe, such as /dev/null, is written to and never replaced.
        is_special = path.exists() and not path.is_file()
        opened = path.open("wb") if is_special else replacing(path.resolve() if path.is_symlink() else path)
        with opened as raw, _through_compression(raw, path, "wb") as stream:
            yield stream
    except OSError as error:
        raise cannot_write(error, path) from None


def cannot_read(error: Exception, name: str) -> NomenError:
    return NomenError(f"cannot read: {getattr(error, 'strerror', None) or error}", name)


def cannot_write(error: OSError, path: Path) -> NomenError:
    return (FatalError if error.errno in _NO_ROOM else NomenError)(f"cannot write: {error.strerror or error}", path)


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
