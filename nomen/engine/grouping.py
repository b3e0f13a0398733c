"""Which longer names a mention may stand for. The document pass pools their types, and linking narrows them to one."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, groupby
from operator import itemgetter
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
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
    """What one short name may stand for: a bearer for each mention of a longer name."""

    def __init__(self, named: Iterable[tuple[int, T]] = ()) -> None:
        # Where each mention stands, and whose it is. None is added once `near` has been asked.
        self.named = list(named)

    def __iter__(self) -> Iterator[T]:
        return map(itemgetter(1), self.named)

    def __len__(self) -> int:
        return len(self.named)

    def narrowed(self, fits: Callable[[T], bool]) -> "Bearers[T]":
        fitting = set(filter(fits, set(self)))
        return Bearers(each for each in self.named if each[1] in fitting)

    @property
    def first_place(self) -> int:
        return min(place for place, _ in self.named)

    def near(self, place: int) -> list[T]:
        """From the last named backwards, and then those that are still to come."""
        turn = bisect_right(turns := self._turns, place, key=itemgetter(0))
        before, after = turns[max(turn - _IN_MIND, 0) : turn], turns[turn : turn + _IN_MIND]
        return list(dict.fromkeys(map(itemgetter(1), chain(reversed(before), after))))

    @cached_property
    def _turns(self) -> list[tuple[int, T]]:
        """The first mention of each run of one bearer's, in text order."""
        return [next(run) for _, run in groupby(sorted(self.named, key=itemgetter(0)), itemgetter(1))]


class Grouping(dict[K, Bearers[T]]):
    """The bearers of each short name in a document."""

    def add(self, short_names: Iterable[K], place: int, bearer: T) -> None:
        """A mention of a name that may go by these."""
        named = place, bearer
        for short in short_names:
            if (bearers := self.get(short)) is None:
                bearers = self[short] = Bearers()
            bearers.named.append(named)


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
