"""Reads the list format that docs/your-lists.md describes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from nomen.core.tags import BUILT_IN, NEVER, TagSet
from nomen.errors import NomenError

_SETTING = re.compile(r"#\s*(tag|strength|class|endings|holds)\s*:(.*)", re.IGNORECASE)
_CLASS_NAME = re.compile(r"[a-z][a-z0-9_]*")
MAX_ENTRY_CHARACTERS = 200


@dataclass(frozen=True, slots=True, eq=False)
class Section:
    """What a run of entries has in common. With no tag they are words of a class, and no names."""

    file: str
    tag: str = ""
    strength: int = 80
    classes: tuple[str, ...] = ()
    endings: tuple[str, ...] = ("",)
    # A user's entries that compete by their strength, as the built-in ones do.
    is_weighed: bool = False
    # What the entries are, in words that go on from "a list of".
    holds: str = ""


# The text of an entry, its section and its line.
Entry = tuple[str, Section, int]


def parse_list(lines: Iterable[str], file: str, tag: str = "", tags: TagSet = BUILT_IN) -> Iterator[Entry]:
    section = Section(file, tag)
    with_strength: dict[tuple[Section, str], Section] = {}
    for number, line in enumerate(lines, 1):
        line = line.strip()
        if not line:
            continue
        try:
            if line[0] == "#":
                if setting := _SETTING.fullmatch(line):
                    section = _with_setting(section, setting[1].lower(), setting[2].strip(), tags)
                continue
            own = section
            if "\t" in line:
                line, _, strength = line.partition("\t")
                if (section, strength) not in with_strength:
                    with_strength[section, strength] = replace(section, strength=_strength(strength))
                own = with_strength[section, strength]
            if len(line) > MAX_ENTRY_CHARACTERS:
                raise ValueError(f"an entry may have at most {MAX_ENTRY_CHARACTERS} characters")
            if not own.tag and not own.classes:
                raise ValueError(f"{line!r} has no tag: put a line such as '# tag: ORG/CRP' above it")
            if not own.tag and " " in line:
                raise ValueError(f"a word class holds single words, not {line!r}")
        except ValueError as error:
            raise NomenError(str(error), file, number) from None
        for ending in own.endings:
            yield line + ending, own, number


def _with_setting(section: Section, key: str, value: str, tags: TagSet) -> Section:
    if key == "strength":
        return replace(section, strength=_strength(value))
    if key == "holds":
        return replace(section, holds=value.removesuffix("."))
    if key == "endings":
        return replace(section, endings=tuple(ending.removeprefix("-") for ending in value.split()) or ("",))
    if key == "class":
        for name in value.split():
            if not _CLASS_NAME.fullmatch(name):
                raise ValueError(f"a class name has small letters, digits and _ only, not {name!r}")
        return replace(section, classes=tuple(value.split()))
    tag = NEVER if value.lower() == NEVER else value.upper()
    if tag and tag != NEVER and (fault := tags.fault(tag)):
        raise ValueError(fault)
    return replace(section, tag=tag)


def _strength(value: str) -> int:
    if not value.strip().isdecimal() or not 1 <= int(value) <= 99:
        raise ValueError(f"a strength is a number from 1 to 99, not {value!r}")
    return int(value)
