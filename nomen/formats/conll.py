"""CoNLL columns: a token on each line, and a blank line after each sentence."""

from collections.abc import Iterator
from itertools import chain, islice

from nomen.document import Document
from nomen.errors import NomenError
from nomen.files import Input
from nomen.formats import conllu, hipe
from nomen.formats.column_lines import Block, blocks
from nomen.formats.conll_layout import Columns, find_columns
from nomen.formats.token_table import Layout, Sentence, documents

_HEAD_LINES = 5000


def recognises(head: str) -> bool:
    if conllu.recognises(head) or hipe.recognises(head) or head.lstrip().startswith(("<?", "<!", '{"')):
        return False
    lines = head.splitlines()[:200]
    columns = find_columns(lines)
    if columns.tag is None:
        return False
    rows = [columns.cells(line) for line in lines if line.strip() and line[0] != "#"]
    return sum(len(row) == columns.width and " " not in row[columns.token] for row in rows) > 0.6 * len(rows)


def read(source: Input) -> Iterator[Document]:
    lines = source.lines()
    head = list(islice(lines, _HEAD_LINES))
    columns = find_columns(head)
    sentences = (
        _sentence(block, columns, source.name)
        for block in blocks(chain(head, lines), columns.is_comment, " \t" + columns.separator)
    )
    kept = (sentence for sentence in sentences if sentence.tokens or sentence.opens is not None)
    yield from documents(kept, Layout("conll", columns.names, columns.tag), source.plain_name)


def _sentence(block: Block, columns: Columns, file: str) -> Sentence:
    sentence, rows = block.sentence(), []
    for index, number in block.rows:
        line = block.lines[index]
        cells = columns.cells(line)
        if number <= columns.header_line or (not rows and _continues_comment(block, index)):
            continue
        if len(cells) <= columns.token or not cells[columns.token]:
            raise NomenError(f"no token in column {columns.token + 1}", file, number)
        tag = "O"
        # A token by itself is outside any name, as when a spreadsheet's cell is left empty.
        if columns.tag is not None and len(cells) > columns.token + 1:
            if len(cells) <= columns.tag:
                raise NomenError(f"{len(cells)} columns, where other lines have {columns.width}", file, number)
            tag = cells[columns.tag]
            if tag != "O" and not columns.is_tag(tag):
                raise NomenError(f"{tag!r} is no tag: expected O, B-LABEL or I-LABEL", file, number)
        rows.append(cells)
        sentence.tokens.append(cells[columns.token])
        sentence.tags.append(tag)
        sentence.token_lines.append([index])
    sentence.rows = rows
    return sentence


def _continues_comment(block: Block, index: int) -> bool:
    """A sentence's `# text` that has a line break in it."""
    is_after_text = index > 0 and block.lines[index - 1].startswith("# text")
    return is_after_text and "\t" not in block.lines[index] and "\t" in block.lines[-1]
