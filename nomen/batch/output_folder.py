"""A folder of outputs, in which nomen replaces only what it wrote itself and nobody has touched since."""

import os
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

from nomen.batch.ledger import Ledger, Written, digest_of
from nomen.batch.portions import Task
from nomen.batch.writing import Write
from nomen.errors import NomenError
from nomen.formats.output import is_in_the_way
from nomen.formats.overwriting import stored_in
from nomen.storage.files import cannot_read, cannot_write, whole_file


class OutputFolder:
    def __init__(self, path: Path, ledger: Ledger, is_input: Callable[[Path], bool]) -> None:
        self._is_input = is_input
        self._path, self._real, self._ledger = path, path.resolve(), ledger
        self._way_to = lru_cache(maxsize=64)(lambda folder: os.path.relpath(os.path.realpath(folder), self._real))

    def is_finished(self, task: Task) -> bool:
        """An output that has been edited since counts as finished. Raises if it would have to be replaced."""
        earlier = [(written, self._digest(written.name)) for written in self._ledger.outputs(_entry(task))]
        if all(digest for _, digest in earlier) and self._ledger.is_finished(_entry(task), task.key):
            return True
        # All are checked first, since brat's offsets are worth nothing once the text beside them has changed.
        for written, digest in earlier:
            self._check(written, digest, task)
        return False

    def write(self, task: Task, files: Iterable[tuple[str, Write]]) -> None:
        self._ledger.begin(_entry(task))
        stale = {written.name: written for written in self._ledger.outputs(_entry(task))}
        for name, write in files:
            self._write(task, name, write)
            stale.pop(name, None)
        # The files of documents that the input no longer has.
        for name, written in stale.items():
            if self._digest(name) in written.digests and not self._is_input(self._path / name):
                (self._path / name).unlink(missing_ok=True)
            self._ledger.forget(name)

    def finish(self, task: Task) -> None:
        if task.key:
            self._ledger.finish(_entry(task), task.key)

    def _write(self, task: Task, name: str, write: Write) -> None:
        target = self._path / name
        try:
            if not target.parent.is_dir():
                target.parent.mkdir(parents=True)
        except OSError as error:
            raise cannot_write(error, target.parent) from None
        with whole_file(target) as out:
            write(out)
            out.seek(0)
            # Looked at last of all, since a long input leaves time to edit.
            digest, present = digest_of(out), self._digest(name)
            if present and self._is_input(target):
                raise NomenError("the output would overwrite an input", target)
            if present and present != digest:
                if not (written := self._ledger.output(name)):
                    raise is_in_the_way(target)
                self._check(written, present, task)
            self._ledger.record(_entry(task), Written(name, self._input(task), (digest, present)))

    def _check(self, written: Written, present: bytes | None, task: Task) -> None:
        if present is None:
            return
        target, other = self._path / written.name, Path(os.path.normpath(self._real / written.input))
        if present not in written.digests:
            raise NomenError(f"has been edited, and is kept; remove it to tag {task.name} again", target)
        if written.input != self._input(task) and stored_in(other).exists():
            raise NomenError(f"is the output of {other}; choose another folder for {task.name}", target)

    def _input(self, task: Task) -> str:
        folder, name = os.path.split(task.name)
        return f"{self._way_to(folder)}/{name}"

    def _digest(self, name: str) -> bytes | None:
        """None where there is no file."""
        path = self._path / name
        try:
            with path.open("rb") as file:
                return digest_of(file)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise cannot_read(error, str(path)) from None


def _entry(task: Task) -> str:
    """A folder may hold the same inputs in several formats."""
    return task.stem + task.writer.suffixes[0]
