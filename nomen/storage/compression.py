"""Streams through gzip, bzip2 or xz, as a file's name says."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}


@contextmanager
def through_compression(raw: IO[bytes], path: Path | None, mode: str) -> Iterator[IO[bytes]]:
    module = COMPRESSIONS.get(path.suffix.lower()) if path else None
    if module is None:
        yield raw
        return
    library = importlib.import_module(module)
    # With no name and no time in the gzip header, the same content gives the same bytes.
    with library.GzipFile("", mode, 6, raw, mtime=0) if module == "gzip" else library.open(raw, mode) as stream:
        yield stream


def lzma_error() -> type[Exception]:
    from lzma import LZMAError

    return LZMAError
