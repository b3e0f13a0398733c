"""Compiled lists and grammars in the user's cache folder, keyed by their content."""

import contextlib
import gc
import hashlib
import os
import pickle
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TypeVar, cast

from nomen.errors import NomenError
from nomen.storage.files import cannot_read, whole_file
from nomen.storage.resources import DATA, GRAMMARS, PACKAGE

T = TypeVar("T")

_KEPT_OF_A_KIND = 12
# The code that shapes what is stored is part of the key, so an upgrade never reads an old layout.
_COMPILERS = ("lists/*.py", "rules/*.*", "text/*.py", "core/*.py")


def cached(kind: str, files: Iterable[Path], settings: object, compile_: Callable[[], T]) -> T:
    """What `compile_` makes of the files. A damaged or unwritable cache only costs time."""
    path = _folder() / f"{kind}-{fingerprint(files, settings)}.pickle"
    with without_collector():
        with contextlib.suppress(Exception):
            stored = memoryview(path.read_bytes())
            if stored[:4] == _checksum(stored[4:]):
                loaded = cast(T, pickle.loads(stored[4:]))
                # What has not been used for the longest time goes first.
                with contextlib.suppress(OSError):
                    os.utime(path)
                return loaded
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
    compilers = [path for pattern in _COMPILERS for path in sorted(PACKAGE.glob(pattern))]
    compilers += sorted((GRAMMARS / "common").glob("*.toml"))
    return digest([*compilers, *files], (sys.version_info[:2], settings))


def digest(files: Iterable[Path], settings: object, contents: Iterable[bytes] = ()) -> str:
    """The same for nomen's own files wherever it is installed."""
    whole = hashlib.sha256(ascii(settings).encode())
    for content in chain(chain.from_iterable(map(_name_and_content, files)), contents):
        whole.update(len(content).to_bytes(8))
        whole.update(content)
    return whole.hexdigest()[:32]


def _name_and_content(path: Path) -> tuple[bytes, bytes]:
    name = next((path.relative_to(top).as_posix() for top in (PACKAGE, DATA) if path.is_relative_to(top)), path)
    try:
        return os.fsencode(name), path.read_bytes()
    except OSError as error:
        raise cannot_read(error, str(path)) from None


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
