"""The regular expressions that rules test a token with."""

import re
import string
from collections.abc import Callable, Iterable
from itertools import product
from re import _parser
from typing import Any

from nomen.core.memo import Memo
from nomen.errors import NomenError
from nomen.rules.grammar import TokenTests

MAX_SECONDS_FOR_A_WORD = 1
_INITIALS = "".join(filter(str.isalpha, map(chr, range(256)))) + string.digits + string.punctuation + "–—‘’“”„«»…•§"

Matches = Callable[[str], object]


class Regexes:
    """Called with a word, it gives the features of the expressions that match it."""

    def __init__(self, tests: TokenTests) -> None:
        self._own = [(name, _timed(name, *place)) for name, place in tests.users_regexes.items()]
        # Each is compiled when it is first needed, which a short text may never do.
        compiled, every = Memo[str, Matches](lambda name: re.compile(name[1:-1]).fullmatch), _built_in(tests)
        self._by_look = Memo[tuple[str, bool], list[tuple[str, Matches]]](
            lambda look: [(name, compiled[name]) for name in tests.regexes_by_look.get(look, every)]
        )

    def __call__(self, word: str) -> list[str]:
        found = [name for name, matches in self._by_look[word[0], word.isalpha()] if matches(word)]
        if self._own:
            found += [name for name, matches in self._own if matches(word)]
        return found


def by_look(tests: TokenTests) -> dict[tuple[str, bool], tuple[str, ...]]:
    """The built-in expressions that a word can match, by its first character and whether it is all letters."""
    found: dict[tuple[str, bool], tuple[str, ...]] = dict.fromkeys(product(_INITIALS, (False, True)), ())
    for name in _built_in(tests):
        kinds = (False, True) if _may_be_letters(_parser.parse(name[1:-1])) else (False,)
        for look in product(_initials_of(name), kinds):
            found[look] += (name,)
    return found


def _may_be_letters(sequence: Iterable[tuple[Any, Any]]) -> bool:
    """Whether a parsed expression can match with no digit or sign. What it does not know, it takes to do so."""

    def may(kind: str, argument: Any) -> bool:
        match kind:
            case "LITERAL":
                return chr(argument).isalpha()
            case "CATEGORY":
                return str(argument) != "CATEGORY_DIGIT"
            case "RANGE":
                return bool(argument[1] >= ord("A"))
            case "IN":
                return any(may(str(each), of_each) for each, of_each in argument)
            case "BRANCH":
                return any(map(_may_be_letters, argument[1]))
            case "SUBPATTERN":
                return _may_be_letters(argument[-1])
            case "MAX_REPEAT":
                return argument[0] == 0 or _may_be_letters(argument[-1])
        return True

    return all(may(str(kind), argument) for kind, argument in sequence)


def _initials_of(name: str) -> str:
    import regex

    # What looks ahead or behind cannot be judged by a word's beginning.
    if re.search(r"\(\?[^:]|\\[bB]", name):
        return _INITIALS
    pattern = regex.compile(name[1:-1])
    return "".join(initial for initial in _INITIALS if pattern.fullmatch(initial, partial=True))


def _built_in(tests: TokenTests) -> tuple[str, ...]:
    return tuple(sorted(name for name in tests.used if name[0] == "/" and name not in tests.users_regexes))


def _timed(name: str, file: str, line: int) -> Matches:
    """A repeat inside a repeat can take years on one word, and `re` cannot be stopped."""
    import regex

    try:
        pattern = regex.compile(name[1:-1])
    except regex.error as error:
        raise NomenError(f"bad regular expression {name}: {error}", file, line) from None

    def matches(word: str) -> object:
        try:
            return pattern.fullmatch(word, timeout=MAX_SECONDS_FOR_A_WORD, concurrent=False)
        except TimeoutError:
            cause = f"{name} takes too long on {word!r}; write it so that its repeats can match in one way only"
            raise NomenError(cause, file, line) from None

    return matches
