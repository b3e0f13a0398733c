"""The TSV of the HIPE shared tasks on historical newspapers. The literal, coarse column is read."""

from collections.abc import Iterator
from itertools import chain

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.columns.column_lines import Block, blocks, rows_of
from nomen.formats.columns.token_table import Layout, Sentence, documents
from nomen.storage.files import Input

_HEADER = "TOKEN\tNE-COARSE-LIT\t"


def recognises(head: str) -> bool:
    return head.lstrip().upper().startswith(_HEADER)


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    lines = rows_of(source)
    head = []
    for line in lines:
        head.append("")
        if line.strip():
            if not recognises(line):
                raise NomenError("expected the header row TOKEN, NE-COARSE-LIT, ... with tabs", source.name, len(head))
            layout = Layout("hipe", tuple(line.strip().split("\t")), 1, tags)
            found = blocks(chain(head, lines), lambda line: "\t" not in line.strip(), _is_outside)
            sentences = (sentence for block in found for sentence in _sentences(block, layout, source.name))
            yield from documents(sentences, layout, source.plain_name)


def _is_outside(line: str) -> bool:
    return line.split("\t")[1:2] == ["O"]


def _sentences(block: Block, layout: Layout, file: str) -> Iterator[Sentence]:
    rows: list[list[str]] = []
    opens = block.opens
    for index in block.rows:
        cells = block.lines[index].rstrip("\t ").split("\t")
        if len(cells) != len(layout.columns):
            raise NomenError(
                f"{len(cells)} columns, where the header has {len(layout.columns)}", file, block.first + index
            )
        # The sentence ends are automatic, and some fall inside a name.
        if rows and "EndOfSentence" in rows[-1][-1] and not cells[1].startswith("I-"):
            yield _sentence(rows, opens)
            rows, opens = [], None
        rows.append(cells)
    yield _sentence(rows, opens)


def _sentence(rows: list[list[str]], opens: str | None) -> Sentence:
    gaps = [_gap(row, following[0]) for row, following in zip(rows, [*rows[1:], [""]], strict=True)]
    return Sentence([row[0] for row in rows], [row[1] for row in rows], rows, gaps, opens=opens)


def _gap(row: list[str], following: str) -> str:
    """NoSpaceAfter also stands where a printed line ended, and two words must not be glued together there."""
    is_word_before = row[0][-1:].isalnum() or (row[0] in (",", ";", ".", "!", "?") and following[:1].isupper())
    return "" if "NoSpaceAfter" in row[-1] and not (is_word_before and following[:1].isalnum()) else " "
