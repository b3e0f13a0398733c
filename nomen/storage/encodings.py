"""Bytes to text. A file has one encoding, which is named, marked or guessed once."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from nomen.errors import NomenError
from nomen.storage.line_blocks import line_ends

UTF8 = "utf-8"
# UTF-32's mark begins as UTF-16's does.
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
# Enough to guess from, and how far a stream is read ahead in search of it.
_SAMPLE_BYTES = 1 << 17
_MOST_READ_AHEAD = 32 << 20
_IN_CONTEXT = re.compile(rb"[\x80-\xff](?:[\0-\x7f]{0,60}[\x80-\xff]){0,1000}[\x80-\xff]{0,3}")
_CONTEXT_BYTES = 30
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")


def codec_name(name: str) -> str:
    """Python's name for an encoding that a user has named."""
    try:
        "\n".encode(name).decode(name)
    except (LookupError, ValueError):
        raise NomenError(
            f"unknown encoding {name!r}; name one such as utf-8, windows-1252, macroman or cp850"
        ) from None
    return codecs.lookup(name).name.removesuffix("-sig")


def wide_encoding(start: bytes, named: str) -> str:
    """The file's encoding if a line end in it is not the one byte of ASCII, and else ""."""
    if marked := next((name for name in _WIDE if start.startswith("\ufeff".encode(name))), ""):
        return marked
    if named and named not in ("utf-16", "utf-32"):
        return "" if "\n".encode(named) == b"\n" else named
    # With no mark, the empty upper half of most Latin letters tells.
    start = start[:4000]
    for name in _WIDE if b"\0" in start else ():
        text = start.decode(name, "replace")
        if name.startswith(named) and not _CONTROLS.search(text) and 2 * sum(c < "\u0100" for c in text) > len(text):
            return name
    return named and f"{named}-le"


def is_binary(text: str) -> bool:
    return "\0" in text or len(_CONTROLS.findall(text, 0, 1000)) > 20


def narrowed(chunks: Iterable[bytes], encoding: str, file: str) -> Iterator[bytes]:
    """Wide text as UTF-8, which can be cut at any line end."""
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    try:
        for chunk in chain(filter(None, chunks), [b""]):
            text = decoder.decode(chunk, final=not chunk)
            line += text.count("\n")
            yield text.encode(UTF8, "surrogatepass")
    except UnicodeDecodeError as error:
        line += error.object[: error.start].decode(encoding, "replace").count("\n")
        raise _stray(error, encoding, file, line) from None


def with_guess(blocks: Iterator[bytes]) -> Iterator[tuple[bytes, str]]:
    """Each block of whole lines with the file's encoding, which the first bytes outside ASCII settle."""
    for block in blocks:
        if not block.isascii():
            held, encoding = [block], UTF8
            if not is_utf8(block):
                held, encoding = _read_ahead(block, blocks)
            yield from ((each, encoding) for each in chain(held, blocks))
            return
        yield block, UTF8


def is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def decoded(data: bytes, encoding: str, file: str, first_line: int, *, is_guess: bool) -> str:
    """Some whole lines, without the file's byte order mark."""

    def fault(cause: str, place: int) -> NomenError:
        return NomenError(cause, file, first_line + line_ends(data[:place]))

    data = data.removeprefix(codecs.BOM_UTF8) if first_line == 1 else data
    if b"\0" in data or is_binary(data[:1000].decode("latin-1")):
        raise fault("binary data, not text", max(data.find(0), 0))
    if is_guess and encoding != UTF8:
        from nomen.storage.guessing import places_of_utf8

        for place in places_of_utf8(data):
            raise fault(f"this line is UTF-8, but those before it are {encoding}; mend it, or give --encoding", place)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise _stray(error, encoding, file, first_line + line_ends(data[: error.start])) from None


def for_lists_and_rules(content: bytes, named: str) -> str:
    """They serve many runs, so the encoding of one run's texts holds for them only where they are not Unicode."""
    return "" if wide_encoding(b"", named) or b"\0" in content or is_utf8(content) else named


def _stray(error: UnicodeDecodeError, encoding: str, file: str, line: int) -> NomenError:
    cause = f"the file is read as {encoding}, but the byte {error.object[error.start]:#04x} is not"
    return NomenError(f"{cause}; mend this line, or name the right encoding with --encoding", file, line)


def _read_ahead(first: bytes, blocks: Iterator[bytes]) -> tuple[list[bytes], str]:
    from nomen.storage.guessing import guessed

    held, sample, size = [], bytearray(), 0
    for block in chain([first], blocks):
        held.append(block)
        for found in _IN_CONTEXT.finditer(block):
            sample += block[max(found.start() - _CONTEXT_BYTES, 0) : found.end() + _CONTEXT_BYTES] + b"\n"
            if len(sample) > _SAMPLE_BYTES:
                break
        size += len(block)
        if len(sample) > _SAMPLE_BYTES or size > _MOST_READ_AHEAD:
            break
    return held, guessed(bytes(sample))
