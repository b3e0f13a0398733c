"""HTML, parsed as browsers do it: a file is a document."""

import re
from collections import defaultdict
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.formats.documents.html_source import decoded, from_tree, from_xhtml
from nomen.formats.documents.html_text import PageText
from nomen.formats.metadata import described, iso_date, language_code
from nomen.storage.files import Input

_TITLES = ("citation_title", "dc.title", "dcterms.title", "og:title")
_AUTHORS = ("citation_author", "dc.creator", "dcterms.creator", "author", "article:author")
_DATES = (
    *("citation_publication_date", "citation_date", "article:published_time", "datepublished"),
    *("dcterms.issued", "dc.date.issued", "dc.date", "dcterms.date", "date"),
)
_PUBLISHED = re.compile(r'"datePublished"\s*:\s*"([^"]*)"')


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    markup = decoded(source)
    markup = from_xhtml(markup) if markup.startswith("<?xml") else markup
    yield from_tree(lambda tree: _document(tree, source.plain_name), markup, source.name)


def _document(tree: LexborHTMLParser, id_: str) -> Document:
    shown = PageText()
    # A page that is hidden until its scripts have run has its text all the same.
    shown.add(tree.body.first_child if tree.body else None)
    text, layout = shown.whole()
    lang = language_code((tree.root and tree.root.attributes.get("lang")) or "")
    return Document(text, id_, lang, fields=_fields(tree), layout=layout)


def _fields(tree: LexborHTMLParser) -> dict[str, str]:
    told = defaultdict(list)
    for meta in tree.css("meta[content]"):
        own = meta.attributes
        if content := (own["content"] or "").strip():
            told[(own.get("name") or own.get("property") or own.get("itemprop") or "").lower()].append(content)

    def first_of(keys: tuple[str, ...]) -> list[str]:
        return next(filter(None, map(told.get, keys)), [])

    titles = first_of(_TITLES) or [title.text() for title in tree.css("title:not(svg *)")] or [""]
    linked_data = " ".join(script.text() for script in tree.css('script[type="application/ld+json"]'))
    # A list of articles has many dates, and none is its own.
    dates = {iso_date(date) for date in first_of(_DATES) or _PUBLISHED.findall(linked_data)}
    return described(titles[0], first_of(_AUTHORS), dates.pop() if len(dates) == 1 else "")
