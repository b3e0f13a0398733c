"""Finds and compiles the lists of a run: the language's own, then the user's."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from nomen.cache import cached
from nomen.evidence import Authority
from nomen.files import Input
from nomen.language import Language
from nomen.lists.entries import Entry, parse_list
from nomen.lists.index import ListIndex, entry_words
from nomen.resources import shown
from nomen.tokenise.tokens import Tokeniser


class Lists:
    def __init__(self, language: Language, user_files: Sequence[Path] = ()) -> None:
        self._language = language
        built_in = language.list_files()
        self._paths = {shown(path): path for path in (*built_in, *user_files)}
        self._lines: dict[str, dict[tuple[str, str], int]] = {}
        self.indexes = [self._compiled(f"lists-{language.code}", built_in, Authority.BUILT_IN)]
        if user_files:
            self.indexes.append(self._compiled("user-lists", user_files, Authority.USER))

    def line_of(self, file: str, tag: str, keys: Sequence[str]) -> int:
        """The line in a list that has the first of these keys that it holds."""
        if file not in self._lines:
            tokeniser = Tokeniser(self._language)
            self._lines[file] = {
                (section.tag, " ".join(entry_words(text, tokeniser)).lower()): line
                for text, section, line in _entries(self._paths[file])
            }
        return next((self._lines[file][tag, key] for key in keys if (tag, key) in self._lines[file]), 0)

    def _compiled(self, kind: str, files: Sequence[Path], authority: Authority) -> ListIndex:
        entries = chain.from_iterable(map(_entries, files))
        return cached(kind, files, self._language, lambda: ListIndex(entries, self._language, authority))


def _entries(path: Path) -> Iterator[Entry]:
    return parse_list(Input(path).lines(), shown(path))
