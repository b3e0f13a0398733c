"""What nomen last wrote to a file. Most formats have no place for a checksum, so it is kept in the cache."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nomen.storage import private_files

# In each of 256 folders.
_KEPT = 200


class Receipt(NamedTuple):
    format: str
    # Where the file holds a person's tags, the inputs that they came from, as a hash.
    manual_from: str


def keep_receipt(path: Path, receipt: Receipt) -> None:
    with suppress(OSError):
        private_files.store(*_place(path), json.dumps([_content_digest(path), *receipt]).encode(), _KEPT)


def receipt_for(path: Path) -> Receipt | None:
    """None unless the file is still as nomen wrote it."""
    with suppress(OSError, ValueError, TypeError):
        digest, *fields = json.loads(bytes(private_files.load(*_place(path))))
        return Receipt(*fields) if digest == _content_digest(path) else None
    return None


def _place(path: Path) -> tuple[str, str]:
    key = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:32]
    return f"receipts-{key[:2]}/output", key


def _content_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
