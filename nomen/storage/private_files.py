"""The files in the cache folder. Loading one can run code, so none is loaded that another user could have written."""

import os
import stat
import sys
import zlib
from contextlib import suppress
from pathlib import Path

from nomen.errors import NomenError
from nomen.storage.files import whole_file


def load(kind: str, key: str) -> memoryview:
    """Raises OSError where there is no sound file."""
    path = _folder() / f"{kind}-{key}"
    with path.open("rb") as file:
        # Asked of the open file, since the folder could be swapped after its own check.
        stored = memoryview(file.read() if _is_private(os.fstat(file.fileno())) else b"")
    if stored[:4] != _checksum(stored[4:]):
        raise OSError(f"{path} is damaged, or open to other users")
    # What has not been used for the longest time goes first.
    with suppress(OSError):
        os.utime(path)
    return stored[4:]


def store(kind: str, key: str, content: bytes, kept_of_the_kind: int) -> None:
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
            out.write(_checksum(content) + content)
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


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(4)
