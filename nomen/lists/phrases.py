"""Finds listed phrases in a text's keys."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Protocol

import ahocorasick
from marisa_trie import Trie

# An automaton is the faster, but takes some 500 bytes a phrase where a trie takes 15.
_MOST_IN_AUTOMATON = 200_000


class Phrases(Protocol):
    """Keys have a space before each word. A match begins with a word, and may end inside one."""

    def __len__(self) -> int: ...

    def get(self, key: str, default: int, /) -> int: ...

    def iter(self, keys: str, /) -> Iterator[tuple[int, int]]:
        """The last character and the number of each match, by that character."""


def compile_phrases(numbers: dict[str, int]) -> Phrases:
    if len(numbers) > _MOST_IN_AUTOMATON:
        return _PhraseTrie(numbers)
    automaton = ahocorasick.Automaton(ahocorasick.STORE_INTS)
    for key, number in numbers.items():
        automaton.add_word(" " + key, number)
    automaton.make_automaton()
    phrases: Phrases = automaton
    return phrases


def openings_of(phrases: Iterable[str]) -> dict[str, str]:
    """For each first word, the most words in a phrase and then its second words, with an empty one if it is alone."""
    found: dict[str, tuple[list[int], dict[str, None]]] = {}
    for phrase in phrases:
        first, second, *rest = (phrase + " ").split(" ")
        lengths, seconds = found.setdefault(first, ([], {}))
        lengths.append(len(rest) + 1)
        seconds[second] = None
    # One string for each, since a start-up unpickles them all.
    return {first: " ".join([str(max(lengths)), *seconds]) for first, (lengths, seconds) in found.items()}


class _PhraseTrie:
    def __init__(self, numbers: dict[str, int]) -> None:
        self._trie = Trie(numbers, num_tries=1)
        self._longest = max(map(len, numbers))
        self._numbers = array("I", bytes(4 * len(numbers)))
        for key, place in self._trie.iteritems():
            self._numbers[place] = numbers[key]

    def __len__(self) -> int:
        return len(self._numbers)

    def get(self, key: str, default: int, /) -> int:
        place = self._trie.get(key[1:])
        return default if place is None else self._numbers[place]

    def iter(self, keys: str, /) -> Iterator[tuple[int, int]]:
        trie, longest = self._trie, self._longest
        starts = accumulate(len(key) + 1 for key in keys.split(" "))
        matches = [
            (start + len(key) - 1, self._numbers[trie[key]])
            for start in starts
            for key in trie.prefixes(keys[start : start + longest])
        ]
        return iter(sorted(matches))
