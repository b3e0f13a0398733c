"""Reads WebAnno TSV 3, which INCEpTION exports too: each sentence's text, and a row for each of its tokens."""

import io
import re
from collections.abc import Iterator
from typing import Any

from nomen.core.document import Document, Span
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.annotations import from_utf16, to_utf16
from nomen.formats.standoff.cas import Annotation, document_of, each_file, has_member
from nomen.storage.files import Input
from nomen.storage.limits import TEXT

_FORMAT = "#FORMAT=WebAnno TSV 3"
_LAYER = re.compile(r"#T_(SP|CH|RL)=(.*)")
_ROW = re.compile(r"\d+-\d+(?:\.\d+)?\t(\d{1,12})-(\d{1,12})\t([^\t]*)\t?(.*)")
# One of the annotations that are stacked in a cell, and the number that ties it to its other rows.
_STACKED = re.compile(r"(?:\\.|[^\\|])+")
_NUMBERED = re.compile(r"(.*?)(?:(?<!\\)\[(\d+)\])?")
_ESCAPE = re.compile(r"\\(u[\da-fA-F]{4}|.)")
_ESCAPED = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}


def recognises(head: str) -> bool:
    return has_member(head, ".tsv") or head.lstrip().startswith("#FORMAT=WebAnno")


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    return each_file(source, ".tsv", tags, _document)


class _Text:
    """The text, put together from its sentences. The format does not hold what stood between them."""

    def __init__(self) -> None:
        self.whole = io.StringIO()
        self.waiting: list[str] = []
        self._sentence = ""
        # Where the sentence starts: in the text, and by the file's offsets.
        self._start = self._offset = 0

    def place(self, begin: int, end: int, token: str) -> Span:
        if self.waiting:
            gap = begin - self._offset - to_utf16(self._sentence, len(self._sentence))
            self.whole.write(("\n" if self._sentence else "").ljust(gap) if gap else "")
            self._sentence, self._start, self._offset = "\n".join(self.waiting), self.whole.tell(), begin
            self.whole.write(self._sentence)
            self.waiting = []
        counted = begin - self._offset, end - self._offset
        # Programs other than INCEpTION count an emoji as one.
        for first, last in ([from_utf16(self._sentence, edge) for edge in counted], counted):
            if first >= 0 and self._sentence[first:last] in (token, _unescaped(token)):
                return self._start + first, self._start + last
        raise ValueError(f"the token {token!r} is not at {begin}-{end} in the line #Text= above it")


def _document(source: Input, tags: TagSet) -> Document:
    lines = enumerate(source.lines(), 1)
    if not next((line for _, line in lines if line.strip()), "").startswith(_FORMAT):
        advice = "export it as WebAnno TSV 3.3, or if it is another table in a zip file, unpack it"
        raise NomenError(f"does not begin with {_FORMAT}; {advice}", source.name)
    text, width = _Text(), 0
    layers: dict[str, dict[str, int]] = {}
    annotations: dict[object, Annotation] = {}
    for number, line in lines:
        try:
            if line.startswith("#Text="):
                text.waiting.append(_unescaped(line.removeprefix("#Text=")))
            elif declared := _LAYER.match(line):
                type_, *features = filter(None, declared[2].strip().split("|"))
                # A layer with no features has one column all the same.
                columns = {feature: index for index, feature in enumerate(features or [""], width)}
                width += len(features) or 1
                if declared[1] == "SP":
                    layers[type_] = columns
            elif row := _ROW.fullmatch(line):
                TEXT.check(int(row[2]), "its text", source.name)
                if len(cells := row[4].split("\t")) < width:
                    raise ValueError(f"{len(cells) + 3} columns, where the header has {width + 3}")
                begin, end = text.place(int(row[1]), int(row[2]), row[3])
                for type_, columns in layers.items():
                    for place, (tie, values) in enumerate(_stack(cells, columns)):
                        key = type_, tie or (number, place)
                        first, last = begin, end
                        if earlier := annotations.get(key):
                            first, last = min(begin, earlier.features["begin"]), max(end, earlier.features["end"])
                        annotations[key] = Annotation(type_, values | {"begin": first, "end": last}, number)
            elif line.strip() and not line.startswith("#"):
                raise ValueError("expected a row such as: 1-1<tab>0-4<tab>Ylva<tab>PER")
        except ValueError as error:
            raise NomenError(str(error), source.name, number) from None
    whole = text.whole.getvalue() + "".join(f"\n{line}" for line in text.waiting)
    return document_of(whole, annotations.values(), source, tags, lambda _, offset: offset)


def _stack(cells: list[str], columns: dict[str, int]) -> list[tuple[str, dict[str, Any]]]:
    """A layer's annotations in one row, each with its number. `_` is no annotation, and `*` a feature with no value."""
    ties: dict[int, str] = {}
    values: dict[int, dict[str, Any]] = {}
    for feature, index in columns.items():
        # A link feature takes two columns, which hold lists.
        if cells[index] != "_" and "." not in feature:
            for place, written in enumerate(_STACKED.findall(cells[index])):
                value, tie = _NUMBERED.fullmatch(written).groups("")  # type: ignore[union-attr]
                ties[place] = ties.get(place) or tie
                values.setdefault(place, {})[feature] = "" if value == "*" else _unescaped(value)
    return [(ties[place], features) for place, features in values.items()]


def _unescaped(written: str) -> str:
    """TSV 3.1 and older write letters as Java does, with an emoji in two halves."""
    if "\\" not in written:
        return written
    plain = _ESCAPE.sub(lambda e: chr(int(e[1][1:], 16)) if e[1][1:] else _ESCAPED.get(e[1], e[1]), written)
    return plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
