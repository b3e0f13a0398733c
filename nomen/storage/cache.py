"""Compiled lists and grammars in the user's cache folder, keyed by their content."""

import contextlib
import gc
import hashlib
import os
import pickle
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TypeVar, cast

from nomen.storage import private_files
from nomen.storage.files import cannot_read
from nomen.storage.resources import DATA, GRAMMARS, PACKAGE

T = TypeVar("T")

_KEPT_OF_A_KIND = 12
_KEPT_DIGESTS = 200
_LONGEST_TICK_SECONDS = 3
# The code that shapes what is stored is part of the key, so an upgrade never reads an old layout.
_COMPILERS = ("lists/*.py", "rules/*.*", "text/*.py", "core/*.py")


def cached(kind: str, files: Iterable[Path], settings: object, compile_: Callable[[], T]) -> T:
    """What `compile_` makes of the files. A damaged or unwritable cache only costs time."""
    key = f"{fingerprint(files, settings)}.pickle"
    with without_collector():
        with contextlib.suppress(Exception), private_files.opened(kind, key) as file:
            return cast(T, pickle.load(file))
        payload = pickle.dumps(compile_(), pickle.HIGHEST_PROTOCOL)
        private_files.store(kind, key, payload, _KEPT_OF_A_KIND)
        # As the next run will have it, with objects that are shared as they are loaded.
        return cast(T, pickle.loads(payload))


def fingerprint(files: Iterable[Path], settings: object) -> str:
    return digest([], (sys.version_info[:2], _of_contents([*_compilers(), *files]), settings))


@cache
def _compilers() -> list[Path]:
    code = [path for pattern in _COMPILERS for path in sorted(PACKAGE.glob(pattern))]
    return code + sorted((GRAMMARS / "common").glob("*.toml"))


def _of_contents(files: list[Path]) -> str:
    """Files that have not been touched since their digest was stored are not read again."""
    try:
        stamps = [(str(path), (status := path.stat()).st_size, status.st_mtime, status.st_ctime) for path in files]
    except OSError as error:
        raise cannot_read(error, error.filename) from None
    # A second change within one tick of a file system's clock would not show.
    if time.time() - max(max(stamp[2:]) for stamp in stamps) < _LONGEST_TICK_SECONDS:
        return digest(files, ())
    key = digest([], stamps)
    with contextlib.suppress(OSError):
        return private_files.load("digest", key).decode()
    found = digest(files, ())
    private_files.store("digest", key, found.encode(), _KEPT_DIGESTS)
    return found


def digest(files: Iterable[Path], settings: object, contents: Iterable[bytes] = ()) -> str:
    """The same for nomen's own files wherever it is installed."""
    whole = hashlib.sha256(ascii(settings).encode())
    for content in chain(chain.from_iterable(map(_name_and_content, files)), contents):
        whole.update(len(content).to_bytes(8))
        whole.update(content)
    return whole.hexdigest()[:32]


def _name_and_content(path: Path) -> tuple[bytes, bytes]:
    # By strings, since `relative_to` for each file was a twentieth of a start-up.
    tops = [f"{top}{os.sep}" for top in (PACKAGE, DATA)]
    name = next((path.as_posix()[len(top) :] for top in tops if str(path).startswith(top)), path)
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
