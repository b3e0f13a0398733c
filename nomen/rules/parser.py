"""Parses a rule file, and tells the first fault with its line."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken, v_args
from lark.exceptions import VisitError

from nomen.core import features
from nomen.core.tags import BUILT_IN, NEVER, ROLES, SAME, TagSet
from nomen.errors import NomenError
from nomen.rules import syntax
from nomen.rules.book import BLANK, BLANKS
from nomen.rules.statements import with_texts
from nomen.rules.syntax import Pattern
from nomen.text.keys import key_of

_REPEATS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
# Such as the no-break space, which word processors and web pages put in unseen.
_OTHER_SPACE = re.compile(r"[^\S\n\t ]|[\u200b\ufeff]")
_EXPECTED = {
    "RSQB": "']'",
    "RPAR": "')'",
    "EQUAL": "'='",
    "STRENGTH": "a strength from 1 to 99",
    "TAG": "a tag such as PRS/HUM",
    "RULE_NAME": "a rule name in small letters",
    "_ARROW": "'->'",
    "WORD": "a stage",
    "CLASS": "a pattern",
    "IDENTIFIER": "a name in capitals",
    "RULE": "'rule', 'let' or 'stage'",
}


def parse_rules(text: str, file: str, tags: TagSet = BUILT_IN) -> syntax.RuleFile:
    try:
        tree = _parser().parse(_OTHER_SPACE.sub(" ", text))
        return with_texts(_Builder(file, tags).transform(tree), tree, text.split("\n"))
    except UnexpectedInput as error:
        raise NomenError(_syntax_fault(error), file, error.line) from None
    except VisitError as error:
        if isinstance(error.orig_exc, NomenError):
            raise error.orig_exc from None
        if not isinstance(error.orig_exc, RecursionError):
            raise
    except RecursionError:
        pass
    raise NomenError("a pattern is nested too deeply", file)


@cache
def _parser() -> Lark:
    return Lark(Path(__file__).with_name("notation.lark").read_text("utf-8"), parser="lalr")


def _syntax_fault(error: UnexpectedInput) -> str:
    if isinstance(error, UnexpectedCharacters):
        return f"unexpected {error.char!r} in column {error.column}; is a quotation mark or bracket left open?"
    assert isinstance(error, UnexpectedToken)
    possible = error.accepts or error.expected
    expected = next((words for name, words in _EXPECTED.items() if name in possible), "something else")
    found = repr(error.token.split("\n")[0][:30]) if error.token else "the end of the file"
    return f"expected {expected}, found {found}"


@v_args(inline=True)
class _Builder(Transformer[Token, syntax.RuleFile]):
    def __init__(self, file: str, tags: TagSet) -> None:
        super().__init__(visit_tokens=False)
        self._file, self._tags = file, tags
        self._stage = syntax.STAGES[0]
        self._result = syntax.RuleFile()

    def start(self, *_: None) -> syntax.RuleFile:
        return self._result

    def stage(self, name: Token) -> None:
        if name not in syntax.STAGES:
            raise self._fault(f"unknown stage {str(name)!r}; the stages are {', '.join(syntax.STAGES)}", name)
        self._stage = str(name)

    def definition(self, name: Token, pattern: Pattern) -> None:
        if name in features.BUILT_IN:
            raise self._fault(f"{name} is built in, and cannot be defined", name)
        self._result.definitions.append(syntax.Definition(str(name), pattern, self._file, name.line or 0))

    def rule(self, *parts: Any) -> None:
        self._result.rules.append(self._rule(*parts))

    def skeleton(self, *parts: Any) -> None:
        self._result.skeletons.append(self._rule(*parts))

    def use(self, name: Token, strength: Token | None, further: Pattern | None, *notes: Token) -> None:
        own = (self._strength(strength) if strength else None, further, self._why(notes), self._examples(notes))
        self._result.rules.append(syntax.Use(str(name), *own, self._file, name.line or 0))

    def _rule(
        self, name: Token, tag: Token, role: Tree[Token] | None, strength: Token, pattern: Pattern, *notes: Token
    ) -> syntax.Rule:
        role_name = str(role.children[0]) if role else ""
        if role and role_name not in ROLES:
            raise self._fault(f"unknown role {role_name!r}; the roles are {', '.join(ROLES)}", name)
        head = (str(name), pattern, self._file, name.line or 0)
        parsed = self._why(notes), self._examples(notes)
        return syntax.Rule(*head, self._stage, self._tag(tag), role_name, self._strength(strength), *parsed)

    def _strength(self, strength: Token) -> int:
        if len(strength) > 2 or int(strength) == 0:
            raise self._fault(f"a strength is a number from 1 to 99, not {strength[:20]}", strength)
        return int(strength)

    def _why(self, notes: tuple[Token, ...]) -> tuple[str, ...]:
        lines = [note for note in notes if note.type == "WHY"]
        for line in lines:
            if unknown := set(BLANK.findall(line)).difference(BLANKS):
                known = ", ".join(f"{{{blank}}}" for blank in BLANKS)
                raise self._fault(f"unknown blank {{{min(unknown)}}} after 'why'; the blanks are {known}", line)
        return tuple(filter(None, (line[3:].strip().removesuffix(".") for line in lines)))

    def _examples(self, notes: tuple[Token, ...]) -> tuple[syntax.Example, ...]:
        lines = [note for note in notes if note.type == "EXAMPLE"]
        return tuple(syntax.Example(e[3:].strip(), e.startswith("yes"), self._file, e.line or 0) for e in lines)

    def choice(self, *parts: Pattern) -> Pattern:
        return syntax.Choice(parts)

    def sequence(self, *parts: Pattern) -> Pattern:
        return syntax.Sequence(parts)

    def both(self, *parts: Pattern) -> Pattern:
        return syntax.Both(parts)

    def negated(self, inner: Pattern) -> Pattern:
        return syntax.Not(inner)

    def genitive(self, inner: Pattern) -> Pattern:
        return syntax.Genitive(inner)

    def repeat(self, inner: Pattern, count: Token) -> Pattern:
        if count in _REPEATS:
            return syntax.Repeat(inner, *_REPEATS[count])
        least, comma, most = count[1:-1].partition(",")
        most = most if comma else least
        if len(least) > 2 or len(most) > 2 or (most and int(most) < max(int(least), 1)):
            raise self._fault(f"{count[:20]} is no range of repeats between 0 and 99", count)
        return syntax.Repeat(inner, int(least), int(most) if most else None)

    def reference(self, name: Token) -> Pattern:
        return syntax.Has(str(name)) if name in features.BUILT_IN else syntax.Reference(str(name))

    def word_class(self, name: Token) -> Pattern:
        return syntax.Has(str(name))

    def literal(self, string: Token) -> Pattern:
        words = re.sub(r"\\(.)", r"\1", string[1:-1]).split()
        parts = tuple(self._words([word], string) for word in words or [""])
        return parts[0] if len(parts) == 1 else syntax.Sequence(parts)

    def word_set(self, braces: Token) -> Pattern:
        return self._words(braces[1:-1].split(), braces)

    def regex(self, slashes: Token) -> Pattern:
        try:
            # As one of several alternatives, which is how it is run.
            re.compile(slashes[1:-1])
            re.compile(f"x|(?:{slashes[1:-1]})")
        except (re.error, OverflowError) as error:
            raise self._fault(f"bad regular expression {slashes}: {getattr(error, 'msg', error)}", slashes) from None
        if re.search(r"(?<!\\)(\\\\)*\\[1-9]|\(\?P|\(\?\(", slashes):
            raise self._fault("a regular expression cannot name or refer back to a group", slashes)
        return syntax.Has(str(slashes))

    def entity(self, brackets: Token) -> syntax.Tagged:
        tags = tuple(brackets[1:-1].upper().split())
        for tag in tags:
            if tag not in self._tags.subtypes and (fault := self._tags.fault(tag)):
                raise self._fault(fault, brackets)
        return syntax.Tagged(tags or ("",))

    def inside(self, brackets: Token) -> Pattern:
        return syntax.Tagged(self.entity(brackets).tags, is_token=True)

    def boundary(self) -> Pattern:
        return syntax.Has(features.EDGE)

    def capture(self, tag: Token | None, inner: Pattern) -> Pattern:
        return syntax.Capture(inner, self._tag(tag.update(value=tag[:-1])) if tag else "")

    def _words(self, words: list[str], token: Token) -> Pattern:
        if not any(words):
            raise self._fault("no word between the marks", token)
        return syntax.WordSet(frozenset(map(key_of, words)))

    def _tag(self, tag: Token) -> str:
        if tag.lower() in (NEVER, SAME):
            return tag.lower()
        if fault := self._tags.fault(tag.upper()):
            raise self._fault(fault, tag)
        return tag.upper()

    def _fault(self, cause: str, token: Token) -> NomenError:
        return NomenError(cause, self._file, token.line)
