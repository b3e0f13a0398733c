"""What a rule file says, as a tree."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from nomen.errors import NomenError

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
    file: str
    line: int


@dataclass(frozen=True)
class Definition:
    name: str
    pattern: Pattern
    file: str
    line: int
    # As the file has it.
    text: str = field(default="", kw_only=True, compare=False)


@dataclass(frozen=True)
class Rule(Definition):
    stage: str
    tag: str
    role: str
    strength: int
    # Its descriptions, of which an explanation takes the first that fits the match.
    why: tuple[str, ...]
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Use:
    """Takes up an earlier layer's skeleton or rule. What it leaves out stays as it was."""

    name: str
    strength: int | None
    further: Pattern | None
    why: tuple[str, ...]
    examples: tuple[Example, ...]
    file: str
    line: int
    text: str = ""

    def applied_to(self, earlier: Mapping[str, Rule]) -> Rule:
        if self.name not in earlier:
            cause = f"'use' is for a language's own files, and needs a rule {self.name} in a folder that it builds on"
            raise NomenError(cause, self.file, self.line)
        rule = earlier[self.name]
        pattern = Choice((rule.pattern, self.further)) if self.further else rule.pattern
        strength, examples = self.strength or rule.strength, self.examples or rule.examples
        text = f"{rule.text}\n\n# {self.file}:{self.line}\n{self.text}"
        return replace(rule, pattern=pattern, strength=strength, why=self.why + rule.why, examples=examples, text=text)


@dataclass
class RuleFile:
    definitions: list[Definition] = field(default_factory=list)
    rules: list[Rule | Use] = field(default_factory=list)
    # Rules that run only in a language that uses them.
    skeletons: list[Rule] = field(default_factory=list)
