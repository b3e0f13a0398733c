"""Gives times their value in ISO 8601, and measures a number and a unit."""

import re
from dataclasses import replace
from functools import lru_cache

from nomen.core.document import Document, Entity
from nomen.linking.values.calendar import Today
from nomen.linking.values.measures import measure
from nomen.linking.values.numbers import Notation, Reader
from nomen.linking.values.times import time_value
from nomen.linking.values.today import dated_fields, read_today
from nomen.linking.values.words import Piece, load_words
from nomen.text.language import Language

_REMEMBERED = 20_000
_LONGEST = 120  # characters
_REACH = 24
_MARK_BEFORE_THREE_DIGITS = re.compile(r"\d[.,]\d{3}(?!\d)")
# Not at the start of a line, where it is a bullet, and not after a number, where it makes a range.
_MINUS = re.compile(r"[^\s\d] +[-–−]\Z|\([-–−]\Z")
_WORDS_AFTER = re.compile(r" (?:[^\W\d]+\.? ?){1,3}")
_SIGNED = ("TMP", "PRC")


class Interpreter:
    """Remembers what it has read, since the same few times come again and again."""

    def __init__(self, language: Language) -> None:
        self._words = load_words(language)
        self._notation = Notation(**self._words.settings)
        self._grouping = replace(self._notation, decimal_mark_groups=True)
        mark = re.escape(self._notation.decimal_mark)
        self._shows_grouping = re.compile(rf"{mark}(?<=\d{mark})(?:\d{{3}}{mark}\d{{3}}|\d00)(?!\d)").search
        self._pieces = lru_cache(_REMEMBERED)(self._words.pieces)
        self._value = lru_cache(_REMEMBERED)(self._read)
        self._today = lru_cache(_REMEMBERED)(lambda written: read_today(written, self._words, self._notation))

    def fill_in(self, entities: list[Entity], document: Document) -> None:
        """Gives the entities a `value` and a `unit`, unless those are in doubt."""
        dates = dated_fields(document.fields, self._words) if document.fields else ()
        today = next(filter(None, map(self._today, (date for date in dates if len(date) <= _LONGEST))), None)
        has_marks = any(_MARK_BEFORE_THREE_DIGITS.search(entity.text) for entity in entities)
        groups = has_marks and self._shows_grouping(document.text) is not None
        for entity in entities:
            if len(entity.text) <= _LONGEST:
                text = self._with_context(entity, document.text)
                value, entity.unit = self._value(text, entity.type, entity.subtype, groups, None)
                # What has a year or is a duration does not depend on the date.
                if today and entity.type == "TME" and str(value)[0] not in "12P":
                    value, _ = self._value(text, entity.type, entity.subtype, groups, today)
                entity.value = value

    def _with_context(self, entity: Entity, text: str) -> str:
        """With the words around it that change its meaning: mellan, a minus sign, på kvällen."""
        before = text[max(entity.start - _REACH, 0) : entity.start]
        if entity.type == "MSR":
            return "-" + entity.text if entity.subtype in _SIGNED and _MINUS.search(before) else entity.text
        word = before.rsplit(None, 1)[-1] if before.strip() else ""
        meanings, pieces = self._words.meanings(word), self._pieces(entity.text)
        is_between = "between" in meanings and any("and" in piece for piece in pieces)
        is_coming = "coming" in meanings and "bare_weekday" in self._words.meanings(entity.text.partition(" ")[0])
        whole = f"{word} {entity.text}" if is_between or is_coming else entity.text
        if _may_be_clock(pieces) and (after := _WORDS_AFTER.match(text, entity.end, entity.end + _REACH)):
            words = after[0].split()
            for count in range(len(words), 0, -1):
                if "part_of_day" in self._words.meanings(phrase := "".join(words[:count]).replace(".", "")):
                    return f"{whole} {phrase}"
        return whole

    def _read(
        self, text: str, type_: str, subtype: str, groups: bool, today: Today | None
    ) -> tuple[str | int | float | None, str]:
        pieces, notation = self._pieces(text), self._grouping if groups else self._notation
        if type_ == "TME":
            return time_value(pieces, notation, subtype, today), ""
        return measure(Reader(pieces, notation), subtype) or (None, "")


def _may_be_clock(pieces: list[Piece]) -> bool:
    kinds = {kind for piece in pieces for kind in piece}
    is_dotted = len(pieces) == 1 and not pieces[0].get("digits", "0").isdecimal()
    return "part_of_day" not in kinds and (is_dotted or not kinds.isdisjoint(("clock", "before_hour", "clock_side")))
