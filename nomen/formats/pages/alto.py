"""ALTO 2 to 4. A file is a document, and its names are NamedEntityTags that Strings point at with TAGREFS."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from nomen.core.document import Document, Span
from nomen.core.places import WORD_NUMBERS, Stretch
from nomen.core.tags import TagSet
from nomen.formats.annotations import short_id, tag_of
from nomen.formats.pages.alto_lines import lines_of
from nomen.formats.pages.lines import composed
from nomen.formats.pages.marks import Names, Scan
from nomen.formats.pages.splicing import parsed
from nomen.formats.xml.markup.names import UNTYPED
from nomen.storage.files import Input

SIGNED = "nomen:"
_BARE = re.compile(r"\w.*\w|\w", re.S)
_LETTERS = re.compile("[A-Za-z]*")


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    root, data, encoding = parsed(source, "alto", "ALTO")
    lines = list(lines_of(root))
    text, layout, used = composed(line for _, line in lines)
    by_line = {id(line): element for element, line in lines}
    elements = [by_line[id(line)] for line in used]
    names = Names(text, tags, source)
    declared = {tag.get("ID"): tag for tag in root.iter("{*}NamedEntityTag")}
    theirs = _add_names(names, declared, list(zip(elements, layout, strict=True))) if declared else set()
    numbers = {element: number for number, element in enumerate(root.iter("{*}TextLine"))}
    earlier = {id_ for id_, tag in declared.items() if tag.get("DESCRIPTION", "").startswith(SIGNED)} - theirs
    scan = Scan("alto", data, encoding, [(numbers[element],) for element in elements], frozenset(earlier))
    yield names.document(layout, scan)


def _add_names(names: Names, declared: dict[str, Any], lines: list[tuple[Any, Stretch]]) -> set[str]:
    """Gives the IDs of the tags that are a person's."""
    theirs: set[str] = set()
    taken: set[Span] = set()
    for id_, spans in _pointing(names.text, declared, lines).items():
        tag = declared[id_]
        description = tag.get("DESCRIPTION", "")
        signed = description.removeprefix(SIGNED) if description.startswith(SIGNED) else ""
        for span, is_words in spans:
            found = _as_written(names.text, span, tag, taken) or (is_words and _bare(names.text, span))
            if found:
                taken.add(found)
                entity = names.add(found, _label(tag, names.tags), signed, short_id(tag.get("URI", "")))
                theirs |= {id_} if entity.method == "manual" else set()
    return theirs


def _pointing(
    text: str, declared: dict[str, Any], lines: list[tuple[Any, Stretch]]
) -> dict[str, list[tuple[Span, bool]]]:
    """For each tag, the runs of text that point at it, and whether that is done by their Strings."""
    found: dict[str, list[tuple[Span, bool]]] = defaultdict(list)
    for element, stretch in lines:
        holders = [(holder, stretch.start, stretch.end, False) for holder in (element, element.getparent())]
        for number, string in enumerate(element.iterchildren("{*}String")):
            start, end = (stretch.start + int(edge) for edge in stretch.words[number * WORD_NUMBERS :][:2])
            holders.append((string, start, min(end, stretch.end), True))
        for holder, start, end, is_word in holders:
            for runs in (found[id_] for id_ in holder.get("TAGREFS", "").split() if id_ in declared and start < end):
                if runs and runs[-1][1] == is_word and _are_neighbours(text, runs[-1][0][1], start):
                    runs[-1] = (runs[-1][0][0], end), is_word
                else:
                    runs.append(((start, end), is_word))
    return found


def _are_neighbours(text: str, end: int, start: int) -> bool:
    return 0 <= start - end <= 2 and text[end:start] in ("", " ", "\n", "-", "- ")


def _as_written(text: str, span: Span, tag: Any, taken: set[Span]) -> Span | None:
    """A String may hold punctuation too, or a whole line. The tag then tells which part is the name."""
    stretch = text[span[0] : span[1]].replace("\n", " ")
    for name in filter(None, (tag.get(key, "").strip() for key in ("LABEL", "DESCRIPTION"))):
        at = -1
        while (at := stretch.find(name, at + 1)) >= 0:
            end = at + len(name)
            is_whole = not (stretch[at - 1 : at].isalnum() or stretch[end : end + 1].isalnum())
            if is_whole and (found := (span[0] + at, span[0] + end)) not in taken:
                return found
    return None


def _bare(text: str, span: Span) -> Span:
    found = _BARE.search(text, *span)
    return found.span() if found else span


def _label(tag: Any, tags: TagSet) -> str:
    """Programs put the kind in TYPE, in LABEL, or only in the ID, as in PER12."""
    others = tag.get("LABEL", ""), _LETTERS.findall(tag.get("ID"))[0]
    return tag.get("TYPE", "").strip() or next((each for each in others if each and tag_of(each, tags)[0]), UNTYPED)
