"""Dipper's study of Middle High German: part of speech and morphology, learned from a column and applied."""

import json
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from statistics import fmean

from bench.datasets import DATA
from bench.studies import Run, Study, nomen, study, table, write_columns
from nomen.corpora import read_corpus, token_column

_DIALECTS = ("central", "upper")
# The word that the tagger sees, from the manuscript form, the normalised form and the part of speech.
_FORMS: dict[str, Callable[[Sequence[str]], str]] = {
    "manuscript": lambda row: row[0],
    "normalised": lambda row: row[1],
    "normalised-pos": lambda row: f"{row[1]}/{row[2]}",
}
_BOTH = ("manuscript", "normalised")
# What is learned, from which forms, and whether each dialect also gets a tagger of its own.
_SETUPS = {
    "Part of speech": (["pos"], _BOTH, True),
    "Morphology alone": (["morph"], _BOTH, True),
    "Morphology with part of speech as a second task": (["pos", "morph"], _BOTH, False),
    "Morphology with the gold part of speech": (["morph"], ("normalised-pos",), False),
}


@study
def middle_high_german(work: Study) -> None:
    for dialect in _DIALECTS:
        _write(work.folder, dialect)
    runs = []
    for setup, (tasks, forms, has_specific) in _SETUPS.items():
        groups = [_DIALECTS, *([dialect] for dialect in _DIALECTS if has_specific)]
        for dialects, form in product(groups, forms):
            name = "-".join([*tasks, form, *dialects])
            files = [work.folder / f"{dialect}-{form}-train.conll" for dialect in dialects]
            corpus = {"train": files, "columns": {task: task for task in tasks}, "names": False}
            run = work.train(name, [corpus], epochs=6, batch_size=64, learning_rate=3e-4)
            runs.append((setup, form, dialects, name, tasks[-1], run))
    results = [
        (setup, form, dialects, work.pool.submit(_score, work.folder, name, run, form, dialects, task))
        for setup, form, dialects, name, task, run in runs
    ]
    rows = [
        [setup, form, "generic" if len(dialects) > 1 else "specific", dialect, *scores]
        for setup, form, dialects, result in results
        for dialect, scores in zip(dialects, result.result(), strict=True)
    ]
    table(["Task", "Forms", "Tagger", "Dialect", "Accuracy", "Among the top three"], rows)


def _write(folder: Path, dialect: str) -> None:
    """Every tenth sentence is held out."""
    sentences = [
        list(zip(*columns, strict=True))
        for document in read_corpus(DATA / f"gmh/rem/{dialect}.tsv.gz", "conll")
        for columns in zip(*(token_column(document, number) for number in (1, 2, 4, 5)), strict=True)
    ]
    for (form, word), split in product(_FORMS.items(), ("train", "test")):
        part = (rows for number, rows in enumerate(sentences) if (number % 10 == 9) == (split == "test"))
        columns = ([(word(row), *row[2:]) for row in rows] for rows in part)
        write_columns(folder / f"{dialect}-{form}-{split}.conll", ["token", "pos", "morph"], columns)


def _score(folder: Path, name: str, run: Run, form: str, dialects: Sequence[str], task: str) -> list[list[float]]:
    run.result()
    files = [folder / f"{dialect}-{form}-test.conll" for dialect in dialects]
    lines = nomen("tag", *files, "--model", folder / name, "--to", "jsonl").removesuffix("\n").split("\n")
    answers = (record for line in lines for record in json.loads(line)["model_labels"][task])
    scores = []
    for file in files:
        gold = [tag for document in read_corpus(file) for tags in token_column(document, task) for tag in tags]
        pairs = list(zip(gold, answers, strict=False))
        best = fmean(tag == answer["label"] for tag, answer in pairs)
        scores.append([100 * best, 100 * fmean(tag in (a["label"], *a["alternatives"]) for tag, a in pairs)])
    return scores


if __name__ == "__main__":
    middle_high_german()
