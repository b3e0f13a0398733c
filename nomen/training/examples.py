"""Reads a corpus's files as training examples."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nomen.core.document import Document, Entity, Span
from nomen.core.schemes import load_scheme, scheme_for
from nomen.corpora import corpus_files, read_corpus, token_column
from nomen.errors import NomenError
from nomen.formats.choosing import input_format
from nomen.formats.segmenting import sentence_tokens
from nomen.formats.table import FORMATS
from nomen.neural.senses import Sense, senses_of
from nomen.storage.files import Input, named_input, without_compression
from nomen.text.keys import tidy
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


def read_examples(corpus: Corpus) -> list[list[Example]]:
    """Those of train, dev and test. Their corpus has its scheme and task filled in."""
    splits = (corpus.train, corpus.dev, corpus.test)
    parts = [[(file, document) for file in files for document in _documents(file, corpus)] for files in splits]
    entities = [entity for part in parts for _, document in part for entity in document.entities]
    labels = Counter(entity.label for entity in entities if entity.label)
    guessed = scheme_for(labels, corpus.format) if corpus.names and not corpus.scheme else None
    scheme = guessed.name if guessed else corpus.scheme
    # A file that was read for its other columns does not show that its sentences have no names.
    has_names = corpus.names and bool(entities or not (corpus.columns or corpus.sentence_label))
    if has_names and not entities:
        raise NomenError("no names are marked; to learn a column, give --column", max(splits, key=bool)[0])
    if not scheme and labels and not any(map(senses_of, labels)):
        corpus = replace(corpus, shared=0.0)
    corpus = replace(corpus, names=has_names, scheme=scheme, task=corpus.task or scheme or ("labels" if labels else ""))
    return [[example for file, document in part for example in _examples(document, file, corpus)] for part in parts]


def _documents(file: str, corpus: Corpus) -> Iterator[Document]:
    if corpus.format and corpus.format not in FORMATS:
        raise NomenError(f"unknown format {corpus.format!r}; the formats are {', '.join(FORMATS)}")
    for path in corpus_files(Path(file)):
        source = named_input(path, corpus.encoding)
        if corpus.sentence_label and without_compression(path).suffix.lower() == ".tsv":
            yield from _labelled_lines(source, corpus.sentence_label)
        else:
            format_ = corpus.format or (None if corpus.names else input_format(source).name)
            yield from read_corpus(path, format_, encoding=corpus.encoding)


def _labelled_lines(source: Input, task: str) -> Iterator[Document]:
    for number, line in enumerate(source.lines(), 1):
        label, tab, text = line.partition("\t")
        if line.strip() and not tab:
            raise NomenError("expected a label, a tab and a sentence", source.name, number)
        if text.strip():
            yield Document(text, f"{source.name}:{number}", fields={task: label.strip()})


def _examples(document: Document, file: str, corpus: Corpus) -> Iterator[Example]:
    sentences = [
        tokens
        for tokens in document.sentences or sentence_tokens(replace(document, lang=corpus.lang or document.lang))
        if tokens
    ]
    columns = {task: token_column(document, column) for task, column in corpus.columns.items()}
    if task := corpus.sentence_label:
        if document.fields.get(task) is None:
            raise NomenError(f"no field {task!r} with the sentence's label", document.id)
        columns[task] = [[str(document.fields[task])]] * len(sentences)
    forms = token_column(document, corpus.word_column) if corpus.word_column else None
    entities = document.entities if corpus.names else []
    starts = [entity.start for entity in entities]
    for number, tokens in enumerate(sentences):
        words = forms[number] if forms else [document.text[start:end] for start, end in tokens]
        inside = entities[bisect_left(starts, tokens[0][0]) : bisect_left(starts, tokens[-1][1])]
        answers = {task: values[number] for task, values in columns.items()}
        yield Example(corpus, file, [tidy(word) or "?" for word in words], _mentions(inside, tokens, corpus), answers)


def _mentions(entities: Sequence[Entity], tokens: Sequence[Span], corpus: Corpus) -> list[Mention]:
    mentions: list[Mention] = []
    starts, ends = zip(*tokens, strict=True)
    for entity in entities:
        start, end = bisect_right(ends, entity.start), bisect_left(starts, entity.end)
        label = _scheme(corpus.scheme).relabel(entity) if corpus.scheme else entity.label
        if start >= end or (corpus.task and not label) or (mentions and start < mentions[-1].end):
            continue
        if corpus.join_neighbours and mentions and mentions[-1][1:3] == (start, label):
            start = mentions.pop().start
        tag = "/".join(filter(None, (entity.type, entity.subtype)))
        if entity.label:
            senses = senses_of(label, corpus.scheme)
        else:
            senses = senses_of(f"{tag} as {entity.role}") or senses_of(tag)
        mentions.append(Mention(start, end, label, senses))
    return mentions


_scheme = cache(load_scheme)
