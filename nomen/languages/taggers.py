"""A tagger for each language, loaded when a document first needs it."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter
from os import PathLike
from typing import Any, TypeVar, overload

from nomen.core.document import Document, Span
from nomen.engine.analysis import Analysis
from nomen.engine.explanation import Explanation
from nomen.languages.choice import choose
from nomen.languages.one_language import Tagger
from nomen.languages.recipes import Remade, held
from nomen.lists.gazetteer import ListSource
from nomen.notes import note
from nomen.rules.book import RuleText
from nomen.storage.files import Input
from nomen.tagger import check_is_many
from nomen.text.language import DEFAULT_LANGUAGE

T = TypeVar("T", bound=str | Document)
_FOREIGN = "{count} document{s} in none of nomen's languages, so expect poor tags"


class Taggers(Remade):
    def __init__(
        self,
        lang: str | None = None,
        *,
        expected: str = DEFAULT_LANGUAGE,
        gazetteers: Iterable[ListSource] = (),
        grammars: Iterable[str | PathLike[str] | Input] = (),
        **options: Any,
    ) -> None:
        """Without `lang`, it is `expected` where a document shows no other. `options` are those of `Tagger`."""
        self.lang = lang
        self._options = held(options | {"gazetteers": gazetteers, "grammars": grammars})
        self._made_from = self._options | {"lang": lang, "expected": expected}
        self._loaded: dict[str, Tagger] = {}
        # By language, until a document is tagged without them: the file and the name of each rule that does not fit.
        self._untold: dict[str, list[tuple[str, str]]] = {}
        # A fault in a list or a rule is told at once, and forked workers share what is loaded.
        self.usual = self._load(lang or expected)
        self.tags = self.usual.tags

    def tag(self, text: str | Document) -> Document:
        return self.tagger_for(text).tag(text)

    def tag_many(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        check_is_many(texts, "tag_many")
        return chain.from_iterable(tagger.tag_many(run) for tagger, run in runs(self.paired(texts)))

    def analyse(self, text: str | Document) -> Analysis:
        return self.tagger_for(text).analyse(text)

    def explain(self, analysis: Analysis) -> list[Explanation]:
        return self._with_no_note(analysis.document).explain(analysis)

    def rule(self, name: str, lang: str | None = None) -> RuleText:
        return (self._load(lang) if lang else self.usual).rule(name)

    def sentences(self, text: str) -> list[list[Span]]:
        return self._with_no_note(Document(text)).sentences(text)

    def tagger_for(self, text: str | Document) -> Tagger:
        [(tagger, _)] = self.paired([text])
        return tagger

    def paired(self, texts: Iterable[T], file: str = "", lang: str | None = None) -> Iterator[tuple[Tagger, T]]:
        """Each text with its tagger. At the end one note counts the foreign ones, as those of `file`."""
        lang, usual = lang or self.lang, self.usual.language.code
        foreign, first = 0, ""
        for text in texts:
            document, code = text if isinstance(text, Document) else Document(text), lang or usual
            # The tagger refuses what is no text.
            if not lang and isinstance(document.text, str):
                code, is_foreign = choose(document, usual)
                if is_foreign:
                    foreign, first = foreign + 1, first or document.id
            yield self._in_use(code), text
        if foreign:
            where = file or (f"{first} and others" if first and foreign > 1 else first) or "the text"
            note(_FOREIGN, where, foreign, place=os.urandom(8))

    def _with_no_note(self, document: Document) -> Tagger:
        return self._load(self.lang or choose(document, self.usual.language.code).code)

    def _in_use(self, code: str) -> Tagger:
        tagger = self._load(code)
        for file, rule in self._untold.pop(code, ()):
            wording = f"left out {{count}} rule{{s}} in {tagger.language.name}; nomen check --lang {code} says why"
            note(wording, file, place=rule)
        return tagger

    def _load(self, code: str) -> Tagger:
        if code not in self._loaded:
            tagger = Tagger(code, skip_unfit_rules=code != self.lang, **self._options)
            self._untold[code] = list(tagger.unfit_rules)
            self._loaded[code] = tagger
        return self._loaded[code]


def runs(pairs: Iterable[tuple[Tagger, T]]) -> Iterator[tuple[Tagger, Iterator[T]]]:
    """Neighbours in one language stay in one stream, which the network batches."""
    return ((tagger, map(itemgetter(1), run)) for tagger, run in groupby(pairs, itemgetter(0)))


@overload
def load(lang: str, **options: Any) -> Tagger: ...
@overload
def load(lang: None = None, **options: Any) -> Taggers: ...
def load(lang: str | None = None, **options: Any) -> Tagger | Taggers:
    """A tagger for one language, or with none, one that chooses for each document. `options` are `Tagger`'s."""
    return Taggers(**options) if lang is None else Tagger(lang, **options)
