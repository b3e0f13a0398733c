"""Finds listed phrases in a text's keys."""

import pickle
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import islice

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


# By the key that comes second in a phrase, the most words in such a phrase. That of a one-word phrase is empty.
Seconds = dict[str, int]


class Openings:
    """By a phrase's first word. Each is unpickled when it is asked for, which spares a start-up loading them all."""

    def __init__(self, numbers: dict[str, int], needs_capital: Callable[[int], bool]) -> None:
        found: defaultdict[str, tuple[Seconds, Seconds]] = defaultdict(lambda: ({}, {}))
        for phrase, number in numbers.items():
            first, second, *rest = (phrase + " ").split(" ")
            every, in_small_letters = found[first]
            for seconds in (every,) if needs_capital(number) else (every, in_small_letters):
                seconds[second] = max(seconds.get(second, 0), len(rest) + 1)
        self._pickled = tuple(
            {first: pickle.dumps(own[part]) for first, own in found.items() if own[part]} for part in (0, 1)
        )

    def get(self, key: str, is_plain: bool = False) -> Seconds | None:
        """An ordinary word in small letters `is_plain`, and begins no phrase that needs its capital."""
        pickled = self._pickled[is_plain].get(key)
        return pickle.loads(pickled) if pickled else None
