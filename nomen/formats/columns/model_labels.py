"""The labels of a model's further tasks, such as part of speech, as columns beside a document's tokens."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from nomen.core.document import MODEL_LABELS, Document, Span


def label_cells(document: Document, tokens: Sequence[Span]) -> list[list[str]]:
    """For each token, a cell for each task. A field of that name that is the user's own gives none."""
    try:
        tasks = document.fields.get(MODEL_LABELS, {}).values()
        return [[_cell(records, start) for records in tasks] for start, _ in tokens] if tasks else []
    except (AttributeError, KeyError, TypeError):
        return []


def _cell(records: list[dict[str, Any]], start: int) -> str:
    place = bisect_right(records, start, key=itemgetter("start")) - 1
    if place < 0 or start >= records[place]["end"]:
        return "O"
    record = records[place]
    # Only a name has no alternatives.
    prefix = "" if "alternatives" in record else "B-" if record["start"] == start else "I-"
    return prefix + "_".join(record["label"].split())
