"""The lines of one PDF page, with a box for each word: in points from the top left corner, as the page is shown."""

import ctypes
import re
import struct
import unicodedata
from collections.abc import Callable, Iterator
from statistics import median_low
from typing import Any

import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

from nomen.core.places import WORD_NUMBERS, Box
from nomen.formats.documents.paragraphs import apart_from_note_marks, raised
from nomen.formats.pages.lines import NO_BOX, Line

# PDFium leaves out the line end after a hyphen, and writes one of these for both.
_SPLIT = "\x02\ufffe"
_ROW = re.compile(rf"[^\r\n{_SPLIT}]+[{_SPLIT}]?")
_WORD = re.compile(r"\S+")
# TeX sets an accent as a character of its own.
_ACCENTS = dict(zip("¨˚´ˆ˜ˇ", "\u0308\u030a\u0301\u0302\u0303\u030c", strict=True))
_LOOSE_ACCENT = re.compile("([¨˚ˆˇ]|´(?=[eE]))([A-Za-z])")
_ODD = re.compile("[\0-\x08\x0e-\x1f¨˚´ˆˇ\u00ad\u0300-\u036f\ud800-\udfff\uf000-\uf0ff\ufb00-\ufb06\ufffe\uffff]")
_SIGNS = dict.fromkeys([*range(32), 0xFFFF], "") | dict.fromkeys(map(ord, _SPLIT), "-")
_SIGNS |= {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# The bullets of the fonts Symbol and Wingdings.
_SIGNS |= dict.fromkeys([0xF0A7, 0xF0B7, 0xF0D8, 0xF0FC], "•")
_NUMBER_AFTER_LETTER = re.compile(r"(?<=[^\W\d])[.,)”]?\d{1,3}$")
# In heights of the type.
_WIDE_GAP = 0.6
_COLUMN_GAP = 1.8
_RAISED_HEIGHT = 0.75
_RAISED_IN_A_WORD = 0.9


def lines_of(page: Any, number: int) -> Iterator[Line]:
    text_page = page.get_textpage()
    text, box_of = _characters(text_page.raw), _box_finder(page, text_page.raw)
    line, length, before, has_gaps = Line("", number), 0, NO_BOX, False
    parts: list[str] = []
    for row in _ROW.finditer(text):
        is_odd, is_first = _ODD.search(text, *row.span()), True
        for found in _WORD.finditer(text, *row.span()):
            word, (start, end) = found[0], found.span()
            if is_odd and not (word := _tidy(word)):
                continue
            box, shrinking = box_of(start, end - 1)
            if is_first and parts and not _is_beside(before, box):
                line.text = _in_columns(parts, line.words) if has_gaps else " ".join(parts)
                yield line
                line, parts, length, has_gaps = Line("", number), [], 0, False
            if word[-1].isdecimal():
                word = _with_note_mark(word, shrinking, box[3] / (before[3] or 1) if parts else 1)
            if parts:
                has_gaps = has_gaps or box[0] - before[0] - before[2] > _WIDE_GAP * box[3]
                length += 1
            parts.append(word)
            line.words += length, (length := length + len(word)), *box
            before, is_first = box, False
    line.text = _in_columns(parts, line.words) if has_gaps else " ".join(parts)
    yield from [line] if parts else ()
    text_page.close()


def _is_beside(before: Box, box: Box) -> bool:
    """PDFium ends a line at a raised number, and wherever else the baseline shifts."""
    shared = min(before[1] + before[3], box[1] + box[3]) - max(before[1], box[1])
    return 2 * shared > min(before[3], box[3]) and -box[3] / 2 < box[0] - before[0] - before[2] < box[3]


def _in_columns(words: list[str], numbers: list[float]) -> str:
    """With a tab between columns. Prose that is stretched to an even margin has wide gaps too, but all alike."""
    lefts, widths, heights = (numbers[column::WORD_NUMBERS] for column in (2, 4, 5))
    gaps = [following - left - width for left, width, following in zip(lefts, widths, lefts[1:], strict=False)]
    least = min(_COLUMN_GAP * max(heights), 2 * min(gaps))
    least = 2 * median_low(gaps) if sum(map(str.islower, words)) > 1 else least
    least = max(least, _WIDE_GAP * max(heights))
    spaced = (
        ("\t" if gap > least and not word[0].islower() else " ") + word
        for gap, word in zip(gaps, words[1:], strict=True)
    )
    return words[0] + "".join(spaced)


def _with_note_mark(word: str, last_to_first: float, own_to_previous: float) -> str:
    """By the heights of its characters, and of the word before it."""
    if last_to_first < _RAISED_IN_A_WORD and (mark := _NUMBER_AFTER_LETTER.search(word)):
        return apart_from_note_marks(word[: mark.start()] + raised(mark[0]))
    return raised(word) if own_to_previous < _RAISED_HEIGHT and len(word) <= 3 else word


def _characters(text_page: Any) -> str:
    """One for each of PDFium's, so that the boxes can be asked for by offset."""
    count = max(pdfium.FPDFText_CountChars(text_page), 0)
    buffer = (ctypes.c_ushort * (2 * count + 1))()
    units = pdfium.FPDFText_GetText(text_page, 0, count, buffer) - 1
    text = bytes(buffer)[: 2 * max(units, 0)].decode("utf-16-le", "surrogatepass")
    if len(text) == count == units:
        return text
    return "".join(chr(min(pdfium.FPDFText_GetUnicode(text_page, index), 0x10FFFF)) for index in range(count))


def _box_finder(page: Any, text_page: Any) -> Callable[[int, int], tuple[Box, float]]:
    """From a word's first and last character to its box, and the height of the last as a share of the first's."""
    first, last, ask = pdfium.FS_RECTF(), pdfium.FS_RECTF(), pdfium.FPDFText_GetLooseCharBox
    at_first, at_last = ctypes.pointer(first), ctypes.pointer(last)
    sides = struct.Struct("4f").unpack
    (west, south, east, north), rotation = page.get_bbox(), page.get_rotation()

    def box_of(start: int, end: int) -> tuple[Box, float]:
        ask(text_page, start, at_first)
        ask(text_page, end, at_last)
        (left, top, right, bottom), (last_left, last_top, last_right, last_bottom) = sides(first), sides(last)
        shrinking = (last_top - last_bottom) / ((top - bottom) or 1)
        if top == last_top and bottom == last_bottom and left <= last_left:
            right = last_right
        else:
            left, right = min(left, last_left), max(right, last_right)
            bottom, top = min(bottom, last_bottom), max(top, last_top)
        if not rotation:
            return (left - west, north - top, right - left, top - bottom), shrinking
        if rotation == 180:
            return (east - right, bottom - south, right - left, top - bottom), 1
        corner = (bottom - south, left - west) if rotation == 90 else (north - top, east - right)
        return (*corner, top - bottom, right - left), 1

    return box_of


def _tidy(word: str) -> str:
    if not _ODD.search(word):
        return word
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_SIGNS)
    word = _LOOSE_ACCENT.sub(lambda found: found[2] + _ACCENTS[found[1]], word)
    # Only at a line's end does a soft hyphen show.
    return unicodedata.normalize("NFC", word[:-1].replace("\u00ad", "") + word[-1:])
