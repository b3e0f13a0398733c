"""The tables in gazetteers/ids/, compiled for one spelling so that a name finds its rows at once."""

import re
import unicodedata
from array import array
from bisect import bisect_left
from itertools import accumulate
from pathlib import Path

import marisa_trie

from nomen.storage.cache import cached
from nomen.storage.resources import GAZETTEERS
from nomen.text.keys import Spelling, key_of
from nomen.text.language import Language

_SIGNS = re.compile(r"[-\s.']+")
_MARKS_AND_SIGNS = re.compile(r"[a-z,]+:|[-~ .']")
_ACCENTS = re.compile("[\u0300-\u036f]")


def name_key(name: str) -> str:
    """It ignores case, spaces and hyphens."""
    return name.lower() if name.isascii() and name.isalpha() else "".join(map(key_of, _SIGNS.split(name)))


def without_accents(text: str) -> str:
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", text))


class Table:
    """The rows stay as the file's bytes, and only those that are asked for are taken apart."""

    def __init__(self, path: Path, spelling: Spelling) -> None:
        lines = [line for line in path.read_bytes().splitlines() if line and not line.startswith(b"#")]
        self._text = b"".join(lines)
        self._starts = array("I", accumulate(map(len, lines), initial=0))
        # All names at once, as `name_key` would take too long over each.
        names = [line.rpartition(b"\t")[2] for line in lines]
        rows = [row for row, own in enumerate(names) for _ in range(own.count(b"|") + 1)]
        keys = _MARKS_AND_SIGNS.sub("", b"|".join(names).decode()).lower().split("|")
        # Cancun finds Cancún, but Vårnäs must not find Varnas, so only the table's side loses its accents.
        accented = [at for at, key in enumerate(keys) if not key.isascii()]
        keys += without_accents("|".join(keys[at] for at in accented)).split("|")
        rows += [rows[at] for at in accented]
        entries = {(key, row.to_bytes(3)) for key, row in zip(map(spelling.fold, keys), rows, strict=True)}
        self._trie = marisa_trie.BytesTrie(entries, num_tries=1)

    def row(self, number: int) -> list[str]:
        return self._text[self._starts[number] : self._starts[number + 1]].decode().split("\t")

    def find(self, folded_key: str) -> list[list[str]]:
        return [self.row(int.from_bytes(number)) for number in self._trie.get(folded_key, ())]

    def with_id(self, id_: int) -> list[str] | None:
        """The rows with numbers for ids come first, and in order."""

        def id_at(number: int) -> int:
            return int(own) if (own := self.row(number)[0]).isdecimal() else id_ + 1

        rows = range(len(self._starts) - 1)
        at = bisect_left(rows, id_, key=id_at)
        return self.row(at) if at in rows and id_at(at) == id_ else None


def load_table(name: str, language: Language) -> Table:
    path = GAZETTEERS / "ids" / f"{name}.txt"
    files = [path, Path(__file__)]
    return cached(f"ids_{name}", files, language.spelling, lambda: Table(path, Spelling(language.spelling)))
