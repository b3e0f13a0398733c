"""The regular expressions that rules test a token with."""

import re
import string
from collections.abc import Callable, Iterable

from nomen.core.memo import Memo
from nomen.errors import NomenError
from nomen.rules.grammar import TokenTests

MAX_SECONDS_FOR_A_WORD = 1
_LATIN = list(filter(str.isalpha, map(chr, range(256))))
_INITIALS = [*("".join(filter(case, _LATIN)) for case in (str.islower, str.isupper)), string.digits, string.punctuation]

Matches = Callable[[str], object]


class Regexes:
    """Called with a word, it gives the features of the expressions that match it."""

    def __init__(self, tests: TokenTests) -> None:
        self._own = [(name, _timed(name, *place)) for name, place in tests.users_regexes.items()]
        # Each is compiled when it is first needed, which a short text may never do.
        self._each = Memo[str, Matches](lambda name: _any_of([name]))
        joined, every = Memo(_any_of), _built_in(tests)
        self._by_initial = Memo[str, tuple[tuple[str, ...], Matches]](
            lambda initial: (names := tests.regexes_by_initial.get(initial, every), joined[names])
        )

    def __call__(self, word: str) -> list[str]:
        names, any_matches = self._by_initial[word[0]]
        found = [name for name in names if self._each[name](word)] if any_matches(word) else []
        if self._own:
            found += [name for name, matches in self._own if matches(word)]
        return found


def by_initial(tests: TokenTests) -> dict[str, tuple[str, ...]]:
    """For the usual first characters, the built-in expressions that a word which begins like that can match."""
    found: dict[str, tuple[str, ...]] = {}
    for initials in _INITIALS:
        found |= dict.fromkeys(initials, tuple(name for name in _built_in(tests) if _may_begin(name, initials)))
    return found


def _may_begin(name: str, initials: str) -> bool:
    import regex

    # What looks ahead or behind cannot be judged by a word's beginning.
    if re.search(r"\(\?[^:]|\\[bB]", name):
        return True
    pattern = regex.compile(name[1:-1])
    return any(pattern.fullmatch(initial, partial=True) for initial in initials)


def _built_in(tests: TokenTests) -> tuple[str, ...]:
    return tuple(sorted(name for name in tests.used if name[0] == "/" and name not in tests.users_regexes))


def _any_of(names: Iterable[str]) -> Matches:
    return re.compile("|".join(f"(?:{name[1:-1]})" for name in names)).fullmatch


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
