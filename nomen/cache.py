"""Compiled lists and grammars in the user's cache folder, keyed by their content."""

import contextlib
import gc
import hashlib
import os
import pickle
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar, cast

from nomen.errors import NomenError
from nomen.files import whole_file
from nomen.resources import PACKAGE, shown

T = TypeVar("T")

_KEPT_OF_A_KIND = 12
# The code that shapes what is stored is part of the key, so an upgrade never reads an old layout.
_COMPILERS = ("lists/*.py", "rules/*.*", "tokenise/*.py", "evidence.py", "tags.py")


def cached(kind: str, files: Iterable[Path], settings: object, compile_: Callable[[], T]) -> T:
    """What `compile_` makes of the files. A damaged or unwritable cache only costs time."""
    path = _folder() / f"{kind}-{fingerprint(files, settings)}.pickle"
    with without_collector():
        with contextlib.suppress(Exception):
            stored = memoryview(path.read_bytes())
            if stored[:4] == _checksum(stored[4:]):
                return cast(T, pickle.loads(stored[4:]))
        compiled = compile_()
        payload = pickle.dumps(compiled, pickle.HIGHEST_PROTOCOL)
    with contextlib.suppress(OSError, NomenError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with whole_file(path) as out:
            out.write(_checksum(payload) + payload)
        for old in sorted(path.parent.glob(f"{kind}-*.pickle"), key=os.path.getmtime)[:-_KEPT_OF_A_KIND]:
            old.unlink()
    return compiled


def fingerprint(files: Iterable[Path], settings: object) -> str:
    digest = hashlib.sha256(repr((sys.version_info[:2], settings)).encode())
    for path in (*(path for pattern in _COMPILERS for path in sorted(PACKAGE.glob(pattern))), *files):
        try:
            digest.update(os.fsencode(shown(path)) + b"\0" + path.read_bytes() + b"\0")
        except OSError as error:
            raise NomenError(f"cannot read: {error.strerror}", path) from None
    return digest.hexdigest()[:32]


@contextlib.contextmanager
def without_collector() -> Iterator[None]:
    """Pause the cycle collector, which would rescan every object of a large structure as it grows."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _folder() -> Path:
    if chosen := os.environ.get("NOMEN_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("nomen")


def _checksum(payload: bytes | memoryview) -> bytes:
    return zlib.crc32(payload).to_bytes(4)
