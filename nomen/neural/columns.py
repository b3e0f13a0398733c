"""The answers of a model's further tasks, such as part of speech, in the form that JSON Lines hands on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from nomen.core.document import MODEL_LABELS, Document, Span
from nomen.engine.analysis import Analysis
from nomen.neural.decoding import confidence, decode
from nomen.neural.prediction import Scores
from nomen.neural.scopes import Cue, Part, decode_cues
from nomen.neural.sentences import words_of
from nomen.neural.tasks import Task
from nomen.text.keys import tidy

_ALTERNATIVES = 2

Record = dict[str, Any]


def with_model_labels(
    analysis: Analysis, tasks: Sequence[Task], answers: Mapping[Span, Mapping[str, Scores]]
) -> Document:
    by_name = {task.name: task for task in tasks}
    found: dict[str, list[Record]] = {task.name: [] for task in tasks if task.kind != "scopes"}
    for (name, records), (sentence, scores) in product(found.items(), answers.items()):
        if (task := by_name[name]).kind == "cues":
            cues = decode_cues(task, by_name, words_of(analysis, sentence), scores)
            records += (_cue_record(analysis, sentence[0], *cue) for cue in cues)
        else:
            records += _records(task, analysis, sentence, scores[name])
    return replace(analysis.document, fields=analysis.document.fields | {MODEL_LABELS: found})


def _records(task: Task, analysis: Analysis, sentence: Span, scores: Scores) -> Iterator[Record]:
    """One for each token, sentence or span. An annotator gets the next best labels with it."""

    def record(first: int, after: int, label: int, sureness: float) -> Record:
        start, end = analysis.characters(first, after)
        return {"start": start, "end": end, "label": task.labels[label], "confidence": round(sureness, 2)}

    first, after = sentence
    if task.has_spans:
        yield from (record(first + n[0], first + n[1], n[2], confidence(scores, n)) for n in decode(scores))
        return
    spans = [sentence] if task.kind == "sentence" else [(token, token + 1) for token in range(first, after)]
    for span, row in zip(spans, scores, strict=True):
        best, *others = np.argsort(-row, kind="stable")[: 1 + _ALTERNATIVES]
        yield record(*span, best, float(np.exp(row[best]))) | {"alternatives": [task.labels[n] for n in others]}


def _cue_record(analysis: Analysis, first: int, cue: Cue, chance: float) -> Record:
    own, scope = (_stretches(analysis, first, parts) for parts in cue)
    return {"start": own[0]["start"], "end": own[-1]["end"], "cue": own, "scope": scope, "confidence": round(chance, 2)}


def _stretches(analysis: Analysis, first: int, parts: Sequence[Part]) -> list[Record]:
    """The parts in the document's text, with those joined that have only space between them."""
    text = analysis.document.text
    spans: list[Span] = []
    for word, *edges in parts:
        opening, closing = analysis.characters(first + word, first + word + 1)
        length = len(analysis.words[first + word].text)
        start, end = (
            closing if edge == length else opening + _as_written(text[opening:closing], edge) for edge in edges
        )
        if spans and not text[spans[-1][1] : start].strip():
            start = spans.pop()[0]
        spans.append((start, end))
    return [{"start": start, "end": end, "text": text[start:end]} for start, end in spans]


def _as_written(token: str, letters: int) -> int:
    """Where so many letters of the tidied word end, in a token that may have soft hyphens or loose accents."""
    return letters and max(place for place in range(len(token) + 1) if len(tidy(token[:place])) <= letters)
