"""The Norwegian benchmark's tasks on reviews: the sentiment of sentences, sentiment targets, and negation."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from bench.datasets import DATA
from bench.studies import Corpus, Study, nomen, study, table, write_columns
from nomen.core.document import MODEL_LABELS, Document, Span
from nomen.corpora import read_corpus
from nomen.neural.scopes import IN_SCOPE, Cue, Part, cue_from
from nomen.training.cue_fields import read_cues
from nomen.training.measures import cue_scores, macro_f1, strict_f1

_NOREC = DATA / "no/norec"
_SETTINGS: dict[str, Any] = {"epochs": 2, "batch_size": 16, "dropout": False}
_LONGEST_TARGET = 5


class Review(NamedTuple):
    """How a task is trained, and scored on a split."""

    file: str
    corpus: Corpus
    settings: dict[str, Any]
    # From the training sentences, the split's and the model's answers to those: the baseline's figures and the model's.
    score: Callable[[list[Document], list[Document], list[Document]], Iterator[dict[str, float]]]


def _sentiment(train: list[Document], gold: list[Document], tagged: list[Document]) -> Iterator[dict[str, float]]:
    """The baseline always gives the most common label."""
    [(usual, _)] = Counter(each.fields["label"] for each in train).most_common(1)
    for labels in ([usual] * len(gold), [each.fields["label"][0]["label"] for each in tagged]):
        yield {"macro F1": macro_f1([(each.fields["label"], label) for each, label in zip(gold, labels, strict=True)])}


def _targets(train: list[Document], gold: list[Document], tagged: list[Document]) -> Iterator[dict[str, float]]:
    """The baseline marks each phrase that was a target in a third or more of its places, with its usual polarity."""
    polarities: dict[str, Counter[str]] = defaultdict(Counter)
    for entity in (entity for each in train for entity in each.entities):
        polarities[entity.text.lower()][entity.label] += 1
    places = Counter(phrase for each in train for _, phrase in _phrases(each) if phrase in polarities)
    usual = {p: counts.most_common(1)[0][0] for p, counts in polarities.items() if counts.total() * 3 >= places[p]}
    listed = [{(*span, usual[phrase]) for span, phrase in _phrases(each) if phrase in usual} for each in gold]
    found = [{(r["start"], r["end"], r["label"]) for r in each.fields["targets"]} for each in tagged]
    right = [{(entity.start, entity.end, entity.label) for entity in each.entities} for each in gold]
    for given in (listed, found):
        yield {"strict F1": strict_f1(zip(right, given, strict=True))}


def _negation(train: list[Document], gold: list[Document], tagged: list[Document]) -> Iterator[dict[str, float]]:
    """The baseline's cues are the words that mostly held one. A scope runs to the next punctuation on either side."""
    places = Counter(word for each in train for word in _words(each))
    openings = Counter(
        (_words(each)[word], start, end) for each in train for (word, start, end), *_ in (c.parts for c in _cues(each))
    )
    usual = {word: (start, end) for (word, start, end), count in openings.items() if count * 2 > places[word]}
    listed = [
        [_with_clause(Part(place, *usual[word]), words) for place, word in enumerate(words) if word in usual]
        for words in map(_words, gold)
    ]
    for given in (listed, map(_cues, tagged)):
        figures = cue_scores(zip(map(_cues, gold), given, strict=True))
        yield dict(zip(("cue F1", "full F1", "strict full F1", "scope word F1"), figures, strict=True))


TASKS = {
    "sentiment": Review(
        "sentence-{}.json.gz", {"sentence_label": "label"}, {"learning_rate": 1e-4, "frozen_layers": 6}, _sentiment
    ),
    "targets": Review(
        "targets-{}.conll.gz", {"spans": {"targets": ""}, "repeat_empty": 0.3}, {"frozen_layers": 5}, _targets
    ),
    "negation": Review(
        "negation-{}.json.gz",
        {"cues": {"negations": "negations"}, "repeat_empty": 0.2},
        {"learning_rate": 3e-4, "frozen_layers": 4},
        _negation,
    ),
}


@study
def norec(work: Study) -> None:
    for name in TASKS:
        train(work, name)
    rows = [row for name in TASKS for split in ("dev", "test") for row in score(work.folder, name, split)]
    table(["Task", "Split", "Measure", "Baseline", "nomen"], rows)


def train(work: Study, name: str) -> None:
    task = TASKS[name]
    corpus = {"train": _NOREC / task.file.format("train"), "lang": "nb"} | task.corpus
    work.train(name, [corpus], **_SETTINGS | task.settings).result()


def score(folder: Path, name: str, split: str) -> list[list[object]]:
    """`nomen tag` gets the corpus's own sentences and tokens."""
    training, gold = (list(read_corpus(_NOREC / TASKS[name].file.format(part))) for part in ("train", split))
    rows = ([(each.text[start:end], "O") for start, end in _tokens(each)] for each in gold)
    tokens = write_columns(folder / f"{name}-{split}.conll", ["token", "tag"], rows)
    lines = nomen("tag", tokens, "--lang", "nb", "--model", folder / name, "--to", "jsonl").removesuffix("\n")
    tagged = [Document(line["text"], fields=line[MODEL_LABELS]) for line in map(json.loads, lines.split("\n"))]
    baseline, model = TASKS[name].score(training, gold, tagged)
    return [[name, split, measure, baseline[measure], model[measure]] for measure in model]


def _tokens(sentence: Document) -> list[Span]:
    return [match.span() for match in re.finditer(r"\S+", sentence.text)]


def _words(sentence: Document) -> list[str]:
    return sentence.text.lower().split()


def _phrases(sentence: Document) -> Iterator[tuple[Span, str]]:
    tokens = _tokens(sentence)
    for number, (start, _) in enumerate(tokens):
        for _, end in tokens[number : number + _LONGEST_TARGET]:
            yield (start, end), sentence.text[start:end].lower()


def _cues(sentence: Document) -> list[Cue]:
    return read_cues(sentence, "negations", [_tokens(sentence)])[0]


def _with_clause(opening: Part, words: Sequence[str]) -> Cue:
    sides = range(opening.word, -1, -1), range(opening.word, len(words))
    clause = {place for side in sides for place in takewhile(lambda n: any(map(str.isalnum, words[n])), side)}
    return cue_from(opening, words, dict.fromkeys(sorted(clause), IN_SCOPE))


if __name__ == "__main__":
    norec()
