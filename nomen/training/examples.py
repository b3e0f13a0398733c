"""Reads a corpus's files as training examples."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nomen.core.document import Document, Entity, Span
from nomen.core.schemes import Scheme, load_scheme, scheme_for
from nomen.core.tags import TAGS, TagSet, tag_set
from nomen.corpora import corpus_files, read_corpus, token_column
from nomen.errors import NomenError
from nomen.formats.choosing import input_format
from nomen.formats.segmenting import sentence_tokens
from nomen.formats.states import gold_only, why_no_gold
from nomen.formats.table import FORMATS
from nomen.neural.scopes import Cue
from nomen.neural.senses import Sense, senses_of
from nomen.neural.tasks import OUTSIDE
from nomen.storage.files import Input, named_input, without_compression
from nomen.text.keys import tidy
from nomen.training.cue_fields import read_cues
from nomen.training.further import answers_of, cue_tags, marks_are_taken
from nomen.training.recipe import Corpus


class Mention(NamedTuple):
    start: int
    end: int
    # The corpus's own, if it has any but nomen's tags.
    label: str
    senses: tuple[Sense, ...]


@dataclass(frozen=True, slots=True)
class Example:
    corpus: Corpus
    file: str
    words: list[str]
    mentions: list[Mention] = field(default_factory=list)
    # For each further task, each word's tag or the sentence's one label.
    answers: dict[str, list[str]] = field(default_factory=dict)
    # The labels of the task `names` that its corpus does not mark.
    unmarked: frozenset[str] = frozenset()
    cues: dict[str, list[Cue]] = field(default_factory=dict)

    @property
    def tags(self) -> list[list[str]]:
        """The answers that go word by word."""
        return [tags for task, tags in self.answers.items() if task != self.corpus.sentence_label]

    @property
    def is_empty(self) -> bool:
        """It teaches only where there is no name, span or cue."""
        kinds = self.corpus.further
        return not self.mentions and all(
            kinds[task] in ("spans", "cues") and set(tags) == {OUTSIDE} for task, tags in self.answers.items()
        )


def read_examples(corpus: Corpus) -> list[list[Example]]:
    """Those of train, dev and test. Their corpus has its scheme, its task and the new tags that it uses filled in."""
    splits = (corpus.train, corpus.dev, corpus.test)
    parts = [[(file, document) for file in files for document in _documents(file, corpus)] for files in splits]
    documents = [document for part in parts for _, document in part]
    is_taken = marks_are_taken(corpus, documents)
    entities = [] if is_taken else [entity for document in documents for entity in document.entities]
    labels = Counter(entity.label for entity in entities if entity.label)
    tags = tag_set({tag for document in documents for tag in document.new_tags})
    guessed = scheme_for(labels, corpus.format, tags) if corpus.names and not corpus.scheme else None
    scheme = load_scheme(corpus.scheme, tags) if corpus.scheme else guessed
    # A file that was read for its other columns does not show that its sentences have no names.
    has_names = corpus.names and bool(entities or not corpus.further)
    if has_names and not entities:
        raise NomenError(why_no_gold("no names are marked; to learn a column, give --column"), max(splits, key=bool)[0])
    if not scheme and labels and not any(senses_of(label, "", tags) for label in labels):
        corpus = replace(corpus, shared=0.0)
    # A model must do without the user's scheme file, so those labels teach the tags that they stand for.
    conventions = (scheme.conventions or "") if scheme else ""
    has_own_head = not scheme and not all(map(tags.own_tag, labels))
    task = corpus.task or conventions or ("labels" if has_own_head else "")
    used = {sense.tag for entity in entities for sense in _new_senses(_senses(entity, scheme, tags))}
    corpus = replace(corpus, names=has_names, scheme=conventions, task=task, new_tags=list(tag_set(used).new))
    return [
        [example for file, document in part for example in _examples(document, file, corpus, scheme, tags)]
        for part in parts
    ]


def _documents(file: str, corpus: Corpus) -> Iterator[Document]:
    if corpus.format and corpus.format not in FORMATS:
        raise NomenError(f"unknown format {corpus.format!r}; the formats are {', '.join(FORMATS)}")
    for path in corpus_files(Path(file)):
        source = named_input(path, corpus.encoding)
        if corpus.sentence_label and without_compression(path).suffix.lower() == ".tsv":
            yield from _labelled_lines(source, corpus.sentence_label)
        else:
            format_ = corpus.format or (
                None if corpus.names or corpus.spans or corpus.cues else input_format(source).name
            )
            documents = read_corpus(path, format_, encoding=corpus.encoding, new_tags=corpus.new_tags, unchecked=True)
            yield from gold_only(documents, source.name)


def _labelled_lines(source: Input, task: str) -> Iterator[Document]:
    for number, line in enumerate(source.lines(), 1):
        label, tab, text = line.partition("\t")
        if line.strip() and not tab:
            raise NomenError("expected a label, a tab and a sentence", source.name, number)
        if text.strip():
            yield Document(text, f"{source.name}:{number}", fields={task: label.strip()})


def _examples(document: Document, file: str, corpus: Corpus, scheme: Scheme | None, tags: TagSet) -> Iterator[Example]:
    sentences = [
        tokens
        for tokens in document.sentences or sentence_tokens(replace(document, lang=corpus.lang or document.lang))
        if tokens
    ]
    columns = answers_of(document, corpus, sentences)
    all_cues = {task: read_cues(document, source, sentences, file) for task, source in corpus.cues.items()}
    forms = token_column(document, corpus.word_column) if corpus.word_column else None
    entities = document.entities if corpus.names else []
    starts = [entity.start for entity in entities]
    for number, tokens in enumerate(sentences):
        written = forms[number] if forms else [document.text[start:end] for start, end in tokens]
        words = [tidy(word) or "?" for word in written]
        inside = entities[bisect_left(starts, tokens[0][0]) : bisect_left(starts, tokens[-1][1])]
        cues = {task: values[number] for task, values in all_cues.items()}
        answers = {task: values[number] for task, values in columns.items()} | cue_tags(words, cues)
        mentions = _mentions(inside, tokens, corpus, scheme, tags)
        yield Example(corpus, file, words, mentions, answers, _unmarked(scheme, tags), cues)


def _mentions(
    entities: Sequence[Entity], tokens: Sequence[Span], corpus: Corpus, scheme: Scheme | None, tags: TagSet
) -> list[Mention]:
    mentions: list[Mention] = []
    starts, ends = zip(*tokens, strict=True)
    for entity in entities:
        start, end = bisect_right(ends, entity.start), bisect_left(starts, entity.end)
        label = scheme.relabel(entity) if scheme else entity.label
        if start >= end or ((scheme or corpus.task) and not label) or (mentions and start < mentions[-1].end):
            continue
        if corpus.join_neighbours and mentions and mentions[-1][1:3] == (start, label):
            start = mentions.pop().start
        mentions.append(Mention(start, end, label, _senses(entity, scheme, tags)))
    return mentions


def _senses(entity: Entity, scheme: Scheme | None, tags: TagSet) -> tuple[Sense, ...]:
    if entity.tag in tags.own:
        return (Sense(entity.tag),)
    if not entity.label:
        return senses_of(f"{entity.tag} as {entity.role}", "", tags) or senses_of(entity.tag, "", tags)
    label = scheme.relabel(entity) if scheme else entity.label
    return senses_of(label, scheme or "", tags) if label else ()


def _new_senses(senses: tuple[Sense, ...]) -> tuple[Sense, ...]:
    """A label that may stand for a built-in tag teaches no new one."""
    return () if any(sense.tag in TAGS for sense in senses) else senses


@cache
def _unmarked(scheme: Scheme | None, tags: TagSet) -> frozenset[str]:
    senses = senses_of("", scheme, tags) if scheme else ()
    return frozenset(sense.own_label for sense in senses if sense.own_label and sense.type != "ORG")
