"""EPUB 2 and 3. A book is a document, with its chapters in the order of the spine."""

import posixpath
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.documents.html_source import decoded, from_xhtml, tree_of
from nomen.formats.documents.html_text import PageText
from nomen.formats.documents.package import Package, opened
from nomen.formats.metadata import described, iso_date, language_code
from nomen.storage.confinement import confined
from nomen.storage.files import Input

_DC = "{http://purl.org/dc/elements/1.1/}"
_OPF = "{http://www.idpf.org/2007/opf}"
_ENCRYPTION = "META-INF/encryption.xml"
_NO_TEXT = ("image/", "audio/", "video/", "application/x-dtbncx")


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    with opened(source, "EPUB book") as book:
        first = next(book.xml("META-INF/container.xml").iter("{*}rootfile"), None)
        if first is None or not (path := first.get("full-path")):
            raise book.damaged("its container.xml names no package")
        package = book.xml(path := _resolved("", path))
        names = list(dict.fromkeys(_spine(package, posixpath.dirname(path))))
        _check_is_open(book, names)
        chapters = [decoded(book.part(name)) for name in names]
    text, layout = confined(lambda: _gathered(chapters).whole(), sum(map(len, chapters)), source.name)
    if not text:
        raise NomenError("has no text; if its pages are pictures, get their text with an OCR program", source.name)
    languages = _texts(package, "language")
    lang = language_code(languages[0]) if len(languages) == 1 else ""
    yield Document(text, source.plain_name, lang, fields=_fields(package), layout=layout)


def _gathered(chapters: list[str]) -> PageText:
    shown = PageText()
    for chapter in chapters:
        shown.add(tree_of(from_xhtml(chapter)).body)
    return shown


def _spine(package: Any, folder: str) -> Iterator[str]:
    """Without the table of contents, which repeats the headings."""
    items = {item.get("id"): item for item in package.iter("{*}item")}
    for reference in package.iter("{*}itemref"):
        item = items.get(reference.get("idref"))
        if item is not None and item.get("media-type", "").startswith(_NO_TEXT):
            item = items.get(item.get("fallback", ""))
        if item is not None and "nav" not in item.get("properties", "").split():
            yield _resolved(folder, item.get("href", ""))


def _resolved(folder: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(folder, unquote(address.partition("#")[0]))).lstrip("/")


def _check_is_open(book: Package, chapters: list[str]) -> None:
    """Books without protection may still have their fonts scrambled."""
    references = book.xml(_ENCRYPTION).iter("{*}CipherReference") if _ENCRYPTION in book else ()
    if not {_resolved("", reference.get("URI") or "") for reference in references}.isdisjoint(chapters):
        raise NomenError("is copy-protected (DRM), so its text cannot be read; get a copy without that", book.name)


def _fields(package: Any) -> dict[str, str]:
    told = {(meta.get("refines"), meta.get("property")): meta.text for meta in package.iter("{*}meta")}
    authors = [
        creator.text or ""
        for creator in package.iter(f"{_DC}creator")
        if (creator.get(f"{_OPF}role") or told.get((f"#{creator.get('id')}", "role")) or "aut").strip() == "aut"
    ]
    by_event = {date.get(f"{_OPF}event", "publication"): date.text or "" for date in package.iter(f"{_DC}date")}
    date = by_event.get("original-publication") or by_event.get("publication", "")
    # Converters write the moment at which they ran.
    is_converters = "T" in date and date == told.get((None, "dcterms:modified"))
    return described("".join(_texts(package, "title")[:1]), authors, "" if is_converters else iso_date(date))


def _texts(package: Any, name: str) -> list[str]:
    return [element.text for element in package.iter(_DC + name) if element.text]
