"""Finds listed phrases in a text's keys."""

import pickle
from array import array
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

import ahocorasick
from marisa_trie import Trie

# The automaton takes some 300 bytes a phrase, which every start-up has to load, where the trie takes 15.
_MOST_IN_AUTOMATON = 10_000


class Phrases:
    """The best-known phrases in an Aho-Corasick automaton, and the long tail in a trie. Each has a number."""

    def __init__(self, numbers: dict[str, int], strength_of: Callable[[int], int]) -> None:
        keys = iter(sorted(numbers, key=lambda key: -strength_of(numbers[key])))
        self._automaton = ahocorasick.Automaton(ahocorasick.STORE_INTS)
        for key in islice(keys, _MOST_IN_AUTOMATON):
            self._automaton.add_word(" " + key, numbers[key])
        self._automaton.make_automaton()
        self._trie = Trie(list(keys), num_tries=1)
        self._numbers = array("I", bytes(4 * len(self._trie)))
        for key, place in self._trie.iteritems():
            self._numbers[place] = numbers[key]

    def get(self, key: str) -> int:
        """The phrase's number, or 0."""
        if (place := self._trie.get(key)) is not None:
            return int(self._numbers[place])
        return int(self._automaton.get(" " + key, 0)) if self._automaton else 0

    def find(self, keys: str, starts: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        """The last character and the number of each match, in order.

        The keys have a space before each word, and `starts` are the stretches at which a phrase may begin.
        A match begins with a word, and may end inside one.
        """
        found: list[tuple[int, int]] = list(self._automaton.iter(keys)) if self._automaton else []
        for start, end in starts:
            for key in self._trie.prefixes(keys[start:end]):
                found.append((start + len(key) - 1, self._numbers[self._trie[key]]))
        found.sort()
        return found


class Opening(NamedTuple):
    """What the phrases that begin with one word have in common."""

    needs_capital: bool
    # The most words in one of them.
    longest: int
    # The keys that come second. That of a one-word phrase is empty.
    seconds: tuple[str, ...]


class Openings:
    """By a phrase's first word. Each is unpickled when it is asked for, which spares a start-up loading them all."""

    def __init__(self, numbers: dict[str, int], needs_capital: Callable[[int], bool]) -> None:
        found: dict[str, list[tuple[bool, int, str]]] = {}
        for phrase, number in numbers.items():
            first, second, *rest = (phrase + " ").split(" ")
            found.setdefault(first, []).append((needs_capital(number), len(rest) + 1, second))
        self._pickled: dict[str, bytes] = {}
        for first, phrases in found.items():
            capitals, lengths, seconds = zip(*phrases, strict=True)
            self._pickled[first] = pickle.dumps((all(capitals), max(lengths), tuple(dict.fromkeys(seconds))))

    def get(self, key: str) -> Opening | None:
        return Opening(*pickle.loads(self._pickled[key])) if key in self._pickled else None
