"""Gives each statement of a rule file its own lines, for a person to read."""

from dataclasses import replace
from typing import TypeVar

from lark import Token, Tree

from nomen.rules import syntax

S = TypeVar("S", bound=syntax.Definition | syntax.Use)


def with_texts(parsed: syntax.RuleFile, tree: Tree[Token], lines: list[str]) -> syntax.RuleFile:
    """A statement's lines run up to the next one's, less the comments that lead in to that."""
    starts = sorted({next(each.scan_values(bool)).line or 0 for each in tree.children if isinstance(each, Tree)})
    ends = dict(zip(starts, [*starts[1:], len(lines) + 1], strict=False))

    def with_text(statement: S) -> S:
        own = lines[statement.line - 1 : ends[statement.line] - 1]
        while own[-1].strip()[:1] in ("", "#"):
            own.pop()
        return replace(statement, text="\n".join(own))

    definitions, rules = list(map(with_text, parsed.definitions)), list(map(with_text, parsed.rules))
    return syntax.RuleFile(definitions, rules, list(map(with_text, parsed.skeletons)))
