"""What the words in a table's header and tag columns mean. The words themselves are in grammars/*/tables*.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from nomen.core.tags import BUILT_IN, SUBTYPES, TAGS, TagSet, covers, type_of
from nomen.storage.resources import GRAMMARS

_NOT_LETTERS = re.compile(r"[\W_]+")
# person_id and PersonID, but not Madrid.
_LAST_WORD = re.compile(r"(?:[\W_]|(?<=[a-z])(?=[A-Z]))([^\W_]+)\W*$")
_UNITS = re.compile(r"\(.*\)|wgs.?84", re.IGNORECASE)
_IOB_PREFIX = re.compile(r"^[BI]-")


def word_files() -> list[Path]:
    return sorted(GRAMMARS.glob("*/tables*.toml"))


def folded(cell: str) -> str:
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFC", cell)).lower()


class TableWords:
    def __init__(self, tags: TagSet = BUILT_IN) -> None:
        self.tags = tags
        self._roles: dict[str, str] = {}
        self._labels = {folded(tag.partition("/")[2]): tag for tag in (*tags.own, *TAGS) if "/" in tag}
        self._labels |= {folded(tag): tag for tag in (*TAGS, *SUBTYPES)}
        self._links: dict[str, str] = {}
        self._for_notes: set[str] = set()
        for path in word_files():
            data = tomllib.loads(path.read_text("utf-8"))
            self._for_notes.update(map(folded, data.get("sheets_of_notes", ())))
            for meanings, table in ((self._roles, "columns"), (self._labels, "labels"), (self._links, "links")):
                meanings.update({folded(word): key for key, words in data.get(table, {}).items() for word in words})
        self._labels |= {folded(tag): tag for tag in tags.own}

    def role(self, cell: str) -> str:
        """What a column with this header holds: name, given, surname, tag, total or other. Empty if unknown."""
        return self._roles.get(folded(cell), "")

    def link(self, cell: str) -> str:
        """What a column with this header says of the thing: id, latitude, longitude or coordinates. Or nothing."""
        last = _LAST_WORD.search(cell)
        return "id" if last and last[1].lower() == "id" else self._links.get(folded(_UNITS.sub("", cell)), "")

    def label(self, cell: str) -> str:
        """The tag, the bare type or `never` that a cell stands for. Empty where it stands for none."""
        return self._labels.get(folded(_IOB_PREFIX.sub("", cell)), "")

    def is_for_notes(self, sheet: str) -> bool:
        return folded(sheet) in self._for_notes

    def knows(self, cell: str) -> bool:
        return bool(self.role(cell) or self.label(cell))

    def tag(self, cells: Sequence[str]) -> str:
        """What a row's tag cells, such as a type and a subtype, say together."""
        cells = [cell for cell in cells if folded(cell)]
        if not cells or self.label("/".join(cells)):
            return self.label("/".join(cells))
        labels = [self.label(cell) for cell in cells]
        closest = max(labels, key=len)
        if not all(label and covers(label, closest) for label in labels):
            written = "/".join(cells)
            has_type = type_of(written.upper()) in self.tags.subtypes
            raise ValueError(self.tags.fault(written.upper() if has_type else written[:40]))
        return closest
