"""The tasks that examples teach, and how far each answer of the network agrees with an example."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from nomen.core.tags import TagSet, tag_set
from nomen.errors import NomenError
from nomen.formats.columns.iob import chunks
from nomen.neural.senses import Sense
from nomen.neural.tasks import NAMES, OUTSIDE, SUBTYPE, Kind, Task, own_tasks
from nomen.training.examples import Example

# For each word or sentence and each class, from 0 for wrong to 1 for right. A row of ones teaches nothing.
Agreement = NDArray[np.float32]
# An answer that a corpus cannot rule out, though it gives no sign of it.
_POSSIBLE = 0.6
_PERSON = NAMES.numbers["B-PRS"]
_SUBTYPE_WEIGHT = 0.3


def tasks_of(examples: Sequence[Example], known: Mapping[str, Task], tags: TagSet) -> list[Task]:
    """A task that the network already knows keeps its labels, and gains the new ones. It knows `tags` already."""
    names, subtype = own_tasks(tags.including({tag for example in examples for tag in example.corpus.new_tags}))
    labels: dict[tuple[str, Kind, str], set[str]] = defaultdict(set)
    languages: dict[str, set[str]] = defaultdict(set)
    tasks = {}
    for example in examples:
        corpus = example.corpus
        if corpus.names and corpus.shared:
            tasks = {names.name: names, subtype.name: subtype}
        if corpus.names and corpus.task:
            labels[corpus.task, "names", corpus.scheme].update(mention.label for mention in example.mentions)
            languages[corpus.task].add(corpus.lang)
        kinds = corpus.further
        for name, answers in example.answers.items():
            own = (label for _, _, label in chunks(answers)) if kinds[name] == "spans" else filter(None, answers)
            labels[name, kinds[name], ""].update(own)
    for (name, kind, scheme), found in labels.items():
        earlier = known.get(name, Task(name, kind, (), scheme))
        if name in tasks or name in (NAMES.name, SUBTYPE.name) or (earlier.kind, earlier.scheme) != (kind, scheme):
            raise NomenError(f"the name {name!r} is taken by another task; give this one a name of its own")
        if not found or (kind == "cues" and found == {OUTSIDE} and name not in known):
            raise NomenError(f"the corpus has no labels for the task {name!r}")
        serves_all = "" in languages[name] or (name in known and not earlier.languages)
        served = () if serves_all else tuple(sorted(languages[name].union(earlier.languages)))
        tasks[name] = Task(name, kind, tuple(sorted(found.union(earlier.labels))), scheme, served)
    return list(tasks.values())


def weight_of(task: Task, example: Example) -> float:
    corpus = example.corpus
    if task.name == NAMES.name:
        return corpus.shared * corpus.names
    if task.name == SUBTYPE.name:
        return _SUBTYPE_WEIGHT * bool(example.mentions)
    return float(task.name in example.answers or (task.name == corpus.task and corpus.names))


def agreement(task: Task, example: Example) -> Agreement:
    length = 1 if task.kind == "sentence" else len(example.words)
    rows = np.ones((length, len(task.classes)), np.float32)
    if not weight_of(task, example):
        return rows
    if task.name == NAMES.name:
        _in_own_convention(rows, task, example)
    elif task.name == SUBTYPE.name:
        for mention in example.mentions:
            rows[mention.start : mention.end] = _subtype_row(task, mention.senses)
    else:
        if task.kind == "names":
            path = np.array(task.encode((mention[:3] for mention in example.mentions), length))
        else:
            path = np.array([task.numbers.get(answer, -1) for answer in example.answers[task.name]])
        rows[path >= 0] = path[path >= 0, None] == np.arange(len(task.classes))
    return rows


def _in_own_convention(rows: Agreement, task: Task, example: Example) -> None:
    rows[:] = _outside_row(task, example.unmarked, tag_set(example.corpus.new_tags))
    for start, end, _, senses in example.mentions:
        begins, continues = _name_rows(task, senses)
        rows[start], rows[start + 1 : end] = begins, continues
        if example.corpus.titles_inside and begins[_PERSON] and end - start > 1:
            # The other corpora have to show where the title ends.
            rows[start : end - 1, 0] = 1
            rows[start + 1 : end, _PERSON] = 1


@cache
def _outside_row(task: Task, unmarked: frozenset[str], used: TagSet) -> Agreement:
    """Another corpus's own types are unmarked too."""
    row = np.zeros(len(task.classes), np.float32)
    for label in task.labels:
        if label in unmarked or label not in (*NAMES.labels, *used.own_types):
            row[[task.numbers[f"B-{label}"], task.numbers[f"I-{label}"]]] = _POSSIBLE
    row[0] = 1
    return row


@cache
def _name_rows(task: Task, senses: Sequence[Sense]) -> Agreement:
    """For a name's first word and for its others. A label with no known sense rules nothing out."""
    rows = np.full((2, len(task.classes)), not senses, np.float32)
    for sense in senses:
        for row, prefix in zip(rows, "BI", strict=True):
            number = task.numbers.get(f"{prefix}-{sense.own_label}", 0)
            row[number] = _POSSIBLE if sense.role and sense.own_label and len(senses) > 1 else 1
    return rows


@cache
def _subtype_row(task: Task, senses: Sequence[Sense]) -> Agreement:
    tags = {sense.tag for sense in senses}.intersection(task.labels)
    return np.array([tag in tags or not tags for tag in task.labels], np.float32)
