"""What a corpus teaches beside names: columns, sentence labels, spans with labels of their own, and cues."""

from collections.abc import Mapping, Sequence

from nomen.core.document import Document, Entity, Span
from nomen.corpora import token_column, with_entities_from
from nomen.errors import NomenError
from nomen.formats.columns.iob import chunks, tags_of
from nomen.formats.columns.token_table import TokenTable
from nomen.neural.scopes import Cue, shape_of
from nomen.neural.tasks import OUTSIDE
from nomen.training.recipe import Corpus


def marks_are_taken(corpus: Corpus, documents: Sequence[Document]) -> bool:
    """Whether what the files' reader took for names is a further task's spans or cues."""
    tables = [document for document in documents if isinstance(document.original, TokenTable)]
    columns = [*corpus.spans.values(), *corpus.cues.values()]
    return "" in columns or (
        bool(tables) and any(all(_is_from(document, column) for document in tables) for column in columns)
    )


def answers_of(document: Document, corpus: Corpus, sentences: Sequence[list[Span]]) -> dict[str, Sequence[list[str]]]:
    """For each task but those of cues, each sentence's tags or its one label."""
    answers = {task: token_column(document, column) for task, column in corpus.columns.items()}
    for task, column in corpus.spans.items():
        if column:
            answers[task] = [tags_of(chunks(tags), len(tags)) for tags in token_column(document, column)]
        else:
            answers[task] = _span_tags(document.entities, sentences)
    if task := corpus.sentence_label:
        if document.fields.get(task) is None:
            raise NomenError(f"no field {task!r} with the sentence's label", document.id)
        answers[task] = [[str(document.fields[task])]] * len(sentences)
    return answers


def cue_tags(words: Sequence[str], cues: Mapping[str, Sequence[Cue]]) -> dict[str, list[str]]:
    """For each task of cues, the shape of the cue that opens at each word."""
    tags = {task: [OUTSIDE] * len(words) for task in cues}
    for task, own in cues.items():
        for opening in (cue.parts[0] for cue in reversed(own)):
            tags[task][opening.word] = shape_of(words[opening.word], opening)
    return tags


def _is_from(document: Document, column: str) -> bool:
    return with_entities_from(document, column).entities == document.entities


def _span_tags(entities: Sequence[Entity], sentences: Sequence[list[Span]]) -> list[list[str]]:
    """A span takes in every word that it touches, and one that runs across sentences is a span in each."""
    tags: list[list[str]] = []
    number = 0
    for tokens in sentences:
        tags.append([])
        previous = None
        for start, end in tokens:
            while number < len(entities) and entities[number].end <= start:
                number += 1
            entity = entities[number] if number < len(entities) and entities[number].start < end else None
            tags[-1].append(f"{'I' if entity is previous else 'B'}-{entity.label or entity.tag}" if entity else OUTSIDE)
            previous = entity
    return tags
