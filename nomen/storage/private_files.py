"""The files in the cache folder. Loading one can run code, so none is loaded that another user could have written."""

import os
import stat
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from nomen.errors import NomenError
from nomen.storage.files import whole_file

_CHECKSUM_BYTES = 4
_BLOCK_BYTES = 1 << 18


@contextmanager
def opened(kind: str, key: str) -> Iterator[IO[bytes]]:
    """Raises OSError where there is no sound file."""
    path = _folder() / f"{kind}-{key}"
    with path.open("rb") as file:
        checksum, found = file.read(_CHECKSUM_BYTES), 0
        for block in iter(partial(file.read, _BLOCK_BYTES), b""):
            found = zlib.crc32(block, found)
        # Asked of the open file, since the folder could be swapped after its own check.
        if checksum != found.to_bytes(_CHECKSUM_BYTES) or not _is_private(os.fstat(file.fileno())):
            with suppress(OSError):
                path.unlink()
            raise OSError(f"{path} is damaged, or open to other users")
        # What has not been used for the longest time goes first.
        with suppress(OSError):
            os.utime(path)
        file.seek(_CHECKSUM_BYTES)
        yield file


def load(kind: str, key: str) -> bytes:
    with opened(kind, key) as file:
        return file.read()


def is_wanted(kind: str, key: str) -> bool:
    """Whether there is no such file, and one could be stored."""
    try:
        folder = _folder()
    except OSError:
        return False
    return not (folder / f"{kind}-{key}").exists() and os.access(folder, os.W_OK)


def store(kind: str, key: str, content: bytes | memoryview, kept_of_the_kind: int) -> None:
    """Does nothing where the folder cannot be written."""
    with suppress(OSError, NomenError):
        folder = _folder()
        path = folder / f"{kind}-{key}"
        path.parent.mkdir(mode=0o700, exist_ok=True)
        # A file that is replaced would hand on its permissions.
        path.unlink(missing_ok=True)
        with whole_file(path) as out:
            if sys.platform != "win32":
                os.fchmod(out.fileno(), 0o644)
            out.write(zlib.crc32(content).to_bytes(_CHECKSUM_BYTES))
            out.write(content)
        for old in sorted(folder.glob(f"{kind}-*"), key=os.path.getmtime)[:-kept_of_the_kind]:
            old.unlink()


def _folder() -> Path:
    """NOMEN_CACHE, unless other users can write to it, and else the user's usual cache folder."""
    if (chosen := os.environ.get("NOMEN_CACHE")) and _is_private(_made(Path(chosen))):
        return Path(chosen)
    from platformdirs import user_cache_path

    if _is_private(_made(usual := user_cache_path("nomen"))):
        return usual
    raise PermissionError(f"other users can write to {usual}")


def _made(folder: Path) -> os.stat_result:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.stat()


def _is_private(status: os.stat_result) -> bool:
    if sys.platform == "win32":
        return True
    # The administrator, who may have filled the cache of a container, could change nomen itself.
    return status.st_uid in (os.geteuid(), 0) and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
