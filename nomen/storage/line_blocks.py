"""Cuts a stream of bytes at its line ends, whichever kind those are."""

from collections.abc import Iterable, Iterator


def whole_lines(chunks: Iterable[bytes], longest_line: int, too_long: Exception) -> Iterator[bytes]:
    held = bytearray()
    for chunk in chunks:
        # A carriage return at the very end may have its line feed in the next chunk.
        if end := max(chunk.rfind(b"\n"), chunk.rfind(b"\r", 0, -1)) + 1:
            yield b"".join((held, chunk[:end]))
            held.clear()
        held += chunk[end:]
        if len(held) > longest_line:
            raise too_long
    if held:
        yield bytes(held)


def line_ends(data: bytes) -> int:
    return data.count(b"\n") + (data.count(b"\r") - data.count(b"\r\n") if b"\r" in data else 0)
