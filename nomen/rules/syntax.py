"""What a rule file says, as a tree."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

STAGES = ("grammar", "revision", "scheme")


@dataclass(frozen=True)
class Has:
    """A token with this feature."""

    feature: str


@dataclass(frozen=True)
class Reference:
    name: str


@dataclass(frozen=True)
class WordSet:
    """Words and heads in small letters, as in a word class."""

    words: frozenset[str]


@dataclass(frozen=True)
class Genitive:
    inner: Pattern


@dataclass(frozen=True)
class Tagged:
    """A whole earlier entity with one of these types or tags, or with `is_token` one token of it."""

    tags: tuple[str, ...]
    is_token: bool = False


@dataclass(frozen=True)
class Not:
    inner: Pattern


@dataclass(frozen=True)
class Both:
    parts: tuple[Pattern, ...]


@dataclass(frozen=True)
class Choice:
    parts: tuple[Pattern, ...]


@dataclass(frozen=True)
class Sequence:
    parts: tuple[Pattern, ...]


@dataclass(frozen=True)
class Repeat:
    inner: Pattern
    least: int
    most: int | None


@dataclass(frozen=True)
class Capture:
    inner: Pattern
    tag: str


Pattern = Has | Reference | WordSet | Genitive | Tagged | Not | Both | Choice | Sequence | Repeat | Capture


def renamed(pattern: Pattern, names: dict[str, str]) -> Pattern:
    """The pattern with its references to these definitions under their new names."""
    match pattern:
        case Reference(name):
            return Reference(names.get(name, name))
        case Both(parts) | Choice(parts) | Sequence(parts):
            return type(pattern)(tuple(renamed(part, names) for part in parts))
        case Genitive() | Not() | Repeat() | Capture():
            return replace(pattern, inner=renamed(pattern.inner, names))
    return pattern


@dataclass(frozen=True)
class Example:
    text: str
    matches: bool
    line: int


@dataclass(frozen=True)
class Definition:
    name: str
    pattern: Pattern
    file: str
    line: int


@dataclass(frozen=True)
class Rule(Definition):
    stage: str
    tag: str
    role: str
    strength: int
    examples: tuple[Example, ...]


@dataclass
class RuleFile:
    definitions: list[Definition] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
