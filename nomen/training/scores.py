"""Scores a network alone on held-out examples: strict F1 for names, and accuracy for other tasks."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from nomen.neural.decoding import decode
from nomen.neural.network import Network
from nomen.neural.prediction import Scores, predict
from nomen.neural.tasks import NAMES, Task
from nomen.training.examples import Example


def score(network: Network, examples: Sequence[Example]) -> dict[str, float]:
    """A figure in percent for each file and task."""
    tasks = [[name for name in _tasks(example) if name in network.tasks] for example in examples]
    needed = list(dict.fromkeys(name for names in tasks for name in names))
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    predictions = predict(network.eval(), [example.words for example in examples], needed)
    for example, names, predicted in zip(examples, tasks, predictions, strict=True):
        file = Path(example.file)
        for name in names:
            counts[f"{Path(*file.parts[-2:])} {name}"].update(_count(network.tasks[name], example, predicted[name]))
    return {key: round(200 * count["right"] / max(1, count["given"]), 2) for key, count in counts.items()}


def _tasks(example: Example) -> list[str]:
    return [*([example.corpus.task or NAMES.name] if example.corpus.names else []), *example.answers]


def _count(task: Task, example: Example, scores: Scores) -> dict[str, int]:
    """How many answers are right, and how many the network and the corpus give together."""
    if task.kind != "names":
        pairs = [pair for pair in zip(example.answers[task.name], scores.argmax(1), strict=True) if pair[0]]
        return {"right": sum(answer == task.labels[best] for answer, best in pairs), "given": 2 * len(pairs)}
    found = {(start, end, task.labels[label]) for start, end, label in decode(scores)}
    if task.name == NAMES.name:
        gold = {(m.start, m.end, m.senses[0].type) for m in example.mentions if m.senses and m.senses[0].own_label}
        found = {(start, end, label.split()[0]) for start, end, label in found}
    else:
        gold = {mention[:3] for mention in example.mentions}
    return {"right": len(found & gold), "given": len(found) + len(gold)}
