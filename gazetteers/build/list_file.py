"""Writes files in the format of docs/your-lists.md."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from .names import Name

GAZETTEERS = Path(__file__).parent.parent
# What a section holds, by its classes.
HOLDS = {
    "given": "given names from open data",
    "surname": "surnames from open data",
    "personal": "personal names from open data",
    "place": "place names from open data",
    "place country": "countries and territories",
    "organisation": "shop chains, brands and public operators from open data",
}


@dataclass(frozen=True)
class Credit:
    source: str
    licence: str
    command: str = "python -m gazetteers.build"
    # What all its sections hold, where their classes do not tell.
    holds: str = ""


def generated(folder: str, file_name: str) -> Path:
    return GAZETTEERS / folder / "generated" / file_name


def write_names(path: Path, credit: Credit, names: Iterable[Name]) -> None:
    sections: dict[tuple[str, str, int], set[str]] = defaultdict(set)
    for name in names:
        sections[name.tag, name.classes, -name.strength].add(name.text)
    lines: list[str] = []
    held = ""
    for (tag, classes, weakness), texts in sorted(sections.items()):
        holds = credit.holds or HOLDS[classes]
        lines += ["", f"# tag: {tag}", f"# class: {classes}", *[f"# holds: {holds}"] * (holds != held)]
        lines += [f"# strength: {-weakness}", *sorted(texts)]
        held = holds
    write_lines(path, credit, lines)


def write_classes(path: Path, credit: Credit, sections: Mapping[str, Iterable[str]]) -> None:
    lines: list[str] = []
    for classes, words in sorted(sections.items()):
        lines += ["", f"# class: {classes}", *sorted(words)]
    write_lines(path, credit, lines)


def read_entries(path: Path) -> set[str]:
    return {line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith("#")}


def write_lines(path: Path, credit: Credit, lines: list[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    header = [
        f"# Written by `{credit.command}`. Do not edit.",
        f"# source: {credit.source}",
        f"# licence: {credit.licence}",
    ]
    path.write_text("\n".join([*header, *lines, ""]), encoding="utf-8", newline="\n")
    entries = sum(1 for line in lines if line and not line.startswith("#"))
    print(f"{path}: {entries:,} entries, {path.stat().st_size / 1e6:.2f} MB", flush=True)
