"""Where each listed name stands, and what its section holds. Only explanations ask."""

from collections.abc import Iterable
from typing import NamedTuple

from marisa_trie import RecordTrie

from nomen.core.evidence import Evidence
from nomen.lists.entries import Entry, Section
from nomen.text.keys import key_of


class Origin(NamedTuple):
    line: int
    holds: str


class Origins:
    def __init__(self, entries: Iterable[Entry]) -> None:
        numbers: dict[Section, int] = {}
        records = [
            (_unspaced(text), (line, numbers.setdefault(section, len(numbers))))
            for text, section, line in entries
            if section.tag
        ]
        self._trie = RecordTrie("<II", records, num_tries=1)
        self._sections = [((each.file, each.tag, each.strength), each.holds) for each in numbers]

    def get(self, evidence: Evidence, name: str) -> Origin | None:
        for line, number in sorted(self._trie.get(_unspaced(name), ())):
            said, holds = self._sections[number]
            if said == (evidence.file, evidence.tag, evidence.strength):
                return Origin(line, holds)
        return None


def _unspaced(name: str) -> str:
    """The same for an entry and for its tokens, with no need to tokenise a whole list."""
    return key_of(name.lower())
