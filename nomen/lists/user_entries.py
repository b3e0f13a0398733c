"""Reads a user's list, in the list format or as a table, into entries."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from nomen.core.tags import NEVER, USUAL_TAGS, covers
from nomen.errors import NomenError
from nomen.lists.entries import MAX_ENTRY_CHARACTERS, Entry, Section, parse_list
from nomen.lists.gazetteer import Gazetteer
from nomen.lists.layout import TableLayout, layout_of
from nomen.lists.notes import is_sheet_of_notes, without_notes, without_total
from nomen.lists.rows import SPREADSHEETS, Row, sheets, text_rows
from nomen.lists.table_words import TableWords
from nomen.storage.files import Input
from nomen.storage.kinds import kind_of
from nomen.storage.sample import Sample

_SAMPLE_ROWS = 20_000
_ROWS_OF_NOTES = 50
_SETTING = re.compile(r"\s*#\s*(tag|class|strength|endings)\s*:(.*)", re.IGNORECASE)
_SURNAME_FIRST = re.compile(r"([^,]+), ([^,.]+(?: \w\.)*)")


class Table(NamedTuple):
    layout: TableLayout
    # Those under the header.
    rows: Iterator[Row]
    # How a message names the sheet.
    where: str
    # That of the rows that have none of their own.
    tag: str


class UserList:
    """An entry's tag may still be a bare type."""

    def __init__(self, gazetteer: Gazetteer, source: Input, words: TableWords) -> None:
        self._gazetteer, self._source, self._words = gazetteer, source, words
        self._tag = self._read_tag([gazetteer.tag], "", None)
        self._is_spreadsheet = _is_spreadsheet(source)
        self.is_table = self._is_spreadsheet or not any(map(_SETTING.match, islice(source.lines(), _SAMPLE_ROWS)))

    def entries(self) -> Iterator[Entry]:
        if self.is_table:
            for table in self.tables():
                yield from (entry for entry, _ in self.rows(table))
        else:
            yield from parse_list(self._with_full_tags(), self._source.name, _full(self._tag), self._words.tags)

    def tables(self) -> Iterator[Table]:
        """The file's one table, or its sheets. The list format has none."""
        if self._is_spreadsheet:
            for name, rows in self._sheets_of_names():
                yield from self._laid_out(rows, f"sheet {name!r}: ", self._words.label(name))
        elif self.is_table:
            may_be_persons = not self._gazetteer.column and (not self._tag or covers("PRS", self._tag))
            yield from self._laid_out(text_rows(self._source, self._words, may_be_persons=may_be_persons), "", "")

    def _sheets_of_names(self) -> list[tuple[str, Iterator[Row]]]:
        """Notes are left out, unless there is nothing else."""
        every, of_names = [], []
        for name, rows in sheets(self._source, self._gazetteer.sheet):
            first = list(islice(rows, _ROWS_OF_NOTES))
            every.append((name, chain(first, rows)))
            if not is_sheet_of_notes(name, first, self._words):
                of_names.append(every[-1])
        return [*(of_names or every)]

    def _with_full_tags(self) -> Iterator[str]:
        """The list format knows whole tags only, and users write PER there too."""
        for number, line in enumerate(self._source.lines(), 1):
            if "#" in line and (setting := _SETTING.match(line)) and setting[1].lower() == "tag":
                tag = self._read_tag([setting[2].strip()], "", number)
                line = f"# tag: {tag and _full(_combined(tag, self._tag))}"
            yield line

    def _laid_out(self, rows: Iterator[Row], where: str, sheet_tag: str) -> Iterator[Table]:
        if sample := list(islice(rows, _SAMPLE_ROWS)):
            try:
                layout = layout_of(sample, self._words, self._tag, str(self._gazetteer.column), str(self._gazetteer.id))
            except ValueError as error:
                raise NomenError(f"{where}{error}", self._source.name) from None
            yield Table(layout, chain(sample[layout.skipped :], rows), where, self._tag or layout.tag or sheet_tag)

    def rows(self, table: Table) -> Iterator[tuple[Entry, list[str]]]:
        """Each entry with the cells of its row."""
        file, (layout, rows, where, fallback) = self._source.name, table
        section_of = cache(lambda tag: Section(file, tag, classes=layout.classes if covers("PRS", tag) else ()))
        sections: dict[tuple[str, ...], Section] = {}
        width = max((*layout.names, *layout.tags, *layout.links.values()), default=0) + 1
        for number, cells in without_total(without_notes(rows), self._words):
            cells += [""] * (width - len(cells))
            name = " ".join([cells[place] for place in layout.names]).strip()
            if not any(map(str.isalnum, name)):
                continue
            said = tuple([cells[place] for place in layout.tags])
            if said not in sections:
                sections[said] = section_of(_combined(self._read_tag(list(said), where, number), fallback))
            section = sections[said]
            if len(name) > MAX_ENTRY_CHARACTERS:
                raise NomenError(f"{where}a name may have at most {MAX_ENTRY_CHARACTERS} characters", file, number)
            if not section.tag:
                example = f"{self._source.plain_name}={USUAL_TAGS['PRS']}"
                fix = f"give it in a column, or after the file's name, as in {example}"
                fix += ", or choose another sheet with sheet=" if where else ""
                raise NomenError(f"{where}{name!r} has no tag: {fix}", file, number)
            yield (name, section, number), cells
            if "," in name and covers("PRS", section.tag) and (parts := _SURNAME_FIRST.fullmatch(name)):
                yield (f"{parts[2]} {parts[1]}", section, number), cells

    def _read_tag(self, cells: list[str], where: str, line: int | None) -> str:
        try:
            return self._words.tag(cells)
        except ValueError as error:
            raise NomenError(f"{where}{error}", self._source.name, line) from None


def _is_spreadsheet(source: Input) -> bool:
    kind = kind_of(Sample(source))
    if kind and kind.is_sure and kind.name not in ("table", "spreadsheet", "compound"):
        raise NomenError(f"is {kind.called}; save the list as plain text, CSV or .xlsx", source.name)
    is_named_so = source.plain_name.lower().endswith(SPREADSHEETS)
    return kind is not None and (kind.name in ("spreadsheet", "compound") or (kind.name == "zip" and is_named_so))


def _full(tag: str) -> str:
    return USUAL_TAGS.get(tag, tag)


def _combined(own: str, fallback: str) -> str:
    """An entry's own tag holds, unless the other is the same but closer, or blocks the whole list."""
    return fallback if fallback == NEVER or not own or covers(own, fallback) else own
