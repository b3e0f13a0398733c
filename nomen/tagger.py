"""The tagger: loads a language, and takes documents through the stages."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby
from os import PathLike
from pathlib import Path

from nomen.core.document import Document, Span
from nomen.core.schemes import SchemeSource, load_scheme
from nomen.core.tags import tag_set
from nomen.engine.analysis import Analysis
from nomen.engine.explanation import Explanation, explain
from nomen.engine.lessons import Lessons
from nomen.engine.stages.document_pass import propose_from_document
from nomen.engine.stages.grammars import propose_by_grammars
from nomen.engine.stages.manual import propose_manual_tags, with_manual_tags
from nomen.engine.stages.multiword import propose_multiword_names
from nomen.engine.stages.revision import revise
from nomen.engine.stages.single_word import propose_single_names
from nomen.engine.stages.tokenising import Tokenising
from nomen.errors import NomenError
from nomen.lists.gazetteer import ListSource
from nomen.lists.loading import Lists
from nomen.neural import learned_tags, require_extra
from nomen.rules.automaton import Automaton
from nomen.rules.loading import load_grammar
from nomen.storage.encodings import codec_name
from nomen.text.language import load_language
from nomen.text.sections import is_long, rejoined, sections

SKIPPABLE = ("gazetteer", "grammar", "dca", "revision")
# Past these sizes the memoised words and states are dropped, which keeps memory flat.
_MAX_WORDS = 200_000
_MAX_STATES = 60_000

Paths = Iterable[str | PathLike[str]]


class Tagger:
    def __init__(
        self,
        lang: str = "sv",
        *,
        scheme: SchemeSource | None = None,
        new_tags: Iterable[str] = (),
        skip: Iterable[str] = (),
        gazetteers: Iterable[ListSource] = (),
        grammars: Paths = (),
        neural: bool = False,
        model: str | PathLike[str] | None = None,
        handover: int | None = None,
        encoding: str | None = None,
    ) -> None:
        for name, given in {"skip": skip, "gazetteers": gazetteers, "grammars": grammars}.items():
            _check_is_many(given, name)
        encoding = codec_name(encoding) if encoding else ""
        self.skip = frozenset(skip)
        if unknown := self.skip.difference(SKIPPABLE):
            raise NomenError(f"unknown stage {min(unknown)!r}; the stages to skip are {', '.join(SKIPPABLE)}")
        self.language = load_language(lang)
        self.tags = tag_set(new_tags).including(learned_tags(model))
        self.scheme = load_scheme(scheme, self.tags) if scheme else None
        conventions = self.scheme.conventions if self.scheme else None
        self.user_grammars = [Path(path) for path in grammars]
        self.lists = Lists(self.language, gazetteers, self.tags, encoding)
        self._grammar = load_grammar(
            self.language, conventions, self.user_grammars, self.lists.classes, self.tags, encoding
        )
        self._segmenter = self.lists.segmenter()
        self._fallback = None
        if neural or model or handover is not None:
            require_extra()
            from nomen.neural.fallback import Fallback

            self._fallback = Fallback(model, self.language.code, conventions, handover, self.tags)
        self._forget()

    def tag(self, text: str | Document) -> Document:
        """A copy of the document with its entities. Those that a person has set are kept."""
        return self._in_sections(text) if is_long(_checked(text)) else self.result(self.analyse(text))

    def tag_many(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        _check_is_many(texts, "tag_many")
        return chain.from_iterable(
            map(self._in_sections, run) if are_long else map(self.result, self.analyse_many(run))
            for are_long, run in groupby(map(_checked, texts), is_long)
        )

    def analyse(self, text: str | Document) -> Analysis:
        return next(self.analyse_many([text]))

    def analyse_many(self, texts: Iterable[str | Document]) -> Iterator[Analysis]:
        return self._with_network(map(self._by_rules, texts))

    def explain(self, analysis: Analysis) -> list[Explanation]:
        """Why each entity of `result(analysis)` got its tag."""
        return explain(analysis, self.result(analysis).entities, self.lists)

    def sentences(self, text: str) -> list[list[Span]]:
        """The offsets of each sentence's tokens."""
        return self._segmenter.sentences(text)

    def _document(self, text: str | Document) -> Document:
        document = text if isinstance(text, Document) else Document(text)
        return replace(document, new_tags=self.tags.including(document.new_tags).new) if self.tags.new else document

    def _in_sections(self, text: str | Document) -> Document:
        """What a section teaches is carried on to those after it."""
        document = self._document(text)

        def tagged(lessons: Lessons | None = None) -> Iterator[Document]:
            for section in sections(document):
                analysis = next(self._with_network(iter([self._by_rules(section, lessons)])))
                lessons = analysis.lessons
                yield self.result(analysis)

        return rejoined(document, tagged())

    def _with_network(self, analyses: Iterator[Analysis]) -> Iterator[Analysis]:
        return self._fallback(analyses, self._reconsider) if self._fallback else analyses

    def _by_rules(self, text: str | Document, lessons: Lessons | None = None) -> Analysis:
        """The stages, in order."""
        if self._tokenise.memoised_words > _MAX_WORDS or sum(a.size for a in self._automata.values()) > _MAX_STATES:
            self._forget()
        analysis = self._tokenise(self._document(text))
        analysis.earlier_lessons = lessons
        propose_manual_tags(analysis)
        if "gazetteer" not in self.skip:
            propose_multiword_names(analysis, self.lists.indexes)
        if "grammar" not in self.skip:
            propose_by_grammars(analysis, self._automata["grammar"])
        if "gazetteer" not in self.skip:
            propose_single_names(analysis)
        self._reconsider(analysis)
        return analysis

    def _reconsider(self, analysis: Analysis) -> None:
        """The stages that build on earlier names. They run again on those of the network."""
        if "dca" not in self.skip:
            propose_from_document(analysis, self.language.genitive)
        if "revision" not in self.skip:
            revise(analysis, self._automata["revision"])
        revise(analysis, self._automata["scheme"])

    def result(self, analysis: Analysis) -> Document:
        entities = with_manual_tags(analysis, analysis.entities())
        if self.scheme:
            for entity in entities:
                entity.label = self.scheme.label(entity) or entity.label
            entities = [entity for entity in entities if entity.label or entity.method == "manual"]
        return replace(analysis.document, lang=self.language.code, entities=entities)

    def _forget(self) -> None:
        self._tokenise = Tokenising(self.language, self._segmenter, self.lists.indexes, self._grammar.tests)
        self._automata = {stage: Automaton(graph) for stage, graph in self._grammar.graphs.items()}


def _checked(text: str | Document) -> str | Document:
    """An empty cell of a data frame is a float."""
    given = text.text if isinstance(text, Document) else text
    if not isinstance(given, str):
        raise NomenError(f"expected a text as a string, not the {type(given).__name__} {given!r:.40}")
    return text


def _check_is_many(given: object, taker: str) -> None:
    """A string would be taken letter by letter."""
    if isinstance(given, str | bytes) or not hasattr(given, "__iter__"):
        raise NomenError(f"{taker} takes a list, not one {type(given).__name__}; put it in square brackets")


load = Tagger
