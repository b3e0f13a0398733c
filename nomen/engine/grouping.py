"""Which names of a document may be one thing. The document pass pools by this, and linking gives the groups names."""

from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)
# The keys of a name's words, with no genitive ending.
Name = tuple[str, ...]

MAX_NAME_WORDS = 8
MAX_ACRONYM_LETTERS = 8
# Two letters fit too many names by chance.
FEWEST_INITIALS = 3
# So many turns back and forth a bearer is still in a reader's mind.
_IN_MIND = 12


class Bearers(Generic[T]):
    """What one short name may stand for, by where in the text each is named."""

    __slots__ = ("_places", "_turns")

    def __init__(self) -> None:
        self._places: list[int] = []
        self._turns: list[T] = []

    def add(self, place: int, bearer: T) -> None:
        """In text order."""
        if not self._turns or self._turns[-1] != bearer:
            self._places.append(place)
            self._turns.append(bearer)

    def near(self, place: int) -> list[T]:
        """From the last named backwards, and then those that are still to come."""
        turn = bisect_right(self._places, place)
        before, after = self._turns[max(turn - _IN_MIND, 0) : turn], self._turns[turn : turn + _IN_MIND]
        return list(dict.fromkeys(chain(reversed(before), after)))


@cache
def short_forms(length: int, type_: str) -> list[tuple[int, ...]]:
    """The places of the words that a name may go by: a person by any stretch or without the middle names, a place by
    none, other things by their beginning, and a product without its maker too."""
    if type_ == "LOC" or length > MAX_NAME_WORDS:
        return []
    if type_ != "PRS":
        beginnings = [tuple(range(after)) for after in range(1, length)]
        return beginnings + [tuple(range(1, length))] * (type_ == "OBJ")
    stretches = [tuple(range(a, b)) for a in range(length) for b in range(a + 1, length + 1) if b - a < length]
    return stretches + [(given, length - 1) for given in range(length - 2)]


def could_be_acronym(text: str) -> bool:
    return 2 <= len(text) <= MAX_ACRONYM_LETTERS and sum(map(str.isupper, text)) >= 2


def is_taken_from(acronym: str, name: Sequence[str]) -> bool:
    """Whether its letters come from the name in order, from the start of a word on. Both are in small letters."""
    if all(word[0] != acronym[0] for word in name):
        return False
    letters = iter("".join(name))
    return all(letter in letters for letter in filter(str.isalpha, acronym))


def initials(name: Sequence[str], are_little: Sequence[bool]) -> Iterator[str]:
    """The acronyms that need no brackets to explain them: with the little words, and without."""
    every = "".join([word[0] for word in name])
    telling = "".join([letter for letter, is_little in zip(every, are_little, strict=True) if not is_little])
    return (acronym for acronym in dict.fromkeys((telling, every)) if len(acronym) > 1)
