"""The lines that Sparv sends to SweNER, and those that it expects back."""

import html
import re
from bisect import bisect_right
from collections.abc import Callable

from nomen.core.document import Document, Span
from nomen.core.tags import element_of

# Only a space ends a token, and only a line feed a line: Sparv counts them.
_TOKEN = re.compile(r"(?:[^ \r]|\r(?!$))+")
_REFERENCE = r"(?:amp|lt|gt|quot|apos|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});"
_ESCAPED = re.compile(f"&{_REFERENCE}")
_UNESCAPED = re.compile(f"<|&(?!{_REFERENCE})")


def tag_lines(escaped: str, tag: Callable[[Document], Document]) -> str:
    """The same lines with tags added. They are one document, so a name is learned from all of its mentions."""
    escaped = _UNESCAPED.sub(lambda sign: html.escape(sign[0]), escaped)
    document, written = _tokenised(escaped)
    starts = [start for sentence in document.sentences or () for start, _ in sentence]
    parts: list[str] = []
    done = 0
    for entity in tag(document).entities:
        start = written[bisect_right(starts, entity.start) - 1][0]
        end = written[bisect_right(starts, entity.end - 1) - 1][1]
        # Each line is parsed by itself, so a tag must close on its own line.
        if start >= done and "\n" not in escaped[start:end]:
            element = element_of(entity.type)
            opening = f'<{element} TYPE="{entity.type}" SBT="{entity.subtype}">'
            parts += escaped[done:start], opening, escaped[start:end], f"</{element}>"
            done = end
    return "".join(parts) + escaped[done:]


def _tokenised(escaped: str) -> tuple[Document, list[Span]]:
    """The document, and where each of its tokens is written in the escaped text."""
    words: list[str] = []
    sentences: list[list[Span]] = []
    written: list[Span] = []
    line_start = length = 0
    for line in escaped.split("\n"):
        sentences.append([])
        for token in _TOKEN.finditer(line):
            word = token[0]
            if "&" in word:
                word = _ESCAPED.sub(lambda reference: html.unescape(reference[0]) or reference[0], word)
            words.append(word)
            sentences[-1].append((length, length + len(word)))
            written.append((line_start + token.start(), line_start + token.end()))
            length += len(word) + 1
        line_start += len(line) + 1
    return Document(" ".join(words), sentences=sentences), written
