"""The regular expressions that rules test a token with."""

import re
from collections.abc import Callable

from nomen.errors import NomenError
from nomen.rules.grammar import TokenTests

MAX_SECONDS_FOR_A_WORD = 1

Matches = Callable[[str], object]


def regex_tests(tests: TokenTests) -> tuple[dict[str, Matches], Matches]:
    """Each by its feature, and one quick test that passes wherever one of them does."""
    names = sorted(name for name in tests.used if name[0] == "/")
    built_in = [name for name in names if name not in tests.users_regexes]
    each: dict[str, Matches] = {name: re.compile(name[1:-1]).fullmatch for name in built_in}
    any_built_in = re.compile("|".join(f"(?:{name[1:-1]})" for name in built_in)).fullmatch
    own = {name: _timed(name, *place) for name, place in tests.users_regexes.items()}
    if not own:
        return each, any_built_in
    return each | own, lambda word: any_built_in(word) or any(matches(word) for matches in own.values())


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
