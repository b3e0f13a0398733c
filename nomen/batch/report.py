"""What a run says on standard error: its faults as they come, and on a terminal its progress."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import Any

import click

from nomen.batch.inputs import Inputs
from nomen.batch.worker import Result
from nomen.core.document import Document
from nomen.errors import NomenError

_SECONDS_BEFORE_PROGRESS = 1.0
# An input that begins with so many bad lines is not in the format that it was taken for.
MAX_FIRST_FAULTS = 1000


class Report:
    def __init__(self, inputs: Inputs, *, to_stdout: bool) -> None:
        self.faults = 0
        self._inputs = inputs
        self.is_watched = sys.stderr.isatty() and not (to_stdout and sys.stdout.isatty())
        self._started, self._done, self._passed = time.monotonic(), 0, 0
        self._bar: Any = None

    def documents(self, results: Iterable[Result]) -> Iterator[Document]:
        """One input's documents. Bad lines are told and left out. Raises where the input as a whole is bad."""
        held: list[NomenError] = []
        is_sound = False
        for result in results:
            self.advance(result.progress)
            held += result.skipped
            is_sound = is_sound or bool(result.documents)
            while is_sound and held:
                self.fault(held.pop(0))
            if result.fault:
                raise result.fault
            if len(held) >= MAX_FIRST_FAULTS:
                break
            yield from result.documents
        if held:
            more = f" (the next {len(held) - 1} are bad too)" if len(held) > 1 else ""
            raise NomenError(held[0].cause + more, held[0].file, held[0].line)

    def fault(self, fault: NomenError) -> None:
        self.faults += 1
        self.note(fault)

    def note(self, message: object) -> None:
        if self._bar is not None:
            self._bar.clear()
        click.echo(f"nomen: {message}", err=True)

    def pass_over(self, size: int) -> None:
        """An input that is done already would make the rest seem faster than it is."""
        self._passed += size
        self.advance(0)

    def advance(self, size: int) -> None:
        self._done += size
        if self._bar is None and self.is_watched and time.monotonic() - self._started > _SECONDS_BEFORE_PROGRESS:
            self._open_bar()
        if self._bar is not None:
            self._bar.total = max(self._total - self._passed, self._done) if self._total else None
            self._bar.update(self._done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _open_bar(self) -> None:
        from tqdm import tqdm

        # Its watching thread must not be running when workers are forked.
        tqdm.monitor_interval = 0
        self._total = sum(found.size for found in self._inputs)
        self._bar = tqdm(
            total=self._total or None,
            initial=self._done,
            unit="B",
            unit_scale=True,
            smoothing=0,
            miniters=0,
            mininterval=0.25,
            dynamic_ncols=True,
            leave=False,
            bar_format="{l_bar}{bar}| {n_fmt}B of {total_fmt}B, {remaining} left" if self._total else None,
        )
