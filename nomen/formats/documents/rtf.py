"""Rich Text Format. Tracked changes count as accepted, and notes and text boxes come after the body."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.documents import rtf_words as words
from nomen.formats.documents.paragraphs import as_text, raised
from nomen.formats.metadata import by_file_properties
from nomen.storage.encodings import is_utf8
from nomen.storage.files import Input
from nomen.storage.limits import RTF_TEXT

_MAX_DEPTH = 2048
_KNOWN = b"|".join(sorted(word for word in words.KNOWN if word.isalpha()))
# Most control words only set the looks, and are passed over in the same match.
_TOKEN = re.compile(
    rb"(?:\\(?!(?:%b)(?![a-zA-Z]))[a-zA-Z]++(?:-?\d++)? ?|[\r\n\0]++)*+"
    % _KNOWN
    + rb"(?:(?P<text>(?:[^\\{}\r\n\0]++|\\'[0-9a-fA-F]{2}|[\r\n]++)++)|(?P<brace>[{}])"
    rb"|\\(?P<starred>\*\s*\\)?(?P<word>[a-zA-Z]++)(?P<number>-?\d{1,10})? ?|\\(?P<symbol>.)|\\?\Z)",
    re.S,
)
_BEYOND_ASCII = re.compile(rb"([\x80-\xff]+)")
_HEX = re.compile(rb"\\'(..)")


@dataclass(slots=True)
class _State:
    """What a group takes over from the one around it."""

    # Where its text goes, if anywhere.
    out: list[str] | None
    is_skipped: bool = False
    font: int | None = None
    # How many characters follow a Unicode character, for older programs.
    stand_ins: int = 1
    is_hidden: bool = False
    is_deleted: bool = False
    is_raised: bool = False
    # Where the Unicode form of a text goes.
    outer: list[str] | None = None

    def copy(self) -> "_State":
        looks = self.is_hidden, self.is_deleted, self.is_raised
        return _State(self.out, self.is_skipped, self.font, self.stand_ins, *looks, self.outer)


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    data = source.content()
    if (start := data.find(b"{\\rtf", 0, 1000)) < 0:
        raise NomenError("not an RTF document", source.name)
    reader = _Reader(source.name)
    reader.read(data, start)
    RTF_TEXT.check(sum(map(len, [*reader.body, *reader.apart])), "its text", source.name)
    text = as_text(each.strip(" ") for each in _whole([*reader.body, *reader.apart]).split(words.PARAGRAPH))
    title, author = (_whole(reader.properties.get(name, [])) for name in (b"title", b"author"))
    yield Document(text, source.plain_name, fields=by_file_properties(title, author))


def _whole(parts: list[str]) -> str:
    """A letter beyond the first 65,536 is written as two halves."""
    return "".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\u00ad", "")


class _Reader:
    def __init__(self, name: str) -> None:
        self._name = name
        self.body: list[str] = []
        self.apart: list[str] = []
        self.properties: dict[bytes, list[str]] = {}
        self._state = _State(self.body)
        self._encoding = "cp1252"
        self._fonts: dict[int | None, str] = {}
        self._usual_font: int | None = None
        self._to_skip = 0

    def read(self, data: bytes, at: int) -> None:
        around: list[_State] = []
        while (token := _TOKEN.match(data, at)) and token.lastgroup:
            text, brace, starred, word, number, symbol = token.groups()
            at = token.end()
            if brace:
                self._to_skip = 0
                if brace == b"{":
                    around.append(self._state)
                    self._state = self._state.copy()
                    if len(around) > _MAX_DEPTH:
                        raise NomenError(f"groups are nested more than {_MAX_DEPTH:,} deep", self._name)
                else:
                    self._state = around.pop()
                    if not around:
                        return
            elif word == b"bin":
                at += max(int(number or 0), 0)
            elif self._state.is_skipped:
                continue
            elif text:
                self._text(text)
            elif self._to_skip and word != b"u":
                self._to_skip -= 1
            elif (sign := words.SIGNS.get(word or symbol)) is not None:
                self._add(sign)
            elif word:
                self._control(word, int(number) if number else None, is_starred=bool(starred))
        raise NomenError("the RTF document is cut off before its end; get a whole copy", self._name)

    def _text(self, written: bytes) -> None:
        # Scripts put UTF-8 into RTF as it is, though the format has no place for that.
        if not written.isascii() and is_utf8(written):
            for piece in _BEYOND_ASCII.split(written):
                self._encoded(piece, "" if piece.isascii() else "utf-8")
        else:
            self._encoded(written, "")

    def _encoded(self, written: bytes, encoding: str) -> None:
        encoding = encoding or self._fonts.get(self._state.font, self._encoding)
        data = _HEX.sub(lambda code: bytes([int(code[1], 16)]), written.translate(None, b"\r\n"))
        data, self._to_skip = data[self._to_skip :], max(self._to_skip - len(data), 0)
        self._add(data.decode("ascii" if data.isascii() else encoding, "replace"))

    def _add(self, text: str) -> None:
        state = self._state
        if state.out is not None and not (state.is_hidden or state.is_deleted):
            state.out.append(raised(text) if state.is_raised else text)

    def _control(self, word: bytes, number: int | None, *, is_starred: bool) -> None:
        state = self._state
        if word in words.SETTINGS and not is_starred:
            self._set(word, number)
        elif word in words.SILENT:
            state.out, state.outer = None, state.out
        elif word == words.UNICODE_FORM:
            state.out = state.outer
        elif word in words.APART:
            state.out, state.is_raised = self.apart, False
            self.apart.append(words.PARAGRAPH)
        elif word in words.PROPERTIES:
            state.out = self.properties[word] = []
        elif word in words.CHARACTER_SETS:
            self._encoding = words.CHARACTER_SETS[word]
        elif is_starred or word in words.SKIPPED:
            state.is_skipped = True

    def _set(self, word: bytes, number: int | None) -> None:
        state = self._state
        match word:
            case b"u" if number is not None:
                self._add(chr(number if 0 <= number <= 0x10FFFF else number & 0xFFFF))
                self._to_skip = state.stand_ins
            case b"uc":
                state.stand_ins = max(number or 0, 0)
            case b"f":
                state.font = number
            case b"plain":
                state.font, state.is_hidden, state.is_deleted, state.is_raised = self._usual_font, False, False, False
            case b"v":
                state.is_hidden = number != 0
            case b"deleted":
                state.is_deleted = number != 0
            case b"super" | b"nosupersub" | b"sub":
                state.is_raised = word == b"super" and number != 0
            case b"deff":
                state.font = self._usual_font = number
            case b"fcharset" if number in words.FONT_ENCODINGS:
                self._fonts[state.font] = words.FONT_ENCODINGS[number]
            case b"cpg":
                self._fonts[state.font] = _code_page(number) or self._encoding
            case b"ansicpg":
                self._encoding = _code_page(number) or self._encoding


def _code_page(number: int | None) -> str:
    try:
        return words.CODE_PAGES.get(number or 0) or codecs.lookup(f"cp{number}").name
    except LookupError:
        return ""
