"""From a page's bytes to the tree that a browser would make of them."""

import html
import re
from collections.abc import Callable
from typing import TypeVar

import webencodings  # type: ignore[import-untyped]
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from nomen.errors import NomenError
from nomen.notes import note
from nomen.storage.confinement import confined
from nomen.storage.encodings import UTF8, is_binary, is_utf8, wide_encoding, with_guess
from nomen.storage.files import Input

T = TypeVar("T")

_HEAD_BYTES = 1 << 16
_DECLARED = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*["']?\s*([\w:.-]+)""", re.I | re.S
)
_VOID = "area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr"
_START_TAG = re.compile(rf"""<(?!(?:{_VOID})\b)([\w:.-]++)(?:[^>"']++|"[^"]*+"|'[^']*+')*+""", re.I)
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)
# Unclosed tags are opened anew in each paragraph, so a tree may grow as the page's length times its tags.
_HARMLESS = 20_000_000


def decoded(source: Input) -> str:
    """By its byte order mark, `--encoding`, or its own declaration. One that is valid UTF-8 has been saved as that."""
    data = source.content()
    encoding = wide_encoding(data[:_HEAD_BYTES], source.encoding) or source.encoding or _own_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        text = data.decode(encoding, "replace")
        wording = f"read {{count}} byte{{s}} as \ufffd, being no {encoding}; --encoding names another encoding"
        note(wording, source.name, text.count("\ufffd"))
    if is_binary(text[:1000].replace("\0", "\1")):
        raise NomenError("binary data, not a page", source.name)
    return text.removeprefix("\ufeff")


def from_xhtml(markup: str) -> str:
    """As HTML, `<title/>` would open a title that never ends. Read as HTML, faults in the XML do no harm."""
    *closed, rest = _CDATA.sub(lambda section: html.escape(section[1]), markup).split("/>")
    return "".join([*map(_with_end_tag, closed), rest])


def tree_of(markup: str) -> LexborHTMLParser:
    try:
        return LexborHTMLParser(markup)
    except SelectolaxError:
        # Any text is HTML, so nothing else makes it fail.
        raise MemoryError from None


def from_tree(read: Callable[[LexborHTMLParser], T], markup: str, name: str) -> T:
    if len(markup) * markup.count("<") <= _HARMLESS:
        return read(tree_of(markup))
    return confined(lambda: read(tree_of(markup)), len(markup), name)


def _with_end_tag(before: str) -> str:
    tag = _START_TAG.fullmatch(before, max(before.rfind("<"), 0))
    return f"{before}></{tag[1]}>" if tag else f"{before}/>"


def _own_encoding(data: bytes) -> str:
    if is_utf8(data) and b"\x1b$" not in data:
        return UTF8
    labels = (found[1].decode() for found in _DECLARED.finditer(data, 0, _HEAD_BYTES) if found[1])
    for declared in filter(None, map(webencodings.lookup, labels)):
        if not declared.name.startswith(("utf-", "x-user", "replacement")):
            return str(declared.codec_info.name)
    return next(with_guess(iter([data])))[1]
