"""Scores a network alone on held-out examples."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from nomen.formats.columns.iob import chunks
from nomen.neural.decoding import decode
from nomen.neural.network import Network
from nomen.neural.prediction import Scores, predict
from nomen.neural.scopes import decode_cues
from nomen.neural.tasks import NAMES, Task
from nomen.training.examples import Example
from nomen.training.measures import accuracy, cue_scores, macro_f1, strict_f1

Answered = tuple[Example, Mapping[str, Scores]]


def score(network: Network, examples: Sequence[Example]) -> dict[str, float]:
    """Figures in percent for each file and task."""
    tasks = [[name for name in _tasks(example) if name in network.tasks] for example in examples]
    needed = list(dict.fromkeys(name for names in tasks for name in names))
    groups: dict[tuple[Path, str], list[Answered]] = defaultdict(list)
    predictions = predict(network.eval(), [example.words for example in examples], needed)
    for example, names, predicted in zip(examples, tasks, predictions, strict=True):
        for name in names:
            groups[Path(*Path(example.file).parts[-2:]), name].append((example, predicted))
    return {
        f"{file} {name} {measure}".rstrip(): round(figure, 2)
        for (file, name), answered in groups.items()
        for measure, figure in _figures(network.tasks[name], network.tasks, answered).items()
    }


def _tasks(example: Example) -> list[str]:
    return [*([example.corpus.task or NAMES.name] if example.corpus.names else []), *example.answers]


def _figures(task: Task, tasks: Mapping[str, Task], answered: Sequence[Answered]) -> dict[str, float]:
    """A task's usual measure has no name."""
    if task.has_spans:
        return {"": strict_f1(_spans(task, example, scores[task.name]) for example, scores in answered)}
    if task.kind == "cues":
        figures = cue_scores(
            (example.cues[task.name], [cue for cue, _ in decode_cues(task, tasks, example.words, scores)])
            for example, scores in answered
        )
        return {"cue F1": figures.cues, "full F1": figures.full, "strict full F1": figures.strict_full}
    pairs = [
        (answer, task.labels[best])
        for example, scores in answered
        for answer, best in zip(example.answers[task.name], scores[task.name].argmax(1), strict=True)
        if answer
    ]
    return {"": accuracy(pairs)} | ({"macro F1": macro_f1(pairs)} if task.kind == "sentence" else {})


def _spans(task: Task, example: Example, scores: Scores) -> tuple[set[tuple[int, int, str]], set[tuple[int, int, str]]]:
    """The corpus's, and the network's."""
    found = {(start, end, task.labels[label]) for start, end, label in decode(scores)}
    if task.kind == "spans":
        return set(chunks(example.answers[task.name])), found
    if task.name != NAMES.name:
        return {mention[:3] for mention in example.mentions}, found
    gold = {(m.start, m.end, m.senses[0].type) for m in example.mentions if m.senses and m.senses[0].own_label}
    return gold, {(start, end, label.split()[0]) for start, end, label in found}
