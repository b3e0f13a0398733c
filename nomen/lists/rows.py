"""The rows of a delimited text file or a spreadsheet."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from nomen.errors import NomenError
from nomen.lists.table_words import TableWords
from nomen.storage.files import Input

# A row's line number and its cells. Empty rows and comments are left out.
Row = tuple[int, list[str]]

SPREADSHEETS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_DELIMITERS = "\t;,|"
_SAMPLE_LINES = 200


def text_rows(source: Input, words: TableWords, *, may_be_persons: bool) -> Iterator[Row]:
    sample = [line for line in islice(_uncommented(source), _SAMPLE_LINES) if line.strip()]
    delimiter = _delimiter(sample, words.knows)
    if delimiter is None or (delimiter == "," and may_be_persons and _has_surnames_first(sample, words)):
        return _filled((number, [_unquoted(line.strip())]) for number, line in enumerate(_uncommented(source), 1))
    return _filled(_records(source, delimiter))


def sheets(source: Input, wanted: str) -> Iterator[tuple[str, Iterator[Row]]]:
    """The name and rows of the wanted sheet, or of each one that is not hidden."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    with source.open() as stream:
        data = io.BytesIO(stream.read())
    try:
        book = CalamineWorkbook.from_filelike(data)
        if wanted:
            names = [name for name in book.sheet_names if name.strip().casefold() == wanted.casefold()]
            if not names:
                raise NomenError(f"no sheet {wanted!r}; the sheets are {', '.join(book.sheet_names)}", source.name)
        else:
            names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        for name in names:
            rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            yield name, _filled((number, list(map(_cell_text, row))) for number, row in enumerate(rows, 1))
    except CalamineError as error:
        raise NomenError(f"cannot read it as a spreadsheet: {error}", source.name) from None


def _delimiter(sample: list[str], is_table_word: Callable[[str], bool]) -> str | None:
    """The sign that splits most lines, or that sets off a header word or a tag. Names may hold the others."""

    def evidence(delimiter: str) -> tuple[bool, bool]:
        split = [row for row in (_split(line, delimiter) for line in sample) if len(row) > 1]
        is_usual = 2 * len(split) > len(sample) or (delimiter == "\t" and bool(split))
        return any(is_table_word(cell.strip()) for row in split for cell in row), is_usual

    best = max(_DELIMITERS, key=evidence)
    return best if any(evidence(best)) else None


def _has_surnames_first(sample: list[str], words: TableWords) -> bool:
    """Lines such as "Berg, Anna", and not "Anna Berg, Lund", "Berg, PER" or "Surname, Given name"."""
    split = [line.strip().split(", ") for line in sample if "," in line]
    if any(len(parts) != 2 for parts in split) or any(words.role(part) for part in split[0]):
        return False
    fitting = sum(
        sum(word[0].isupper() for word in surname.split()) < 2 and given[0].isalpha() and not words.knows(given)
        for surname, given in split
    )
    return 2 * fitting >= len(split)


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True))


def _records(source: Input, delimiter: str) -> Iterator[Row]:
    lines = (line.rstrip(" ") + "\n" for line in _uncommented(source))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise NomenError(f"a quotation mark is not closed where its cell ends ({error})", source.name, number) from None


def _uncommented(source: Input) -> Iterator[str]:
    # A lone "#" in a table is the header of the row numbers.
    return ("" if line[:1] == "#" and line[1:2] not in _DELIMITERS else line for line in source.lines())


def _unquoted(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"') if is_quoted else cell


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    for number, cells in rows:
        cells = [" ".join(cell.split()) for cell in cells]
        if any(cells):
            yield number, cells


def _cell_text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
