"""Runs a command, and measures the whole process."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import click

NOMEN = (sys.executable, "-m", "nomen")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(
    command: Sequence[str | Path],
    *,
    stdin: Path = Path(os.devnull),
    stdout: Path = Path(os.devnull),
    environment: Mapping[str, str] | None = None,
) -> Cost:
    # An installed package has its bytecode, and so must a checkout that is timed beside it.
    variables = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **(environment or {})}
    with stdin.open("rb") as source, stdout.open("wb") as out, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        child = subprocess.Popen(command, stdin=source, stdout=out, stderr=errors, env=variables)
        _, status, used = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            errors.seek(0)
            raise click.ClickException(f"{' '.join(map(str, command))} failed: {errors.read().decode()[-500:]}")
    return Cost(seconds, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)


def keep_to_one_core() -> None:
    """Holds for this process and all that it starts."""
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
