"""The tagger: loads a language, and takes documents through the stages."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, groupby
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from nomen.core.corrections import (
    as_corrected,
    may_be_corrected,
    stamped,
    told_if_passed_through,
    with_manual_tags_only,
)
from nomen.core.document import Document, Span
from nomen.core.nesting import all_spans
from nomen.core.schemes import SchemeSource, load_scheme
from nomen.core.tags import tag_set
from nomen.engine.analysis import Analysis
from nomen.engine.decision.weights import FINAL, FIRST, Weights, load_weights
from nomen.engine.explanation import Explanation
from nomen.engine.lessons import Lessons
from nomen.engine.stages.document_pass import learn, propose_from_document
from nomen.engine.stages.grammars import propose_by_grammars
from nomen.engine.stages.manual import propose_manual_tags, with_manual_tags
from nomen.engine.stages.multiword import propose_multiword_names
from nomen.engine.stages.revision import revise
from nomen.engine.stages.single_word import propose_single_names
from nomen.engine.warm_start import WORTH_IT_FROM_CHARACTERS, WarmStart
from nomen.engine.workings import Workings
from nomen.errors import NomenError
from nomen.lists.gazetteer import ListSource, held_list
from nomen.lists.loading import Lists
from nomen.neural import learned_tags, require_extra
from nomen.rules.book import RuleText
from nomen.rules.loading import load_grammar
from nomen.storage.encodings import codec_name
from nomen.text.language import Language, load_language
from nomen.text.sections import is_long, rejoined, sections

if TYPE_CHECKING:
    from nomen.engine.explanation.explainer import Explainer

SKIPPABLE = ("gazetteer", "grammar", "dca", "revision")

Paths = Iterable[str | PathLike[str]]


class Tagger:
    # Until the text has shown that it is worth loading.
    _warm_start: WarmStart | None

    def __init__(
        self,
        lang: str | Language = "sv",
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
        skip_unfit_rules: bool = False,
        retag: bool = False,
        link: bool = False,
    ) -> None:
        for name, given in {"skip": skip, "gazetteers": gazetteers, "grammars": grammars}.items():
            check_is_many(given, name)
        encoding = codec_name(encoding) if encoding else ""
        self.retag = retag
        self.skip = frozenset(skip)
        if unknown := self.skip.difference(SKIPPABLE):
            raise NomenError(f"unknown stage {min(unknown)!r}; the stages to skip are {', '.join(SKIPPABLE)}")
        self.language = lang if isinstance(lang, Language) else load_language(lang)
        self.tags = tag_set(new_tags).including(learned_tags(model))
        self.scheme = load_scheme(scheme, self.tags) if scheme else None
        conventions = self.scheme.conventions if self.scheme else None
        self.user_grammars = [Path(path) for path in grammars]
        # Linking reads a user's lists again, and one may have come through a pipe.
        user_lists = list(map(held_list, gazetteers))
        self.lists = Lists(self.language, user_lists, self.tags, encoding)
        self._grammar = load_grammar(
            self.language, conventions, self.user_grammars, self.lists.classes, self.tags, encoding, skip_unfit_rules
        )
        self.unfit_rules = self._grammar.unfit_rules
        self._segmenter = self.lists.segmenter()
        self._link: Callable[[Document], Document] | None = None
        if link:
            from nomen.linking.stage import Linking

            self._link = Linking(self.language, self.lists.indexes, user_lists, self.tags, encoding)
        self.fallback = None
        if neural or model or handover is not None:
            require_extra("onnx")
            from nomen.neural.fallback import Fallback

            self.fallback = Fallback(model, self.language.code, conventions, handover, self.tags, self.skip)
        self.use_weights(load_weights(self.language.weights_file()))
        self._characters = 0
        if isinstance(lang, str) and not (conventions or self.user_grammars):
            self._warm_start = WarmStart(self.language)
            self._warm_start.prepare(partial(_rehearsed, self.language))

    def tag(self, text: str | Document) -> Document:
        """A copy of the document with its entities. Manual ones are kept, and so are all of a corrected document's."""
        return next(self.tag_many([text]))

    def tag_many(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        check_is_many(texts, "tag_many")
        return map(told_if_passed_through, self.results(texts))

    def results(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        """`tag_many` with no warnings."""
        if isinstance(texts, Sequence):
            self._expect(sum(len(self._document(_checked(text)).text) for text in texts))
        return chain.from_iterable(
            map(way, run) if way else map(self.result, self.analyse_many(run))
            for way, run in groupby(map(self._document, map(_checked, texts)), self._own_way)
        )

    def analyse(self, text: str | Document) -> Analysis:
        return next(self.analyse_many([text]))

    def analyse_many(self, texts: Iterable[str | Document]) -> Iterator[Analysis]:
        return map(self._decided, self._first_rounds(texts))

    def explain(self, analysis: Analysis) -> list[Explanation]:
        """Why each entity of `result(analysis)` got its tag."""
        result = self.result(analysis)
        return self.explainer.explain(analysis, result.entities, are_given=not result.checksum)

    def rule(self, name: str) -> RuleText:
        """A rule or a definition as its file has it, with its examples."""
        return self.explainer.book.text(name)

    @cached_property
    def explainer(self) -> "Explainer":
        # Tagging does without all this.
        from nomen.engine.explanation.explainer import Explainer

        return Explainer(self.language, self.lists, self._grammar, lambda: self._workings)

    def sentences(self, text: str) -> list[list[Span]]:
        """The offsets of each sentence's tokens."""
        return self._segmenter.sentences(text)

    def gather_evidence(self, text: str | Document) -> Analysis:
        """The stages that propose names."""
        document = self._document(text)
        self._expect(len(document.text))
        self._characters += len(document.text)
        self._workings.make_room()
        analysis = self._workings.tokenise(document)
        propose_manual_tags(analysis)
        if "gazetteer" not in self.skip:
            propose_multiword_names(analysis, self.lists.indexes)
        if "grammar" not in self.skip:
            propose_by_grammars(analysis, self._workings.automata["grammar"])
        if "gazetteer" not in self.skip:
            propose_single_names(analysis)
        self._workings.scales.note_longer_names(analysis)
        return analysis

    def use_weights(self, weights: Weights) -> None:
        weights = weights.including(self.fallback.weights) if self.fallback else weights
        self._workings = Workings(self.language, self._segmenter, self.lists.indexes, self._grammar, weights)
        self._warm_start = None

    def _expect(self, characters: int) -> None:
        if self._warm_start and self._characters + characters >= WORTH_IT_FROM_CHARACTERS:
            self._warm_start.load(self._workings)
            self._warm_start = None

    def _document(self, text: str | Document) -> Document:
        document = text if isinstance(text, Document) else Document(text)
        return replace(document, new_tags=self.tags.including(document.new_tags).new) if self.tags.new else document

    def _passes_through(self, document: Document) -> bool:
        return not self.retag and may_be_corrected(document)

    def _own_way(self, document: Document) -> Callable[[Document], Document] | None:
        """For a document that does not go through the stages with the others."""
        return (
            self._passed_through if self._passes_through(document) else self._in_sections if is_long(document) else None
        )

    def _first_rounds(self, texts: Iterable[str | Document]) -> Iterator[Analysis]:
        """Each mention by itself."""
        analyses = (self._workings.scales.weigh(self.gather_evidence(text), FIRST) for text in texts)
        return self.fallback(analyses, self._workings.scales) if self.fallback else analyses

    def _decided(self, analysis: Analysis, lessons: Lessons | None = None) -> Analysis:
        """The mentions together, and then revision. `lessons` are those of the whole that it is a section of."""
        if "dca" not in self.skip:
            analysis.seen["dca"] = analysis.proposals.chosen()
            propose_from_document(analysis, lessons or learn([analysis]), is_whole=lessons is None)
            self._workings.scales.weigh(analysis, FINAL)
        if "revision" not in self.skip:
            revise(analysis, "revision", self._workings.automata["revision"], self._workings.weights.reliability)
        revise(analysis, "scheme", self._workings.automata["scheme"], {})
        return analysis

    def _in_sections(self, given: Document) -> Document:
        """It is read twice, so that later sections count for earlier ones, and no more than one is ever held."""
        document = with_manual_tags_only(given)
        with self.fallback.remembering() if self.fallback else nullcontext():
            lessons = Lessons() if "dca" in self.skip else learn(self._first_rounds(sections(document)))
            analyses = (self._decided(analysis, lessons) for analysis in self._first_rounds(sections(document)))
            return stamped(self._linked(rejoined(document, map(self._found, analyses))), given)

    def result(self, analysis: Analysis) -> Document:
        given = analysis.document
        if self._passes_through(given):
            return self._passed_through(given)
        return stamped(self._linked(self._found(analysis)), given)

    def _found(self, analysis: Analysis) -> Document:
        entities = with_manual_tags(analysis, analysis.entities())
        if self.scheme:
            for entity in all_spans(entities):
                entity.label = self.scheme.label(entity) or entity.label
            entities = [entity for entity in entities if entity.label or entity.method == "manual"]
        return replace(with_manual_tags_only(analysis.document), lang=self.language.code, entities=entities)

    def _passed_through(self, given: Document) -> Document:
        return self._linked(as_corrected(replace(given, lang=given.lang or self.language.code), self.scheme))

    def _linked(self, document: Document) -> Document:
        return self._link(document) if self._link else document


def _rehearsed(language: Language, texts: list[str]) -> Workings:
    tagger = Tagger(language)
    deque(tagger.analyse_many(texts), 0)
    return tagger._workings


def _checked(text: str | Document) -> str | Document:
    """An empty cell of a data frame is a float."""
    given = text.text if isinstance(text, Document) else text
    if not isinstance(given, str):
        raise NomenError(f"expected a text as a string, not the {type(given).__name__} {given!r:.40}")
    return text


def check_is_many(given: object, taker: str) -> None:
    """A string would be taken letter by letter."""
    if isinstance(given, str | bytes) or not hasattr(given, "__iter__"):
        raise NomenError(f"{taker} takes a list, not one {type(given).__name__}; put it in square brackets")
