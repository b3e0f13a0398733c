"""How much is held in memory at once. `python -m bench.memory` shows that a run within these stays under 2 GB."""

from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import IO, Any

from nomen.errors import NomenError

# In a document, or in all those of a file that is read whole.
MAX_NAMES = 1_200_000


class TooLarge(NomenError):
    pass


@dataclass(frozen=True)
class Limit:
    megabytes: int
    # Each of these characters stands for a parsed object, which takes the memory of `mark_bytes` of text.
    marks: bytes = b""
    mark_bytes: int = 0
    marks_are: str = ""

    def size_of(self, data: bytes) -> int:
        return len(data) + self.mark_bytes * sum(map(data.count, self.marks))

    def check(self, size: int, what: str, name: str) -> None:
        if size > self.megabytes << 20:
            counted = f" (with {self.mark_bytes} bytes for each {self.marks_are})" if self.mark_bytes else ""
            cause = f"{what} is larger than {self.megabytes} MB{counted}, the most that is held at once"
            raise TooLarge(f"{cause}; split it into smaller documents", name)


TEXT = Limit(128)
# What one worker holds: the text of a zip file, or of a corpus in TEI.
ALL_TEXT = Limit(136, b"", 300, "document")
XML_TREE = Limit(128, b"<=", 30, "tag and attribute")
XML_TOKENS = Limit(128, b"<<<<=", 20, "attribute, and 80 for each tag")
XML_IN_PLACE = Limit(96, b"<", 4, "tag")
JSON = Limit(96, b"[{,:", 8, "key and value")
JSON_TOKENS = Limit(64, b"[{,:", 50, "key and value")
ROWS = Limit(128, b"\n", 20, "line")
# A spreadsheet may save a million empty rows.
CELLS = Limit(256, b"\n" * 12 + b",;\t|", 8, "separator, and 96 for each line")
SPANS = Limit(64, b"\n", 60, "line")
RTF = Limit(256, b"\\{", 10, "control word and group")
# Most of a large RTF file is pictures.
RTF_TEXT = Limit(48)
SUBTITLES = Limit(64, b"\n", 20, "line")
# Each word comes with a box.
PDF_TEXT = Limit(20)
# What users have stored must open, even past 2 GB: these hold 256 MB of text with its tags, as version 1 allows.
STORED_XML = replace(XML_TREE, megabytes=1024)
STORED_JSON = replace(JSON, megabytes=512)
_UNMARKED = Limit(256)
# For the writers that make all of a document's output at once.
WRITTEN_WHOLE = Limit(48, b"", 150, "name")


@dataclass
class Meter:
    """Stops a reader that takes too much of a stream without giving a document."""

    limit: Limit
    what: str
    size: int = 0
    _unmarked: int = 0

    def count(self, data: bytes, name: str) -> bytes:
        size = self.limit.size_of(data)
        self.size += size
        if self.limit.marks:
            self._unmarked = self._unmarked + size if size == len(data) else 0
            _UNMARKED.check(self._unmarked, "its text", name)
        self.limit.check(self.size, self.what, name)
        return data

    def measuring(self, stream: IO[bytes], name: str) -> Any:
        self.size = 0
        return SimpleNamespace(read=lambda size: self.count(stream.read(size), name))


def check_names(count: int, name: str) -> None:
    if count > MAX_NAMES:
        raise TooLarge(f"it has more than {MAX_NAMES:,} names, the most that are held at once; split it", name)
