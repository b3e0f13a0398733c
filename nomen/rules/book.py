"""What explanations need to know of the rules: their text, their descriptions and the words that they ask for."""

import re
from dataclasses import dataclass, field

from nomen.errors import NomenError

# What a description can quote of a match. docs/rules.md explains them.
BLANKS = ("before", "after", "word", "ending", "first", "last")
BLANK = re.compile(r"\{([^{}]*)\}")
# What the name of a user's definition begins with, which keeps it apart from the built-in ones.
USERS = "your "


@dataclass
class RuleText:
    """A rule or a definition for a person to read."""

    name: str
    file: str
    line: int
    text: str
    # The sentences that it must match, with [ ] around what it tags, and those that it must not.
    examples: list[str] = field(default_factory=list)
    counterexamples: list[str] = field(default_factory=list)
    # The text of each definition that it names.
    definitions: dict[str, str] = field(default_factory=dict)


@dataclass
class RuleEntry:
    stage: str
    tag: str
    why: tuple[str, ...]
    # Its positions in the stage's graph.
    positions: range
    # By position, counted from the rule's first: the word sets and classes of which a token there must have one.
    worded: dict[int, frozenset[str]]
    # Those positions, and the ones that ask for a regular expression, a number or a name. The rest only pad a match.
    telling: frozenset[int]


@dataclass
class RuleBook:
    entries: dict[str, RuleEntry] = field(default_factory=dict)
    texts: dict[str, RuleText] = field(default_factory=dict)

    def text(self, name: str) -> RuleText:
        if found := self.texts.get(USERS + name) or self.texts.get(name):
            return found
        if name.startswith(("list.", "document.", "network.")) or name == "cues":
            raise NomenError(f"{name} is in no rule file: only rules of the methods grammar and revision have a text")
        from difflib import get_close_matches

        near = get_close_matches(name, [text.name for text in self.texts.values()], 1)
        raise NomenError(f"no rule is called {name[:80]!r}" + "".join(f"; did you mean {each}?" for each in near))
