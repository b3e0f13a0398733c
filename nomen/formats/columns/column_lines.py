"""The lines of a file in columns: blank lines part the sentences, and comments name them and their documents."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from nomen.errors import NomenError
from nomen.formats.columns.token_table import Sentence
from nomen.storage.files import Input

DOCUMENT_START = "-DOCSTART-"
MAX_ROWS = 5000
MAX_CELLS = 1000
_FULL_STOP = re.compile(r"(?<![^\s;,])[.!?](?![^\s;,])")
_COMMENT = re.compile(r"#\s*(?:(sent_id|text|subcorpus)|newdoc(?: id)?|[\w:]*document_id)\s*(?:=(.*)|$)")
_DOCUMENT_START = re.compile(rf"{DOCUMENT_START}\s+-(\S{{2,}})-(?:\s|$)")


@dataclass(slots=True)
class Block:
    """A sentence's lines, with the comments before it."""

    # The number of the first line in the file.
    first: int
    lines: list[str] = field(default_factory=list)
    # The indexes of the lines that are no rows.
    comments: list[int] = field(default_factory=list)
    id: str = ""
    text: str = ""
    opens: str | None = None
    runs_on: bool = False

    @property
    def rows(self) -> Sequence[int]:
        count = len(self.comments)
        if not count or self.comments[-1] == count - 1:
            return range(count, len(self.lines))
        return sorted(set(range(len(self.lines))).difference(self.comments))

    @property
    def has_rows(self) -> bool:
        return len(self.lines) > len(self.comments)

    def add_comment(self, line: str) -> None:
        self.comments.append(len(self.lines))
        self.lines.append(line)

    def sentence(self, tokens: Sequence[str], tags: Sequence[str], rows: Sequence[Sequence[str]]) -> Sentence:
        return Sentence(
            list(tokens),
            list(tags),
            rows,
            text=self.text,
            id=self.id,
            opens=self.opens,
            lines=self.lines,
            runs_on=self.runs_on,
        )


def rows_of(source: Input) -> Iterator[str]:
    """The file's lines. Thousands are held as cells at a time, so they must not be too wide."""
    for number, line in enumerate(source.lines(), 1):
        if len(line) > MAX_CELLS and line[0] != "#" and sum(map(line.count, "\t ;,")) > MAX_CELLS:
            raise NomenError(f"more than {MAX_CELLS:,} columns; --from text reads running text", source.name, number)
        yield line


def blocks(
    lines: Iterable[str], is_comment: Callable[[str], bool], is_outside: Callable[[str], bool], blank: str = " \t"
) -> Iterator[Block]:
    """`is_comment` is asked about lines that open with #, which is also a token.

    A file with no blank lines is cut all the same, after a row that `is_outside` any name.
    """
    block, subcorpus, special = Block(1), None, "#-" + blank
    for line in lines:
        if len(block.lines) >= MAX_ROWS and _may_end(block, line, is_outside, blank):
            block.runs_on = True
            yield block
            block = Block(block.first + len(block.lines))
        if line[:1] not in special:
            block.lines.append(line)
        elif not line.strip(blank):
            if block.has_rows:
                yield block
            elif block.lines:
                block.add_comment("")
                continue
            block = Block(block.first + len(block.lines) + 1)
        elif not (line.startswith(DOCUMENT_START) or (line[0] == "#" and is_comment(line))):
            block.lines.append(line)
        else:
            key, value = _meaning(line)
            # A document with no sentences is a block of its own.
            if (key and block.has_rows) or (key == "newdoc" and block.opens):
                yield block
                block = Block(block.first + len(block.lines))
            block.add_comment(line)
            if key == "sent_id":
                block.id = value
            elif key == "text":
                block.text = value
            elif key == "subcorpus":
                # Eukalyptus names the document above every sentence.
                block.opens, subcorpus = value if value != subcorpus else None, value
            elif key:
                block.opens = value or block.opens or ""
    if block.has_rows or block.opens is not None:
        yield block


def _may_end(block: Block, following: str, is_outside: Callable[[str], bool], blank: str) -> bool:
    """The longer it grows, the less is asked: first a full stop, then any row outside a name, and then any row."""
    last, times = block.lines[-1], len(block.lines) // MAX_ROWS
    if not following.strip(blank) or following.startswith(("#", DOCUMENT_START)) or last[:1] in ("", "#"):
        return False
    return block.has_rows and (times > 2 or bool((times > 1 or _FULL_STOP.search(last)) and is_outside(last)))


def _meaning(comment: str) -> tuple[str, str]:
    if comment.startswith(DOCUMENT_START):
        named = _DOCUMENT_START.match(comment)
        return DOCUMENT_START, named[1] if named else ""
    found = _COMMENT.match(comment)
    return (found[1] or "newdoc", (found[2] or "").strip()) if found else ("", "")
