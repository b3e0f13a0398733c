"""The tables in gazetteers/ids/, compiled for one language so that a name finds its rows at once."""

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from pathlib import Path

import marisa_trie

from nomen.linking.places_settings import Settings, settings_files
from nomen.storage.cache import cached
from nomen.storage.resources import GAZETTEERS
from nomen.text.keys import Spelling, key_of
from nomen.text.language import Language

# How a name fits its row: as the language's own name for it, as another name, or only once the spelling is folded.
OWN, OTHER, FOLDED = 0, 1, 2

_SIGNS = re.compile(r"[-\s.']+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_FOLDED_MARK = "~"


class Keys:
    """A name's key ignores case, spaces and hyphens. Its folded key ignores old spellings too."""

    def __init__(self, language: Language) -> None:
        self._fold = Spelling(language.spelling).fold

    @staticmethod
    def exact(name: str) -> str:
        return name.lower() if name.isascii() and name.isalpha() else "".join(map(key_of, _SIGNS.split(name)))

    def folded(self, key: str) -> str:
        return _FOLDED_MARK + self._fold(key)

    def of_listed(self, name: str) -> Iterator[tuple[str, int]]:
        """Cancun finds Cancún, but Vårnäs must not find Varnas, so only the table's side loses its accents."""
        key = self.exact(name)
        yield key, OWN
        yield self.folded(key), FOLDED
        if not key.isascii():
            yield self.folded(_ACCENTS.sub("", unicodedata.normalize("NFD", key))), FOLDED


class Table:
    """The rows stay as the file's bytes, and only those that are asked for are taken apart."""

    def __init__(self, path: Path, named: Callable[[str], Iterable[tuple[str, int]]], keys: Keys) -> None:
        lines = [line for line in path.read_bytes().splitlines() if line and not line.startswith(b"#")]
        self._text = b"".join(lines)
        self._starts = array("I", accumulate(map(len, lines), initial=0))
        readings: dict[str, dict[int, int]] = defaultdict(dict)
        for row, line in enumerate(lines):
            for name, fit in named(line.rpartition(b"\t")[2].decode()):
                for key, folding in keys.of_listed(name):
                    readings[key][row] = min(fit | folding, readings[key].get(row, fit | folding))
        self._trie = marisa_trie.Trie(readings, num_tries=1)
        in_order = [readings[key] for key in sorted(readings, key=self._trie.__getitem__)]
        self._firsts = array("I", accumulate(map(len, in_order), initial=0))
        self._readings = array("I", (row * 4 + fit for own in in_order for row, fit in own.items()))

    def row(self, number: int) -> list[str]:
        return self._text[self._starts[number] : self._starts[number + 1]].decode().split("\t")

    def find(self, key: str) -> list[tuple[int, int]]:
        """The numbers of the rows, each with its fit."""
        if (at := self._trie.get(key)) is None:
            return []
        return [divmod(reading, 4) for reading in self._readings[self._firsts[at] : self._firsts[at + 1]]]

    def with_id(self, id_: int) -> int | None:
        """The rows with numbers for ids come first, and in order."""

        def id_at(number: int) -> int:
            return int(own) if (own := self.row(number)[0]).isdecimal() else id_ + 1

        rows = range(len(self._starts) - 1)
        at = bisect_left(rows, id_, key=id_at)
        return at if at in rows and id_at(at) == id_ else None


def load_table(name: str, language: Language, settings: Settings) -> Table:
    path, tags = GAZETTEERS / "ids" / f"{name}.txt", set(settings.name_tags)
    files = [path, Path(__file__), *settings_files(language)]
    return cached(
        f"ids_{name}", files, language.spelling, lambda: Table(path, lambda names: _named(names, tags), Keys(language))
    )


def _named(names: str, tags: set[str]) -> Iterator[tuple[str, int]]:
    """`Copenhagen|sv:Köpenhamn|~Hafnia`. A name with no mark is the language's own, unless a marked one is."""
    parts = [name.rpartition(":") for name in names.split("|")]
    own = {name for marks, _, name in parts if marks and not tags.isdisjoint(marks.split(","))}
    for at, (marks, _, name) in enumerate(parts):
        is_own = name in own if own else at == 0 or not (marks or name.startswith("~"))
        yield name.removeprefix("~"), OWN if is_own else OTHER
