"""Reads the case files in cases/. `python tests/case_files.py FILE` prints how many of a file's cases pass."""

import re
import sys
from pathlib import Path
from typing import NamedTuple

import nomen
from nomen.core.tags import NAME_TYPES

FOLDER = Path(__file__).parent / "cases"
_MARKED = re.compile(r"\[([^\[\]|]+)\|([A-Z]+/[A-Z]+)\]")
_ESCAPE = re.compile(r"\\(?:[nrf]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})")
# A case that is right, and that the rules are known to get wrong, starts with this.
_KNOWN_FAILURE = "!"


class Case(NamedTuple):
    lang: str
    place: str
    marked: str
    is_known_failure: bool

    @property
    def text(self):
        return _MARKED.sub(r"\1", self.marked)

    def outcome(self, tagger):
        """The text marked up with what the tagger finds."""
        text = self.text
        has_numbers = "|TME/" in self.marked or "|MSR/" in self.marked
        for entity in reversed(tagger.tag(text).entities):
            if has_numbers or entity.type in NAME_TYPES:
                text = f"{text[: entity.start]}[{entity.text}|{entity.type}/{entity.subtype}]{text[entity.end :]}"
        return text


def read_cases(path):
    for number, line in enumerate(path.read_text("utf-8").split("\n"), 1):
        if line.strip() and not line.startswith("#"):
            marked = _ESCAPE.sub(lambda escape: escape[0].encode().decode("unicode_escape"), line.split("\t", 1)[1])
            yield Case(path.stem.split("-")[0], f"{path.name}:{number}", marked, line.startswith(_KNOWN_FAILURE))


if __name__ == "__main__":
    cases = list(read_cases(Path(sys.argv[1])))
    tagger = nomen.load(cases[0].lang)
    failed = [case for case in cases if case.outcome(tagger) != case.marked]
    for case in failed:
        print(f"{case.place}\n  want {case.marked!r}\n  got  {case.outcome(tagger)!r}")
    print(f"{len(cases) - len(failed)} of {len(cases)} cases pass")
