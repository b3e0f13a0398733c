"""The lines of a file in columns: blank lines part the sentences, and comments name them and their documents."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from nomen.formats.token_table import Sentence

DOCUMENT_START = "-DOCSTART-"
_COMMENT = re.compile(r"#\s*(newdoc(?: id)?|sent_id|text|subcorpus|[\w:]*document_id)\s*(?:=(.*)|$)")
_DOCUMENT_START = re.compile(rf"{DOCUMENT_START}\s+-(\S{{2,}})-(?:\s|$)")


@dataclass(slots=True)
class Block:
    """A sentence's lines, with the comments before it."""

    lines: list[str] = field(default_factory=list)
    # For each line that is no comment, its index in `lines` and its number in the file.
    rows: list[tuple[int, int]] = field(default_factory=list)
    id: str = ""
    text: str = ""
    opens: str | None = None

    def sentence(self) -> Sentence:
        """A sentence that still lacks its tokens."""
        return Sentence([], [], [], text=self.text, id=self.id, opens=self.opens, lines=self.lines)


def blocks(lines: Iterable[str], is_comment: Callable[[str], bool], blank: str = " \t") -> Iterator[Block]:
    """`is_comment` is asked about lines that open with #, which is also a token."""
    block, subcorpus = Block(), None
    for number, line in enumerate(lines, 1):
        if not line.strip(blank):
            if block.rows:
                yield block
                block = Block()
            elif block.lines:
                block.lines.append("")
            continue
        if line[0] not in "#-" or not (line.startswith(DOCUMENT_START) or (line[0] == "#" and is_comment(line))):
            block.rows.append((len(block.lines), number))
            block.lines.append(line)
            continue
        comment = _COMMENT.match(line)
        if block.rows and (comment or line[0] == "-"):
            yield block
            block = Block()
        block.lines.append(line)
        key, value = (comment[1], (comment[2] or "").strip()) if comment else ("", "")
        if line[0] == "-":
            named = _DOCUMENT_START.match(line)
            block.opens = named[1] if named else block.opens or ""
        elif key == "sent_id":
            block.id = value
        elif key == "text":
            block.text = value
        elif key == "subcorpus":
            # Eukalyptus names the document above every sentence.
            block.opens = value if value != subcorpus else None
            subcorpus = value
        elif key:
            if block.opens:
                yield Block(block.lines[:-1], opens=block.opens)
                block = Block([line])
            block.opens = value
    if block.rows or block.opens is not None:
        yield block
