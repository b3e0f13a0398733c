"""Files that are being written, and take their names only when they are whole."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import IO

_OPEN_FILES = "/proc/self/fd"
# A folder may be shared between machines, and a process number means something on one of them only.
_MARK = ".nomen-" if sys.platform == "win32" else f".nomen-{os.uname().nodename}-"


@contextmanager
def replacing(target: Path) -> Iterator[IO[bytes]]:
    """On Linux the file has no name until the end, so that even a killed process leaves nothing."""
    nameless = _nameless(target.parent)
    partial = None if nameless else partial_name(target.parent)
    try:
        with nameless or Path(partial or "").open("w+b") as raw:
            yield raw
            raw.flush()
            if nameless:
                with suppress(FileExistsError):
                    return _link(raw, target)
                _link(raw, partial := partial_name(target.parent))
        assert partial
        if target.exists():
            partial.chmod(target.stat().st_mode)
        partial.replace(target)
    finally:
        if partial and partial.exists():
            partial.unlink()


def partial_name(folder: Path) -> Path:
    """A new hidden name. What has it is removed by a later run, should this process be killed."""
    _sweep(folder)
    return folder / f"{_MARK}{os.getpid()}-{os.urandom(4).hex()}.part"


def _nameless(folder: Path) -> IO[bytes] | None:
    if sys.platform == "linux" and os.access(_OPEN_FILES, os.R_OK):
        # Network file systems do not offer it.
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o666), "w+b")
    return None


def _link(raw: IO[bytes], name: Path) -> None:
    # Only with a descriptor does Python call linkat, which follows the link. An absolute path makes no use of it.
    os.link(f"{_OPEN_FILES}/{raw.fileno()}", name, src_dir_fd=raw.fileno())


@lru_cache(maxsize=1024)
def _sweep(folder: Path) -> None:
    for partial in folder.glob(f"{_MARK}*.part"):
        owner = partial.name.removeprefix(_MARK).split("-")[:-1]
        with suppress(OSError):
            if len(owner) == 1 and owner[0].isdecimal() and _has_ended(int(owner[0])):
                import shutil

                shutil.rmtree(partial) if partial.is_dir() else partial.unlink()


def _has_ended(process: int) -> bool:
    try:
        # On Windows any signal would end the process.
        if sys.platform != "win32":
            os.kill(process, 0)
    except ProcessLookupError:
        return True
    return False
