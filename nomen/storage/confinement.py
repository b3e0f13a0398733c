"""Runs a library's parser in a process of its own, where a small file could make it take all memory, hang or crash."""

import gc
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, TypeVar

from nomen.errors import NomenError
from nomen.notes import collecting, pass_on
from nomen.storage.limits import TooLarge

T = TypeVar("T")

MEGABYTES = 1280
SECONDS = 30
SECONDS_A_MEGABYTE = 10
# PDFium serves one thread at a time.
_turn = threading.Lock()


def confined(work: Callable[[], T], size: int, name: str) -> T:
    """What `work` gives, raises and notes, for a file of `size` bytes. Only on Linux is it safe to fork."""
    if sys.platform != "linux":
        with _turn:
            return work()
    seconds = SECONDS + (SECONDS_A_MEGABYTE * size >> 20)
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as answers:
        try:
            if not (child := os.fork()):
                os.close(reading)
                _answer(work, seconds, writing)
        except OSError as error:
            raise NomenError(f"cannot start a process to read it: {error.strerror}", name) from None
        finally:
            os.close(writing)
        try:
            result, fault, notes = pickle.load(answers)
        except (EOFError, pickle.UnpicklingError):
            cause = f"it cannot be read within {MEGABYTES:,} MB of memory and {seconds:,} seconds"
            raise TooLarge(f"{cause}; it is damaged, or must be split into smaller files", name) from None
        finally:
            with suppress(ProcessLookupError, ChildProcessError):
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
    if fault:
        raise fault
    pass_on(notes)
    return result  # type: ignore[no-any-return]


def _answer(work: Callable[[], object], seconds: int, pipe: int) -> NoReturn:
    """Past a limit, it ends with no answer."""
    try:
        # The collector would write to, and so copy, the pages that it shares with its parent.
        gc.freeze()
        _limit(seconds)
        result = fault = None
        with collecting() as notes:
            try:
                result = work()
            except MemoryError:
                raise
            except Exception as error:
                error.add_note(traceback.format_exc())
                fault = error
        with os.fdopen(pipe, "wb") as out:
            pickle.dump((result, fault, notes), out, pickle.HIGHEST_PROTOCOL)
    finally:
        os._exit(0)


def _limit(seconds: int) -> None:
    import resource

    held = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
    wanted = {resource.RLIMIT_AS: held + (MEGABYTES << 20), resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0}
    for kind, most in wanted.items():
        lowest = min(limit for limit in (most, *resource.getrlimit(kind)) if limit != resource.RLIM_INFINITY)
        resource.setrlimit(kind, (lowest, lowest))
    # A library's last words are no message to the user.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
