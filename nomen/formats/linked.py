"""Links documents that were tagged earlier, with no tagger."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from nomen.core.corrections import checksum_of, is_edited
from nomen.core.document import Document
from nomen.core.links import has_links
from nomen.core.tags import BUILT_IN, TagSet, is_name_type
from nomen.lists.gazetteer import ListSource, held_list
from nomen.lists.loading import Lists
from nomen.text.language import DEFAULT_LANGUAGE, language_codes, load_language


class Linker:
    """`gazetteers` are a user's lists, for their ids."""

    def __init__(self, gazetteers: Iterable[ListSource] = (), tags: TagSet = BUILT_IN, encoding: str = "") -> None:
        self._lists, self._tags, self._encoding = list(map(held_list, gazetteers)), tags, encoding
        self._stages: dict[str, Callable[[Document], Document]] = {}

    def __call__(self, document: Document, lang: str = "") -> Document:
        """A copy, which is as untouched or as corrected as the document."""
        if not document.entities:
            return document
        copy = replace(document, entities=[entity.moved(0) for entity in document.entities])
        self._stage(lang or known_language(document))(copy)
        if document.checksum and not is_edited(document):
            copy.checksum = checksum_of(copy)
        return copy

    def _stage(self, code: str) -> Callable[[Document], Document]:
        if code not in self._stages:
            from nomen.linking.stage import Linking

            language = load_language(code)
            indexes = Lists(language, self._lists, self._tags, self._encoding).indexes
            self._stages[code] = Linking(language, indexes, self._lists, self._tags, self._encoding)
        return self._stages[code]


def is_linked(document: Document) -> bool:
    """A name always gets a referent. A time or a measure may have been in doubt."""
    names = [entity for entity in document.entities if is_name_type(entity.type) and entity.text.strip()]
    return all(name.referent for name in names) if names else any(map(has_links, document.entities))


def linked(document: Document) -> Document:
    return document if is_linked(document) else _plain_linker()(document)


def known_language(document: Document) -> str:
    return document.lang if document.lang in _codes() else DEFAULT_LANGUAGE


_plain_linker = cache(Linker)
_codes = cache(language_codes)
