"""Finds l e t t e r - s p a c e d words, which old print has for emphasis and most of all for names."""

import re
from collections.abc import Iterator

from nomen.text import letters
from nomen.text.known_words import KnownWords
from nomen.text.tokens import JOINER, RAISED_DIGITS

_GAP = "[ \xa0\u2009\u202f]"
_LETTER = rf"[^\W\d_{RAISED_DIGITS}][\u0300-\u036f]?"
_PIECE = rf"(?:{letters.LIGATURES}|{_LETTER})(?![^\W{RAISED_DIGITS}]|[\u0300-\u036f])"
# Every run has two lone letters in a row. Looking for those first is many times faster.
_SIGN_OF_A_RUN = re.compile(rf"{_GAP}(?!.[a-zA-Z]){_LETTER}{_GAP}(?={_PIECE})")
_RUN = re.compile(rf"(?<![\w'’:/&\u0300-\u036f]){_PIECE}(?:(?:{_GAP}|{_GAP}?[-⸗]{_GAP}?){_PIECE}){{2,}}")
_PIECES = re.compile(rf"{_PIECE}|[-⸗]")
_REACH = 16
# Fewer letters than these are more often initials, list items or little words, unless they spell a known word.
_FEWEST_LETTERS = 4
_FEWEST_CAPITALS = 5
_KNOWN_FROM = 60

_Pieces = list[re.Match[str]]


def with_spaced_words_joined(text: str, known: KnownWords) -> str:
    """The text with JOINER for each space inside such a word."""
    parts: list[str] = []
    copied = 0
    for run in _runs(text):
        for pieces in _words(list(_PIECES.finditer(text, *run.span()))):
            after = pieces[-1].end()
            word = _without_first_word(_without_last_word(pieces, known, text[after : after + 2]), known)
            if _is_word(_spelt(word), known):
                start, end = word[0].start(), word[-1].end()
                parts += text[copied:start], re.sub(_GAP, JOINER, text[start:end])
                copied = end
    return "".join([*parts, text[copied:]])


def _runs(text: str) -> Iterator[re.Match[str]]:
    searched = 0
    while sign := _SIGN_OF_A_RUN.search(text, searched):
        near = _RUN.search(text, max(searched, sign.start() - _REACH), sign.end() + _REACH)
        if run := near and _RUN.match(text, near.start()):
            yield run
        searched = run.end() if run else sign.start() + 1


def _words(pieces: _Pieces) -> list[_Pieces]:
    """A capital after a small letter begins another word, and so does one before small letters."""
    words = [pieces[:1]]
    for place, piece in enumerate(pieces[1:], 1):
        before, after = pieces[place - 1][0], _spelt(pieces[place + 1 : place + 3])
        if piece[0].isupper() and (before.islower() or (before.isupper() and len(after) > 1 and after.islower())):
            words.append([])
        words[-1].append(piece)
    return words


def _without_last_word(pieces: _Pieces, known: KnownWords, following: str) -> _Pieces:
    """In "B e r g e n i vår" the last letter is a word of its own, and in "H e l s i n k i vann" it is not."""
    if not (following[:1].isspace() and following[1:].isalnum() and known.is_preposition(pieces[-1][0])):
        return pieces
    whole, shorter = (known.familiarity(_spelt(reading)) for reading in (pieces, pieces[:-1]))
    is_apart = whole < min(shorter, _KNOWN_FROM) or (not whole and not following.islower())
    return pieces[:-1] if is_apart else pieces


def _without_first_word(pieces: _Pieces, known: KnownWords) -> _Pieces:
    is_apart = pieces and known.is_preposition(pieces[0][0]) and not known.familiarity(_spelt(pieces))
    return pieces[1:] if is_apart and known.familiarity(_spelt(pieces[1:])) >= _KNOWN_FROM else pieces


def _spelt(pieces: _Pieces) -> str:
    return "".join(piece[0] for piece in pieces)


def _is_word(word: str, known: KnownWords) -> bool:
    size = sum(map(str.isalpha, word))
    if size >= (_FEWEST_CAPITALS if word.isupper() else _FEWEST_LETTERS):
        return True
    return size >= _FEWEST_LETTERS - (not word.isupper()) and known.familiarity(word) >= _KNOWN_FROM
