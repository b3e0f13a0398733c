"""The part of a text that its language is told by. It costs the same for a book as for a page."""

import re
import unicodedata

_WINDOWS = 12
_WINDOW_CHARACTERS = 200
_QUOTES = '"“”„»«'
_QUOTATION = re.compile(f"[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]")
_AROUND_A_WORD = f"{_QUOTES}'‘’‚.,:;!?()[]–—…*_"
_FIRST_WORD = re.compile(r"(?:^|[.!?]\s)\W{0,4}([^\W\d_]{2,})(?=,?\s)")
_LETTER = re.compile(r"[^\W\d_]")
_LATIN = re.compile("[a-zA-ZÀ-ɏḀ-ỿ]")
_LEAST_LETTERS = 10


def sample_of(text: str) -> str:
    """Stretches from all over the text, since a preface or a licence may be in another language."""
    if len(text) > _WINDOWS * _WINDOW_CHARACTERS:
        step = len(text) // _WINDOWS
        starts = range((step - _WINDOW_CHARACTERS) // 2, step * _WINDOWS, step)
        # A hyphen spoils the words that were cut.
        text = " ".join(f"-{text[start : start + _WINDOW_CHARACTERS]}-" for start in starts)
    text = unicodedata.normalize("NFC", text)
    return text.lower() if text.isupper() else text


def pieces(sample: str) -> list[str]:
    """As they are written, so that those of names and titles, with their capitals, match no listed word."""
    return [piece.strip(_AROUND_A_WORD) for piece in sample.split()]


def first_words(sample: str) -> list[str]:
    """Those of the sentences, in small letters."""
    return [word.lower() for word in _FIRST_WORD.findall(sample) if word.istitle()]


def without_quotations(sample: str) -> str:
    return _QUOTATION.sub(" ", sample)


def is_in_another_script(sample: str) -> bool:
    if not sample or max(sample) <= "ɏ":
        return False
    letters = len(_LETTER.findall(sample))
    return letters >= _LEAST_LETTERS and 4 * len(_LATIN.findall(sample)) < letters
