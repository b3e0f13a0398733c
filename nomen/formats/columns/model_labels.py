"""The labels of a model's further tasks, such as part of speech, as columns beside a document's tokens."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from nomen.core.document import MODEL_LABELS, Document, Span
from nomen.formats.columns.iob import OUTSIDE

_ROLES = ("cue", "scope")
# As in "scope1|cue2=un|scope2=happy": the role, the cue's number in the sentence, and the letters if not all.
_ROLE = re.compile(r"(cue|scope)(\d+)(?:=(.+))?", re.IGNORECASE)
_BETWEEN_ROLES = re.compile(r"\s*\|\s*(?=(?:cue|scope)\d)", re.IGNORECASE)

Records = list[dict[str, Any]]
_start = itemgetter("start")


def label_cells(document: Document, tokens: Sequence[Span]) -> list[list[str]]:
    """For each token, a cell for each task. A field of that name that is the user's own gives none."""
    try:
        columns = [
            _cue_cells(records, document.text, tokens)
            if records and "scope" in records[0]
            else [_cell(records, start) for start, _ in tokens]
            for records in document.fields.get(MODEL_LABELS, {}).values()
        ]
    except (AttributeError, LookupError, TypeError):
        return []
    return list(map(list, zip(*columns, strict=True)))


def cues_in_column(text: str, tokens: Sequence[Span], cells: Sequence[str]) -> list[tuple[list[Span], list[Span]]]:
    """The characters of each cue of a sentence, and of its scope. Raises ValueError."""
    cues: dict[int, tuple[list[Span], list[Span]]] = defaultdict(lambda: ([], []))
    for (start, end), cell in zip(tokens, cells, strict=True):
        word = text[start:end]
        for item in () if cell in OUTSIDE else _BETWEEN_ROLES.split(cell):
            if not (match := _ROLE.fullmatch(item)):
                raise ValueError(f"{cell!r} beside {word!r} is no role: expected O, or such as cue1 or scope1|scope2")
            letters = match[3] or word
            is_ending = word.endswith(letters) and not word.startswith(letters)
            if (place := word.rfind(letters) if is_ending else word.find(letters)) < 0:
                raise ValueError(f"{letters!r} is no part of {word!r}")
            cues[int(match[2])][_ROLES.index(match[1].lower())].append((start + place, start + place + len(letters)))
    for number, (cue, _) in cues.items():
        if not cue:
            raise ValueError(f"scope{number} has no cue{number} in its sentence")
    return list(cues.values())


def _cell(records: Records, start: int) -> str:
    place = bisect_right(records, start, key=_start) - 1
    if place < 0 or start >= records[place]["end"]:
        return "O"
    record = records[place]
    # Only a span has no alternatives.
    prefix = "" if "alternatives" in record else "B-" if record["start"] == start else "I-"
    return prefix + _unspaced(record["label"])


def _cue_cells(records: Records, text: str, tokens: Sequence[Span]) -> list[str]:
    starts, ends = [start for start, _ in tokens], [end for _, end in tokens]
    own = records[bisect_left(records, starts[0], key=_start) : bisect_left(records, ends[-1], key=_start)]
    cells: list[list[str]] = [[] for _ in tokens]
    for number, record in enumerate(own, 1):
        for role, span in ((key, each) for key in _ROLES for each in record[key]):
            for place in range(bisect_right(ends, span["start"]), bisect_left(starts, span["end"])):
                start, end = max(span["start"], starts[place]), min(span["end"], ends[place])
                letters = "" if (start, end) == tokens[place] else f"={_unspaced(text[start:end])}"
                cells[place].append(f"{role}{number}{letters}")
    return ["|".join(cell) or "O" for cell in cells]


def _unspaced(text: str) -> str:
    return "_".join(text.split())
