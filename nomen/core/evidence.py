"""Evidence: what a list, a rule or another mention says that a span is."""

from dataclasses import dataclass, field, fields
from enum import IntEnum
from functools import cache
from typing import Any


class Authority(IntEnum):
    """Evidence of a higher authority wins whatever its strength."""

    BUILT_IN = 0
    REVISION = 1
    USER = 2
    USER_REVISION = 3
    SCHEME = 4
    USER_SCHEME = 5
    MANUAL = 6


@dataclass(frozen=True, slots=True, eq=False)
class Evidence:
    """One object serves every span that its list section or rule proposes."""

    tag: str
    # How often it is right, in percent.
    strength: int
    method: str
    rule: str
    file: str = ""
    # A rule's line. A list entry's line is looked up only when someone asks.
    line: int = 0
    role: str = ""
    authority: Authority = Authority.BUILT_IN
    # What it goes by: the name itself, the words before or after it, or the document. Evidence that goes by the same
    # thing would be counted twice, so only the strongest of it is.
    ground: str = "name"
    # For a revision, the support that its name gets in place of the strength.
    support: int | None = None
    type: str = field(init=False, repr=False)
    # Sorted by this, the strongest comes first.
    order: tuple[int, str, str, str] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "type", self.tag.partition("/")[0])
        object.__setattr__(self, "order", (-self.strength, self.rule, self.tag, self.ground))

    def shared(self) -> "Evidence":
        """The one object for all that say the same. Memos go by identity, and so must those that are stored."""
        return _shared(*self.__reduce__()[1])

    def __reduce__(self) -> tuple[Any, tuple[Any, ...]]:
        return _shared, tuple(getattr(self, name) for name in _GIVEN)


_GIVEN = [each.name for each in fields(Evidence) if each.init]


@cache
def _shared(*given: Any) -> Evidence:
    return Evidence(*given)
