"""Whether an output may take the place of the file that is there."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from nomen.core.corrections import is_edited
from nomen.core.document import Document
from nomen.errors import NomenError
from nomen.formats.format import Format
from nomen.formats.xml.remarks import Remarks
from nomen.storage.files import STDIN, Input
from nomen.storage.receipts import Receipt, keep_receipt, receipt_for
from nomen.storage.resources import GAZETTEERS, GRAMMARS, PACKAGE, SCHEMAS


def is_untouched_output(path: Path, format_: Format) -> bool:
    """Whether nomen wrote the file in this format, and nobody has changed it since.

    The tags themselves cannot tell: one that a person has retyped keeps its method, and a deleted one leaves no trace.
    Without a receipt, nomen's XML can show by its checksums that tagging would give all of it again.
    """
    if receipt := receipt_for(path):
        return receipt.format == format_.name
    if not format_.has_checksums:
        return False
    try:
        verdicts = (d.checksum and not (is_edited(d) or holds_a_persons_work(d)) for d in format_.read(Input(path)))
        return bool(next(verdicts, False)) and all(verdicts)
    except NomenError:
        return False


def holds_a_persons_work(document: Document) -> bool:
    """Manual tags, corrections that may be there, or comments."""
    if document.corrected or isinstance(document.original, Remarks):
        return True
    # With no checksum, not even nomen's own tags can be told from corrected ones.
    return any(entity.method == "manual" or not document.checksum for entity in document.entities)


def spare_inputs(inputs: Iterable[Path], output: Path | None) -> None:
    """No option lets a run replace a file that it reads, by whatever name."""
    if not (output and output.is_file()):
        return
    target = output.stat()
    is_read = any(map(output.resolve().is_relative_to, (PACKAGE, GAZETTEERS, GRAMMARS, SCHEMAS)))
    for path in inputs:
        with suppress(OSError):
            is_read = is_read or os.path.samestat(target, os.fstat(0) if path == STDIN else stored_in(path).stat())
    if is_read:
        raise NomenError("the output would overwrite an input", output)


def stored_in(path: Path) -> Path:
    """The file itself, or the zip file that it lies in."""
    return path if os.path.lexists(path) else next(filter(Path.is_file, path.parents), path)


class Replacement:
    """One output, from the check of what is in its place to its receipt.

    `inputs` are the files as the user named them. Tagging other inputs never replaces a person's tags. Converting may,
    since it is the way to make such files.
    """

    def __init__(
        self, path: Path | None, format_: Format, inputs: Iterable[Path], *, force: bool, is_tagging: bool = True
    ) -> None:
        self._path, self._format, self._force, self._is_tagging = path, format_, force, is_tagging
        self._inputs = hashlib.sha256(ascii(sorted(map(os.path.realpath, inputs))).encode()).hexdigest()[:32]
        self._has_manual = False
        self._checked: object = None

    def guarded(self, documents: Iterable[Document]) -> Iterator[Document]:
        """Checks before the long work, though after a fault in the input's start, and again just before the end."""
        for number, document in enumerate(documents):
            if not number:
                self.check()
            self._has_manual = self._has_manual or holds_a_persons_work(document)
            yield document
        self.check()

    def check(self) -> None:
        if self._force or not (self._path and self._path.is_file()):
            return
        status = self._path.stat()
        state = status.st_ino, status.st_size, status.st_mtime_ns
        if status.st_size and state != self._checked and (cause := self._why_not(self._path)):
            raise NomenError(f"{cause}; choose another name, or give --force to replace it", self._path)
        self._checked = state

    def finish(self) -> None:
        """Call it once the file is in place."""
        if self._path and self._path.is_file():
            keep_receipt(self._path, Receipt(self._format.name, self._inputs if self._has_manual else ""))

    def _why_not(self, path: Path) -> str:
        receipt = receipt_for(path)
        if receipt and receipt.format != self._format.name:
            return f"is {receipt.format}, and the output is {self._format.name}"
        if not is_untouched_output(path, self._format):
            return "is there already, and may be a source or hold a person's corrections"
        if receipt and self._is_tagging and receipt.manual_from not in ("", self._inputs):
            return "holds a person's tags from other inputs"
        return ""
