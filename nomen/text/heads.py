"""Word sets with compound heads: `vd` is a whole word, `-verket` ends a longer one, and `*ministern` is both."""

from collections.abc import Iterable, Mapping

NOTHING: frozenset[str] = frozenset()
# Fewer letters than this before a head are more likely chance than a word.
_SHORTEST_MODIFIER = 2


def whole_and_head(entry: str) -> tuple[str, str]:
    """The whole word and the head that an entry stands for. Either may be empty."""
    if len(entry) > 1 and entry[0] in "-*":
        return entry[1:] if entry[0] == "*" else "", entry[1:]
    return entry, ""


class Heads:
    def __init__(self, tables: Iterable[Mapping[str, frozenset[str]]]) -> None:
        self._features: dict[str, frozenset[str]] = {}
        for table in tables:
            shared = {head: self._features[head] | table[head] for head in self._features.keys() & table.keys()}
            self._features |= table
            self._features |= shared
        # The lengths of the heads that end in these three letters. Shorter heads are looked up for every word.
        self._lengths: dict[str, set[int]] = {}
        for ending, length in {(head[-3:], len(head)) for head in self._features}:
            self._lengths.setdefault(ending, set()).add(length)
        self._by_ending: dict[str, tuple[frozenset[str], tuple[int, ...]]] = {}

    def features(self, key: str) -> frozenset[str]:
        longest = len(key) - _SHORTEST_MODIFIER
        if longest < 3:
            return self._of_lengths(key, range(1, longest + 1))
        ending = key[-3:]
        if ending not in self._by_ending:
            lengths = tuple(sorted(self._lengths.get(ending, set()) - {3}))
            self._by_ending[ending] = self._of_lengths(key, (1, 2, 3)), lengths
        found, lengths = self._by_ending[ending]
        for length in lengths:
            if length > longest:
                break
            if more := self._features.get(key[-length:]):
                found |= more
        return found

    def _of_lengths(self, key: str, lengths: Iterable[int]) -> frozenset[str]:
        return NOTHING.union(*[self._features.get(key[-length:], NOTHING) for length in lengths])
