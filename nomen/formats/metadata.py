"""A document's title, author and date, where its file tells them."""

import re
from collections.abc import Iterable

FIELDS = ("title", "author", "date")
_CODE = re.compile(r"[A-Za-z]{1,8}(?:-[A-Za-z\d]{1,8})*")
_ISO_DATE = re.compile(r"\s*([12]\d{3}(?:[-/][01]\d(?:[-/][0-3]\d)?)?)(?![\d/.-])")
# What programs write where nobody has said anything.
_PLACEHOLDER = re.compile(
    r"(?i)untitled(?: document)?[ -]?\d*|(?:document|dokument) ?\d*|\(?(?:unknown|anonymous|unspecified)\)?"
    r"|(?:windows |microsoft office )?user|admin(?:istrator)?|python-docx|microsoft \w+ - .*|powerpoint presentation"
    r"|.*\.(?:docx?|odt|rtf|pdf|txt|indd|qx[dp]|dvi|tex|x?html?|xlsx?|pptx?|tiff?|jpe?g|png)|https?://\S+"
)


def described(title: str = "", authors: Iterable[str] = (), date: str = "") -> dict[str, str]:
    """The fields that have a value. Several authors have semicolons between them."""
    values = _real(title), "; ".join(dict.fromkeys(filter(None, map(_real, authors)))), " ".join(date.split())
    return {field: value for field, value in zip(FIELDS, values, strict=True) if value}


def by_file_properties(title: str, author: str) -> dict[str, str]:
    """A program fills in the user's account and the day of saving. Only a title shows that a person has looked."""
    return described(title, [author]) if _real(title) else {}


def iso_date(written: str) -> str:
    """The year, month and day that it begins with, as far as it has them."""
    found = _ISO_DATE.match(written)
    return found[1].replace("/", "-") if found else ""


def language_code(written: str) -> str:
    """Only what an output's xml:lang may hold."""
    code = written.strip().replace("_", "-")
    return code if _CODE.fullmatch(code) else ""


def _real(value: str) -> str:
    value = " ".join(value.split())
    return "" if _PLACEHOLDER.fullmatch(value) else value
