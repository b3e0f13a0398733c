"""A file's first bytes, and what they show of its kind."""

import csv
import re
from contextlib import suppress
from functools import cached_property

from nomen.errors import NomenError
from nomen.storage.encodings import is_binary
from nomen.storage.files import ZIP_HEAD, Input, without_compression

_PROLOG = r"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+"
_ROOT = re.compile(_PROLOG + r"<(?:[\w.-]+:)?([\w.-]+)([^>]*)", re.DOTALL | re.IGNORECASE)
_NAMESPACE = re.compile(r"\sxmlns(?::[\w.-]+)?\s*=")
_HEADER = re.compile(r'(?:"?[^\W\d][\w.-]*"?)?([\t;,])"?[^\W\d][\w.-]*"?(?:\1"?[\w.-]*"?)*\r?\n')
_ROWS_TO_JUDGE_BY = 30


class Sample:
    def __init__(self, source: Input) -> None:
        self._source = source
        self.suffix = without_compression(source.path).suffix.lower() if source.path else ""
        self.start = source.start()
        self.is_zip = self.start.startswith(b"PK\x03\x04")
        text = source.roughly_decoded(self.start)
        self.is_binary = self.is_zip or is_binary(text)
        self.text = text.lstrip()
        self.root, self.attributes = first_element(self.text)

    @property
    def says_it_is_xml(self) -> bool:
        return bool(self.root and (self.text.startswith("<?xml") or _NAMESPACE.search(self.attributes)))

    @property
    def is_well_formed_so_far(self) -> bool:
        from xml.parsers import expat

        try:
            expat.ParserCreate().Parse(self.text, False)
        except (expat.ExpatError, ValueError):
            return False
        return True

    @cached_property
    def media_type(self) -> str:
        """Only of binary data: many signatures are a few letters, such as BM and GIF, with which a text may begin."""
        if not self.is_binary:
            return ""
        import filetype

        guessed = str(filetype.guess_mime(self.start) or "")
        # It should come first, but does not in a document that has been unzipped and zipped again.
        if guessed == "application/zip" and "mimetype" in self.members:
            with suppress(NomenError), self._source.archive() as archive, archive.open("mimetype") as member:
                return member.read(100).decode("ascii", "replace").strip()
        return guessed

    @cached_property
    def members(self) -> list[str]:
        """The names in a zip file. What is wrong with one is for its reader to tell."""
        with suppress(NomenError):
            return self._source.head().removeprefix(ZIP_HEAD).split("\n") if self.is_zip else []
        return []

    def has_cells_of(self, words: int) -> bool:
        """Whether most lines are rows with tabs, in which a cell has so many words."""
        lines = self.text.split("\n", _ROWS_TO_JUDGE_BY)[:_ROWS_TO_JUDGE_BY]
        rows = [line.split("\t") for line in lines if line.strip() and line[0] != "#"]
        return bool(rows) and 2 * sum(len(row) > 1 and _most_words(row) >= words for row in rows) >= len(rows)

    @property
    def names_the_text_column(self) -> bool:
        """Whether the first line is a header with the column that the user has asked for."""
        cells = re.split(r"[\t;,|]", self.text.partition("\n")[0])
        return len(cells) > 1 and (self._source.text_column or None) in (cell.strip('" \r') for cell in cells)

    @property
    def is_text_under_a_header(self) -> bool:
        """A line of single words, and rows of the same width below it that hold running text."""
        if not (header := _HEADER.match(self.text)):
            return False
        lines = self.text.splitlines(keepends=True)
        # Between tabs, a quotation mark may be a token by itself.
        quote = "\0" if header[1] == "\t" else '"'
        try:
            first, *rows = filter(None, csv.reader(lines, delimiter=header[1], quotechar=quote))
        except csv.Error:
            return False
        # The last row may be cut off.
        rows = rows[: min(max(len(rows) - 1, 1), _ROWS_TO_JUDGE_BY)]
        return all(len(row) == len(first) for row in rows) and 2 * sum(_most_words(row) > 2 for row in rows) > len(rows)


def first_element(text: str) -> tuple[str, str]:
    """Its name without the prefix, and its attributes as written. Both are empty if the text begins otherwise."""
    found = _ROOT.match(text)
    return (found[1], found[2]) if found else ("", "")


def _most_words(row: list[str]) -> int:
    return max(len(cell.split()) for cell in row)
