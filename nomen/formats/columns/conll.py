"""CoNLL columns: a token on each line, and a blank line after each sentence."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.columns import conllu, hipe
from nomen.formats.columns.column_lines import DOCUMENT_START, Block, blocks, rows_of
from nomen.formats.columns.conll_layout import Columns, find_columns
from nomen.formats.columns.model_labels import label_cells
from nomen.formats.columns.token_output import Line, as_read, lines_of, on_one_line, put
from nomen.formats.columns.token_table import Layout, Sentence, TokenTable, documents
from nomen.storage.files import Input

_HEAD_LINES = 5000
_MARK = f"{DOCUMENT_START} -X- O O\n\n"
_COMMENTS = ("#", DOCUMENT_START)


def recognises(head: str) -> bool:
    if conllu.recognises(head) or hipe.recognises(head) or head.lstrip().startswith(("<?", "<!", '{"')):
        return False
    lines = head.splitlines()[:200]
    columns = find_columns(lines)
    if columns.tag is None:
        return False
    rows = [columns.cells(line) for line in lines if line.strip() and line[0] != "#"]
    return sum(len(row) == columns.width and row[columns.token].count(" ") < 2 for row in rows) > 0.6 * len(rows)


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    lines = rows_of(source)
    head = list(islice(lines, _HEAD_LINES))
    columns = find_columns(head)
    tabbed = [columns.cells(line) for line in head[:200] if "\t" in line]
    if sum(any(cell.count(" ") > 2 for cell in cells[:2]) for cells in tabbed) * 2 > len(tabbed):
        raise NomenError("its cells hold running text, not a token each; --from text reads it as text", source.name)
    sentences = (
        _sentence(block, columns, source.name)
        for block in blocks(chain(head, lines), columns.is_comment, columns.is_outside, " \t" + columns.separator)
    )
    kept = (sentence for sentence in sentences if sentence.tokens or sentence.opens is not None)
    yield from documents(kept, Layout("conll", columns.names, columns.tag, tags), source.plain_name)


def write(documents: Iterable[Document], out: IO[bytes], encoding: str = "iob2") -> None:
    """A file that came as columns keeps its comments and its other columns."""
    # Until a document is marked, each sentence is read as one.
    mark = ""
    for number, document in enumerate(documents):
        lines = lines_of(document)
        table, sentences = document.original, as_read(document, lines, "conll")
        first = next(sentences) if sentences else None
        if isinstance(table, TokenTable) and sentences and first and first.lines:
            put("" if number else _header(table.layout, label_cells(document, lines[0].spans)), out)
            mark = mark if first.opens is None else _MARK
            put(mark if first.opens is None else "", out)
            for sentence, line in zip(chain([first], sentences), lines, strict=True):
                put(_retagged(sentence, line.tags(encoding), table.layout, label_cells(document, line.spans)), out)
        elif lines:
            mark = _MARK if len(lines) > 1 else mark
            put(mark, out)
            for line in lines:
                put(_rows(line, encoding, label_cells(document, line.spans)), out)


def _header(layout: Layout, further: list[list[str]]) -> str:
    """The file's own, with a heading for each column that is added."""
    if all(map(str.isdecimal, layout.columns)):
        return ""
    added = ["tag"] * (layout.tag_column is None) + ["label"] * len(further[0] if further else ())
    return "\t".join([*layout.columns, *added]) + "\n"


def _rows(line: Line, encoding: str, further: list[list[str]]) -> str:
    tokens = line.tokens if "".join(line.tokens).isprintable() else map(on_one_line, line.tokens)
    return (
        "\n".join(map("\t".join, zip(tokens, line.tags(encoding), *zip(*further, strict=True), strict=True))) + "\n\n"
    )


def _retagged(sentence: Sentence, tags: list[str], layout: Layout, further: list[list[str]]) -> str:
    column = len(layout.columns) if layout.tag_column is None else layout.tag_column
    written = {index: line for index, line in enumerate(sentence.lines) if not line or line.startswith(_COMMENTS)}
    for (index,), row, tag in zip(sentence.token_lines, sentence.rows, tags, strict=True):
        cells = [*row, *["_"] * (column + 1 - len(row))]
        cells[column] = tag
        written[index] = "\t".join(cells)
    for (index,), cells in zip(sentence.token_lines, further, strict=False):
        written[index] = "\t".join([written[index], *cells])
    return "".join(f"{line}\n" for _, line in sorted(written.items())) + "\n" * (not sentence.runs_on)


def _sentence(block: Block, columns: Columns, file: str) -> Sentence:
    indexes = block.rows
    if block.first <= columns.header_line or (indexes and _continues_comment(block, indexes[0])):
        indexes = [i for i in indexes if block.first + i > columns.header_line and not _continues_comment(block, i)]
    rows = columns.rows([block.lines[index] for index in indexes])
    cells = list(zip(*rows, strict=False))
    is_regular = columns.tag is not None and len(cells) > max(columns.token, columns.tag) and all(cells[columns.token])
    if is_regular and all(map(columns.is_tag, set(cells[columns.tag or 0]))):
        sentence = block.sentence(cells[columns.token], cells[columns.tag or 0], rows)
    else:
        tags = [_tag(row, columns, file, block.first + index) for row, index in zip(rows, indexes, strict=True)]
        sentence = block.sentence([row[columns.token] for row in rows], tags, rows)
    sentence.token_lines = list(zip(indexes, strict=True))
    return sentence


def _tag(cells: list[str], columns: Columns, file: str, number: int) -> str:
    if len(cells) <= columns.token or not cells[columns.token]:
        raise NomenError(f"no token in column {columns.token + 1}", file, number)
    # A token by itself is outside any name, as when a spreadsheet's cell is left empty.
    if columns.tag is None or len(cells) == columns.token + 1 <= columns.tag:
        return "O"
    if len(cells) <= columns.tag:
        raise NomenError(f"{len(cells)} columns, where other lines have {columns.width}", file, number)
    if not columns.is_tag(cells[columns.tag]):
        raise NomenError(f"{cells[columns.tag]!r} is no tag: expected O, B-LABEL or I-LABEL", file, number)
    return cells[columns.tag]


def _continues_comment(block: Block, index: int) -> bool:
    """A sentence's `# text` that has a line break in it."""
    is_after_text = index > 0 and block.lines[index - 1].startswith("# text")
    return is_after_text and "\t" not in block.lines[index] and "\t" in block.lines[-1]
