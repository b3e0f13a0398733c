"""The words, letters and codes that tell languages apart, from the files `telltales.toml`."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from nomen.errors import NomenError
from nomen.storage.resources import GRAMMARS, shown
from nomen.text.language import language_codes

_FILE = "telltales.toml"
_KEYS = frozenset(["codes", "words", "neutral", "not_words", "letters", "endings", "near", "tagged_as"])


@dataclass(frozen=True, eq=False)
class Profile:
    """A language, or a variety of one. grammars/README.md explains the keys."""

    name: str
    # The code of the language that it is tagged as. Empty where none serves better than another.
    tagged_as: str
    is_foreign: bool
    near: "Profile | None"
    codes: frozenset[str]
    words: frozenset[str]
    neutral: frozenset[str]
    letters: frozenset[str]
    endings: tuple[str, ...]

    def lineage(self) -> Iterator["Profile"]:
        yield self
        if self.near:
            yield from self.near.lineage()


@cache
def profiles() -> Mapping[str, Profile]:
    """By name. nomen's own come first, and each after the one that it is near."""
    own: dict[str, dict[str, str]] = {}
    for code in language_codes():
        own |= {code: {}, **_tables(code)}
    foreign = {name: table for name, table in _tables("common/foreign").items() if name not in own}
    tables, made = own | foreign, dict[str, Profile]()

    def make(name: str, asking: tuple[str, ...] = ()) -> Profile:
        if name not in tables or name in asking:
            raise NomenError(f"[{asking[-1]}] cannot be near {name!r}", _FILE)
        if name not in made:
            near = make(tables[name]["near"], (*asking, name)) if "near" in tables[name] else None
            made[name] = _profile(name, tables[name], near, is_foreign=name in foreign)
        return made[name]

    for name in tables:
        make(name)
    return made


@cache
def listed_words() -> frozenset[str]:
    return frozenset().union(*(profile.words | profile.neutral for profile in profiles().values()))


@lru_cache(maxsize=20_000)
def profiles_of(word: str) -> tuple[Profile, ...]:
    """Those that list it. A word that none lists goes by its letters and its ending."""
    if word in listed_words():
        return tuple(each for each in profiles().values() if word in each.words)
    return tuple(each for each in profiles().values() if word.endswith(each.endings) or each.letters.intersection(word))


def _tables(folder: str) -> dict[str, dict[str, str]]:
    path = GRAMMARS / folder / _FILE
    try:
        tables: dict[str, Any] = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise NomenError(str(error), shown(path)) from None
    for name, table in tables.items():
        if not isinstance(table, dict) or table.keys() - _KEYS or not all(isinstance(a, str) for a in table.values()):
            raise NomenError(f"{name} must be a table of the strings {', '.join(sorted(_KEYS))}", shown(path))
    return tables


def _profile(name: str, table: dict[str, str], near: Profile | None, *, is_foreign: bool) -> Profile:
    def listed(key: str) -> frozenset[str]:
        return frozenset(table.get(key, "").split())

    words, letters = listed("words"), frozenset(table.get("letters", ""))
    if near:
        words, letters = words | (near.words - listed("not_words")), letters | near.letters
    tagged_as = table.get("tagged_as", "" if is_foreign else name)
    codes, endings = listed("codes") | {name}, tuple(listed("endings"))
    return Profile(name, tagged_as, is_foreign, near, codes, words, listed("neutral"), letters, endings)
