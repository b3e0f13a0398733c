"""The settings that make brat offer nomen's tags, and accept the relations, events and attributes that are there."""

import re
from collections.abc import Iterable, Iterator

from nomen.core.tags import TagSet
from nomen.formats import declarations
from nomen.formats.annotations import colour_of, labels_offered, tag_of
from nomen.formats.output import File

SETTINGS = "annotation.conf"
_NOT_IN_TYPE = re.compile(r"[^\w-]")
_SPELLING = re.compile(r"^# label (\S+) = (.*?)\r?$", re.MULTILINE)
_SECTIONS = {"T": "entities", "R": "relations", "*": "relations", "E": "events", "A": "attributes", "M": "attributes"}


def type_for(label: str) -> str:
    return _NOT_IN_TYPE.sub("-", label)


def spellings(settings: str) -> dict[str, str]:
    """By type, the labels that brat could not hold as they are, such as LOC.adm."""
    return dict(_SPELLING.findall(settings))


class Settings:
    """Gathers what the documents use, and adds it to the settings that came with the first of them."""

    def __init__(self) -> None:
        self.given = ""
        self.labels: set[str] = set()
        # By section and type: the roles of its arguments, or an attribute's values.
        self._others: dict[tuple[str, str], dict[str, None]] = {}

    def add_lines(self, lines: Iterable[str]) -> None:
        for line in lines:
            _, type_, *rest = [*line.split(), ""]
            if type_ and (section := _SECTIONS.get(line[0])):
                parts = rest[1:] if section == "attributes" else [a.partition(":")[0] for a in rest if ":" in a]
                if section == "events":
                    # A role that is filled twice is numbered.
                    parts = [role.rstrip("0123456789") for role in parts]
                key = "*" if line[0] == "*" else section, type_.partition(":")[0]
                self._others.setdefault(key, {}).update(dict.fromkeys(filter(None, parts)))

    def files(self, tags: TagSet) -> list[File]:
        labels = labels_offered(self.labels, tags)
        text = declarations.COMMENT.sub("", self.given.replace("\r\n", "\n"))
        declared = {line.split()[0].lstrip("!") for line in text.splitlines() if line.strip()}
        added: dict[str, str] = dict.fromkeys(_SECTIONS.values(), "")
        for section, type_, arguments in [*(("entities", type_for(a), "") for a in labels), *self._declarations()]:
            if type_ not in declared:
                declared.add(type_)
                added[section] += f"{type_}\t{arguments}".rstrip() + "\n"
        for section, lines in added.items():
            before, heading, after = text.partition(f"[{section}]\n")
            text = before + (heading or f"\n[{section}]\n") + lines + after
        known = spellings(text)
        lossy = (a for a in labels if tag_of(type_for(a), tags) != tag_of(a, tags) and type_for(a) not in known)
        comments = declarations.comment(tags) + "".join(
            f"# label {type_for(a)} = {' '.join(a.split())}\n" for a in lossy
        )
        colours = "".join(f"{type_for(label)}\tbgColor:{colour_of(label, tags)}\n" for label in labels)
        texts = {SETTINGS: comments + text.lstrip("\n"), "visual.conf": f"[labels]\n\n[drawing]\n{colours}"}
        return [(name, content.encode("utf-8", "replace")) for name, content in texts.items()]

    def _declarations(self) -> Iterator[tuple[str, str, str]]:
        for (section, type_), parts in self._others.items():
            if section == "*":
                yield "relations", type_, "Arg1:<ANY>, Arg2:<ANY>, <REL-TYPE>:symmetric-transitive"
            elif section == "attributes":
                yield section, type_, "Arg:<ANY>" + (f", Value:{'|'.join(parts)}" if parts else "")
            else:
                yield section, type_, ", ".join(f"{role}{'*' * (section == 'events')}:<ANY>" for role in parts)
