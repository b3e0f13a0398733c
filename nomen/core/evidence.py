"""Evidence: what a list, a rule or another mention says that a span is."""

from dataclasses import dataclass
from enum import IntEnum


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

    @property
    def type(self) -> str:
        return self.tag.partition("/")[0]
