"""The answers of a model's further tasks, such as part of speech, in the form that JSON Lines hands on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from nomen.core.document import MODEL_LABELS, Document, Span
from nomen.engine.analysis import Analysis
from nomen.neural.decoding import confidence, decode
from nomen.neural.prediction import Scores
from nomen.neural.tasks import Task

_ALTERNATIVES = 2


def with_model_labels(
    analysis: Analysis, tasks: Sequence[Task], answers: Mapping[Span, Mapping[str, Scores]]
) -> Document:
    found = {
        task.name: [record for span in answers for record in _records(task, analysis, span, answers[span][task.name])]
        for task in tasks
    }
    return replace(analysis.document, fields=analysis.document.fields | {MODEL_LABELS: found})


def _records(task: Task, analysis: Analysis, sentence: Span, scores: Scores) -> Iterator[dict[str, Any]]:
    """One for each token, sentence or name. An annotator gets the next best labels with it."""

    def record(first: int, after: int, label: int, sureness: float) -> dict[str, Any]:
        start, end = analysis.characters(first, after)
        return {"start": start, "end": end, "label": task.labels[label], "confidence": round(sureness, 2)}

    first, after = sentence
    if task.kind == "names":
        yield from (record(first + n[0], first + n[1], n[2], confidence(scores, n)) for n in decode(scores))
        return
    spans = [sentence] if task.kind == "sentence" else [(token, token + 1) for token in range(first, after)]
    for span, row in zip(spans, scores, strict=True):
        best, *others = np.argsort(-row, kind="stable")[: 1 + _ALTERNATIVES]
        yield record(*span, best, float(np.exp(row[best]))) | {"alternatives": [task.labels[n] for n in others]}
