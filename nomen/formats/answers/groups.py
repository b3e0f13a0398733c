"""The group that a document is counted in: by a field, by the year or month in a field, or by its folder."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import PurePath
from typing import Any

from nomen.core.document import Document
from nomen.formats.linked import known_language
from nomen.formats.rendering import printable
from nomen.linking.values.numbers import Notation
from nomen.linking.values.today import dated_fields, read_today
from nomen.linking.values.words import Words, load_words
from nomen.text.language import load_language

FOLDER = "folder"
PERIODS = ("year", "month")
_LONGEST = 200  # characters
# Where the whole is no date, as in "ca 1890" or the session "2019/20".
_YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?=(?:\d\d){0,2}(?!\d))")


class Folder(str):
    """A whole path, which is shortened once all are known."""

    __slots__ = ()


def group_of(document: Document, group_by: str) -> str:
    """Empty where the document does not say. A field of the user's goes before what nomen means by the same word."""
    if own := _field(document.fields, group_by):
        return own
    if group_by == FOLDER:
        return Folder(printable(str(PurePath(document.origin.file).parent))) if document.origin else ""
    field, _, period = group_by.rpartition(":")
    if period not in PERIODS:
        return _property(document, group_by)
    lang = known_language(document)
    if field:
        dates = [_field(document.fields, field) or _property(document, field)]
    else:
        dates = dated_fields(document.fields, _words(lang))
    return next(filter(None, (_period(date[:_LONGEST], period, lang) for date in dates)), "")


def heading(group_by: str) -> str:
    """`year` for `date:year`."""
    period = group_by.rpartition(":")[2]
    return period if period in PERIODS else group_by


def field_names(fields: Mapping[str, Any]) -> tuple[str, ...]:
    inner = {name: value if isinstance(value, dict) else () for name, value in fields.items()}
    return tuple(each for name, keys in inner.items() for each in [f"{name}.{key}" for key in keys] or [name])


def _field(fields: Mapping[str, Any], name: str) -> str:
    if name in fields:
        return _as_text(fields[name])
    for key, value in fields.items():
        if str(key).casefold() == name.casefold():
            return _as_text(value)
        if isinstance(value, dict) and name.startswith(f"{key}."):
            return _field(value, name.removeprefix(f"{key}."))
    return ""


def _property(document: Document, name: str) -> str:
    return _as_text({"document": document.id, "id": document.id, "lang": document.lang}.get(name))


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(filter(None, map(_as_text, value)))[:_LONGEST]
    # A data frame writes 2011 as 2011.0, and what is missing as NaN.
    if isinstance(value, float):
        value = int(value) if value.is_integer() else value if value == value else None
    return "" if value is None or isinstance(value, dict) else " ".join(printable(str(value)).split())[:_LONGEST]


@lru_cache(maxsize=1 << 14)
def _period(written: str, period: str, lang: str) -> str:
    words = _words(lang)
    date = read_today(written, words, Notation(**words.settings))
    if period == "month":
        return f"{date.year:04}-{date.month:02}" if date and date.month else ""
    return str(date.year) if date else "".join(_YEAR.findall(written)[:1])


@cache
def _words(lang: str) -> Words:
    return load_words(load_language(lang))
