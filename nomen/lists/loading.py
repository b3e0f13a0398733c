"""Finds and compiles the lists of a run: the language's own, then the user's."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path

from nomen.core.evidence import Authority, Evidence
from nomen.core.tags import BUILT_IN, TagSet
from nomen.errors import NomenError
from nomen.lists.entries import Entry, parse_list
from nomen.lists.gazetteer import Gazetteer, ListSource, held_list
from nomen.lists.index import ListIndex
from nomen.lists.known_words import ListedWords
from nomen.lists.origins import Origin, Origins
from nomen.lists.table_words import TableWords, word_files
from nomen.storage.cache import cached
from nomen.storage.files import Input
from nomen.storage.resources import shown
from nomen.text.language import Language
from nomen.text.segmenter import Segmenter
from nomen.text.sentences import SentenceSplitter
from nomen.text.tokens import Tokeniser


class Lists:
    def __init__(
        self, language: Language, user_lists: Iterable[ListSource] = (), tags: TagSet = BUILT_IN, encoding: str = ""
    ) -> None:
        self._language, self._tags, self._encoding = language, tags, encoding
        self._built_in = {shown(path): path for path in language.list_files()}
        # Read once, since a list may come through a pipe.
        self._user = list(map(held_list, user_lists))
        self._users_origins: dict[str, Origins] = {}
        paths = list(self._built_in.values())
        self.indexes: list[ListIndex] = []
        self._add(f"lists-{language.code}", paths, language, self._built_in, Authority.BUILT_IN)
        if self._user:
            contents = [(replace(each, data=None), hashlib.sha256(each.content()).digest()) for each in self._user]
            # The built-in lists are part of the key, since the user's entries are weighed against them.
            files = dict.fromkeys(map(_name, self._user))
            self._add("user-lists", paths + word_files(), (language, contents, tags, encoding), files, Authority.USER)

    @property
    def classes(self) -> frozenset[str]:
        return frozenset().union(*(index.classes for index in self.indexes))

    def segmenter(self) -> Segmenter:
        splitter = SentenceSplitter(ListedWords(self._language, self.indexes), self._language.ordinal_dot)
        return Segmenter(splitter, Tokeniser(self._language))

    def origin(self, evidence: Evidence, name: str) -> Origin | None:
        """The entry with this name that gave the evidence."""
        file = evidence.file
        if file in self._built_in:
            return self._built_in_origins.get(evidence, name)
        if file not in self._users_origins:
            self._users_origins[file] = Origins(self._entries(file))
        return self._users_origins[file].get(evidence, name)

    def is_built_in(self, file: str) -> bool:
        return file in self._built_in

    @cached_property
    def _built_in_origins(self) -> Origins:
        with_names = (file for file, path in self._built_in.items() if b"# tag:" in path.read_bytes())
        entries = chain.from_iterable(map(self._entries, with_names))
        return cached(f"origins-{self._language.code}", self._built_in.values(), (), lambda: Origins(entries))

    def _add(self, kind: str, paths: list[Path], settings: object, files: Iterable[str], authority: Authority) -> None:
        entries = chain.from_iterable(map(self._entries, files))
        self.indexes.append(cached(kind, paths, settings, lambda: ListIndex(entries, self._language, authority)))

    def _entries(self, file: str) -> Iterator[Entry]:
        if file in self._built_in:
            yield from parse_list(Input(self._built_in[file]).lines(), file)
            return
        # A warm start does without these.
        from nomen.lists.user_entries import UserList
        from nomen.lists.weighing import Weighing

        words = TableWords(self._tags)
        weighing = Weighing(self.indexes[0], self._language)
        for gazetteer in self._user:
            if _name(gazetteer) == file:
                listed = UserList(gazetteer, gazetteer.source(self._encoding), words)
                entries = listed.entries()
                if (first := next(entries, None)) is None:
                    raise NomenError("the list has no names", file)
                yield from weighing.fitted(chain([first], entries), listed.is_table, gazetteer.weigh)


def _name(gazetteer: Gazetteer) -> str:
    return str(Path(gazetteer.path))
