"""What an explanation is made of. Offsets count characters."""

from dataclasses import dataclass, field, fields
from typing import Any

from nomen.core.document import Entity


@dataclass
class Mark:
    """Words of the text that a sentence quotes or speaks of."""

    start: int
    end: int
    text: str


@dataclass
class Proposal:
    """What one list, rule or mention said."""

    start: int
    end: int
    text: str
    tag: str
    strength: int
    method: str
    rule: str
    file: str
    line: int
    # For the document pass, the mention that it learned from and what decided that one.
    learned_from: "Proposal | None" = None
    role: str = ""
    # The tag and the role in words, and what speaks for them: "a person", "it is in a list of given names".
    kind: str = ""
    reason: str = ""
    marks: list[Mark] = field(default_factory=list)
    # For one that was beaten, a sentence.
    why_lost: str = ""


@dataclass
class WordedCue:
    """The fitted cues that have to do with one thing, and the sum of their weights in log-odds."""

    text: str
    weight: float
    marks: list[Mark] = field(default_factory=list)


@dataclass
class Mentions:
    """How the document's mentions of the same words are tagged, with this one among them."""

    total: int = 1
    by_tag: dict[str, int] = field(default_factory=dict)
    untagged: int = 0
    # Empty where there is no other mention.
    sentence: str = ""


@dataclass
class Explanation:
    entity: Entity
    # How often such a tag is right, in percent.
    support: int
    decided_by: Proposal
    agreeing: list[Proposal] = field(default_factory=list)
    beaten: list[Proposal] = field(default_factory=list)
    # The fitted cues that spoke for and against the type, each with its weight in log-odds.
    cues: list[tuple[str, float]] = field(default_factory=list)
    sentence: str = ""
    kind: str = ""
    marks: list[Mark] = field(default_factory=list)
    mentions: Mentions = field(default_factory=Mentions)
    cues_in_words: list[WordedCue] = field(default_factory=list)


def fields_of(record: Any) -> dict[str, Any]:
    """As `default` of `json.dumps` it gives what `asdict` would, in a fraction of the time."""
    return getattr(record, "__dict__", None) or {each.name: getattr(record, each.name) for each in fields(record)}
