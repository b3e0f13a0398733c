"""The fitted weights of cues, as `weights.tsv` stores them and as the decision adds them up.

A weight is a number of log-odds, in twentieths. A cue has one for each type in each of the two rounds, and one for each
subtype. They are packed into one long integer, 16 bits each, so that a cue costs one addition and not seventy.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from operator import mul
from pathlib import Path
from struct import Struct

from nomen.core.tags import NEVER, SUBTYPES
from nomen.errors import NomenError
from nomen.storage.cache import cached
from nomen.storage.resources import shown

STEPS = 20
# The one type of a user's own that a span has most evidence for.
OWN_TYPE = "own"
TYPES = (*SUBTYPES, NEVER, OWN_TYPE)
TAGS = tuple(f"{type_}/{subtype}" for type_, subtypes in SUBTYPES.items() for subtype in subtypes)
# Before the document pass, after it, and among the subtypes of the type that has won.
FIRST, FINAL, SUBTYPE = range(3)
COLUMNS = (TYPES, TYPES, TAGS)
# In the file, a weight that counts for every type, and one that counts for the tag that the cue speaks of.
ANY, ITS = "any", "its"
# The line that says how often a revision rule is right.
RELIABILITY = "reliability of "
# The line with the types that the labelled text hardly marks. Cues have learned nothing true of those.
AS_WRITTEN = "by written strength alone"
# Labelled text has too little of these two cues, so their weights are given. What a person has said of one mention
# holds for the others. So does what the text says: a steamer called Ragnhild is no woman in the next sentence.
BY_A_USER = "a user has tagged another mention"
INTRODUCED = "the text has said what the name is"
_GIVEN: dict[str, tuple[int, ...]] = {BY_A_USER: (0, 4 * STEPS, 6 * STEPS), INTRODUCED: (0, 3 * STEPS, 5 * STEPS)}

_BITS = 16
# A field starts in its middle, so that a negative sum borrows nothing from the next.
MIDDLE = 1 << _BITS - 1
_OFFSETS = (0, len(TYPES), 2 * len(TYPES))
_FIELDS = 2 * len(TYPES) + len(TAGS)
_UNITS = [
    {name: 1 << _BITS * (offset + place) for place, name in enumerate(names)}
    for offset, names in zip(_OFFSETS, COLUMNS, strict=True)
]
_UNITS = [units | {ANY: sum(units.values())} for units in _UNITS]
ZERO = sum(MIDDLE << _BITS * number for number in range(_FIELDS))

# A cue's name. With a tag beside it, the cue speaks of that tag, and one weight serves whichever that is.
# With an amount too, the weight counts so many times.
Cue = str | tuple[str, str] | tuple[str, str, float]


@dataclass
class Weights:
    by_cue: dict[str, int] = field(default_factory=dict)
    # For cues that speak of a tag: its weight in each round, and among the subtypes.
    of_its_tag: dict[str, tuple[int, ...]] = field(default_factory=dict)
    reliability: dict[str, int] = field(default_factory=dict)
    as_written: tuple[str, ...] = ()

    def total(self, cues: list[Cue]) -> int:
        total, by_cue = 0, self.by_cue
        for cue in cues:
            if isinstance(cue, str):
                if weight := by_cue.get(cue):
                    # A single weight stays one object, for all the words that have no other.
                    total = total + weight if total else weight
            elif weights := self.of_its_tag.get(cue[0]):
                counted = [round(each * cue[2]) for each in weights] if len(cue) > 2 else weights
                total += sum(map(mul, counted, _units_of(cue[1])))
        return total

    def including(self, others: "Weights") -> "Weights":
        return replace(self, by_cue=self.by_cue | others.by_cue, of_its_tag=self.of_its_tag | others.of_its_tag)


@lru_cache(maxsize=1024)
def _units_of(tag: str) -> list[int]:
    return [packed(part, column_of(part, tag), 1) for part in (FIRST, FINAL, SUBTYPE)]


def column_of(part: int, tag: str) -> str:
    type_ = tag.partition("/")[0]
    return tag if part == SUBTYPE else type_ if type_ in TYPES else OWN_TYPE


def packed(part: int, column: str, weight: int) -> int:
    """A tag of the user's own has no column, and gives nothing."""
    return weight * _UNITS[part].get(column, 0)


def unpacker(part: int, first: int = 0, count: int = 0) -> Callable[[int], tuple[int, ...]]:
    """Gives a part's fields of a sum that began at ZERO, or so many of them from the `first` on."""
    unpack, size = Struct(f"<{2 * (_OFFSETS[part] + first)}x{count or len(COLUMNS[part])}H").unpack_from, 2 * _FIELDS
    return lambda total: unpack(total.to_bytes(size, "little"))


def load_weights(path: Path) -> Weights:
    def compile_() -> Weights:
        return parse_weights(path.read_text("utf-8").splitlines(), shown(path))

    return cached(f"weights-{path.parent.name}", [path, Path(__file__)], (), compile_)


def parse_weights(lines: Iterable[str], file: str) -> Weights:
    """A line has a cue and three parts, with tabs between. A part has columns, each with its weight."""
    weights = Weights(of_its_tag=dict(_GIVEN))
    for number, line in enumerate(lines, 1):
        cue, *parts = line.split("\t")
        try:
            if cue.startswith(RELIABILITY):
                weights.reliability[cue.removeprefix(RELIABILITY)] = int(parts[0])
            elif cue == AS_WRITTEN:
                weights.as_written = tuple(parts[0].split())
            elif parts:
                said = [dict(zip(items[::2], map(int, items[1::2]), strict=True)) for items in map(str.split, parts)]
                if any(ITS in part for part in said):
                    weights.of_its_tag[cue] = tuple(part.get(ITS, 0) for part in said)
                else:
                    weights.by_cue[cue] = sum(
                        packed(part, *item) for part, columns in enumerate(said) for item in columns.items()
                    )
        except (ValueError, IndexError):
            raise NomenError("expected a cue and its weights; fit them again", file, number) from None
    return weights
