"""Inputs, compressed or not, and outputs that appear whole or not at all."""

import errno
import io
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING

from nomen.errors import FatalError, NomenError
from nomen.storage.compression import COMPRESSIONS, lzma_error, through_compression
from nomen.storage.encodings import UTF8, codec_name, decoded, narrowed, wide_encoding, with_guess
from nomen.storage.limits import Meter, TooLarge
from nomen.storage.line_blocks import line_ends, whole_lines
from nomen.storage.partial_files import replacing

if TYPE_CHECKING:
    from zipfile import ZipFile

# For any bytes that are held at once. A format's own limit, which its reader gets as a `meter`, may be lower.
MAX_WHOLE_BYTES = 256 << 20
MAX_UNZIPPED_BYTES = 1 << 30
STDIN = Path("-")
ZIP_HEAD = "PK\x03\x04\n"
_BLOCK_BYTES = 1 << 20
_HEAD_BYTES = 1 << 16
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EROFS)


@dataclass
class Input:
    """A file, bytes that are already at hand, or standard input (neither)."""

    path: Path | None = None
    data: bytes | None = None
    # Whether a suffix such as .gz is to be believed.
    is_compressed: bool = True
    # Where `data` is a part of the file, the number of the line that it begins with.
    first_line: int = 1
    # As `codec_name` gives it. Empty means that it is to be guessed, and `is_guess` that it has been.
    encoding: str = ""
    is_guess: bool = False
    # Why a pipe could not be kept in memory. Its first bytes may give a better reason to refuse it.
    fault: NomenError | None = None
    meter: Meter | None = field(default=None, compare=False)
    # The column of a table, or the field of a JSON line, that holds the text. Empty means that it is to be found.
    text_column: str = ""
    _raw: IO[bytes] | None = field(default=None, init=False, repr=False, compare=False)

    @property
    def name(self) -> str:
        return str(self.path) if self.path else "stdin"

    @property
    def plain_name(self) -> str:
        """The file name without its folder and its compression suffix."""
        return without_compression(self.path).name if self.path else self.name

    @property
    def is_folder(self) -> bool:
        """A folder is one input only where it is an annotation tool's project."""
        return self.data is None and self.path is not None and self.path.is_dir()

    @property
    def position(self) -> int:
        """How far an open file has been read, in bytes as they are stored."""
        return self._raw.tell() if self._raw and self._raw.seekable() else 0

    def in_memory(self) -> "Input":
        """The same input, read once and uncompressed, for a reader that goes through it twice."""
        return Input(
            self.path, self.content(), is_compressed=False, encoding=self.encoding, text_column=self.text_column
        )

    def as_stored(self) -> "Input":
        """The same input in memory, and still compressed, for another machine."""
        return replace(self, data=replace(self, is_compressed=False).content())

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if self.fault:
            raise self.fault
        try:
            raw: IO[bytes]
            if self.data is not None:
                raw = io.BytesIO(self.data)
            else:
                raw = self.path.open("rb") if self.path else sys.stdin.buffer
            named = self.path if self.is_compressed else None
            with raw if self.path else nullcontext(), through_compression(raw, named, "rb") as stream:
                self._raw = raw
                yield self.meter.measuring(stream, self.name) if self.meter else stream
        except (OSError, EOFError, zlib.error, lzma_error()) as error:
            raise cannot_read(error, self.name) from None
        finally:
            self._raw = None

    def content(self) -> bytes:
        return self.joined(self._chunks(_BLOCK_BYTES))

    def joined(self, blocks: Iterable[bytes]) -> bytes:
        """Stops at the limit, so that a small compressed file cannot fill the memory."""
        whole = io.BytesIO()
        for block in blocks:
            whole.write(block)
            if whole.tell() > MAX_WHOLE_BYTES:
                raise too_large("it", self.name)
        return whole.getvalue()

    def text(self) -> str:
        return "".join(part.decoded() for part in self.in_memory().parts(_BLOCK_BYTES))

    def start(self) -> bytes:
        """The first bytes. A pipe can be read only once, so it is kept in memory."""
        if self.data is None and not (self.path and self.path.is_file()):
            chunks = replace(self, is_compressed=False, meter=None)._chunks(_HEAD_BYTES)
            self.data = next(chunks, b"")
            try:
                self.data = self.joined(chain([self.data], chunks))
            except NomenError as fault:
                self.fault = fault
        with replace(self, fault=None, meter=None).open() as stream:
            return stream.read(_HEAD_BYTES)

    def head(self) -> str:
        """The first lines, well enough decoded to tell a format by. For a zip file, ZIP_HEAD and its names."""
        start = self.start()
        if start.startswith(b"PK\x03\x04"):
            with self.archive() as archive:
                return ZIP_HEAD + "\n".join(archive.namelist())
        return self.roughly_decoded(start)

    def roughly_decoded(self, start: bytes) -> str:
        return start.decode(wide_encoding(start, self.encoding) or UTF8, "replace").removeprefix("\ufeff")

    def members(self, suffixes: tuple[str, ...]) -> Iterator["Input"]:
        """The files with these suffixes in a zip file, which must have one with the first suffix."""
        with self.archive() as archive:
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
            if not any(name.lower().endswith(suffixes[0]) for name in names):
                raise NomenError(f"holds no {suffixes[0]} file", self.name)
            for name in names:
                if name.lower().endswith(suffixes):
                    yield self.member(archive, name)

    def member(self, archive: "ZipFile", name: str) -> "Input":
        path = Path(self.name, name.lstrip("/"))
        if (size := archive.getinfo(name).file_size) > MAX_WHOLE_BYTES:
            raise too_large("it", str(path))
        # With no size given, all is unpacked at once, however much more it is than the zip file claims.
        with archive.open(name) as stream:
            return self.relative(path, stream.read(size + 1))

    def relative(self, path: Path, data: bytes | None = None) -> "Input":
        """A file in it or beside it, with the same encoding and limit."""
        meter = self.meter and Meter(self.meter.limit, "it")
        return Input(path, data, encoding=self.encoding, meter=meter, text_column=self.text_column)

    @contextmanager
    def archive(self) -> Iterator["ZipFile"]:
        import zipfile

        try:
            with zipfile.ZipFile(io.BytesIO(replace(self, meter=None).content())) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
                    raise NomenError(f"holds more than {MAX_UNZIPPED_BYTES >> 20} MB when unzipped", self.name)
                yield archive
        except (zipfile.BadZipFile, RuntimeError, zlib.error, EOFError, ValueError) as error:
            raise NomenError(f"cannot read it as a zip file: {error}", self.name) from None

    def lines(self) -> Iterator[str]:
        """Stream the lines without their ends, whichever kind those are."""
        for part in self.parts(_BLOCK_BYTES):
            yield from part.decoded().replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")

    def parts(self, size: int) -> Iterator["Input"]:
        """Stream whole lines, about `size` bytes at a time. Each part knows the encoding of the whole file."""
        chunks = self._chunks(size)
        first = next(chunks, b"")
        chunks, encoding, line = chain([first], chunks), self.encoding, self.first_line
        if self.first_line == 1 and (wide := wide_encoding(first, encoding)):
            chunks, encoding = narrowed(chunks, wide, self.name), UTF8
        blocks = whole_lines(chunks, MAX_WHOLE_BYTES, too_large("a line", self.name))
        for block, settled in ((block, encoding) for block in blocks) if encoding else with_guess(blocks):
            yield Input(
                self.path,
                block,
                False,
                line,
                settled,
                is_guess=self.is_guess or not encoding,
                text_column=self.text_column,
            )
            line += line_ends(block)

    def decoded(self) -> str:
        """The text of one of the `parts`."""
        return decoded(self.data or b"", self.encoding, self.name, self.first_line, is_guess=self.is_guess)

    def _chunks(self, size: int) -> Iterator[bytes]:
        with self.open() as stream:
            yield from iter(lambda: stream.read(size), b"")


def named_input(path: Path, encoding: str | None = None, text_column: str | int | None = None) -> Input:
    """A file, its encoding and its column of text as a user names them."""
    return Input(
        None if path == STDIN else path,
        encoding=codec_name(encoding) if encoding else "",
        text_column=str(text_column or ""),
    )


def too_large(what: str, name: str) -> NomenError:
    limit = f"{MAX_WHOLE_BYTES >> 20} MB"
    return TooLarge(f"{what} is larger than {limit}, the most that is read at once; split it into documents", name)


def without_compression(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """Write beside `path`, compressed if its name says so, and move into place once all is written."""
    try:
        # A device or pipe, such as /dev/null, is written to and never replaced.
        is_special = path.exists() and not path.is_file()
        opened = path.open("wb") if is_special else replacing(path.resolve() if path.is_symlink() else path)
        with opened as raw, through_compression(raw, path, "wb") as stream:
            yield stream
    except OSError as error:
        raise cannot_write(error, path) from None


def cannot_read(error: Exception, name: str) -> NomenError:
    return NomenError(f"cannot read: {getattr(error, 'strerror', None) or error}", name)


def cannot_write(error: OSError, path: Path) -> NomenError:
    return (FatalError if error.errno in _NO_ROOM else NomenError)(f"cannot write: {error.strerror or error}", path)
