"""Makes the training batches. Each depends on the seed and its number alone, so a resumed run meets the same ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
import torch
from torch.utils.data import Dataset

from nomen.neural.network import Network
from nomen.neural.pieces import Batch, Pieces
from nomen.neural.windows import windows
from nomen.training.examples import Example
from nomen.training.noise import untidy
from nomen.training.recipe import Recipe
from nomen.training.swaps import Swapper
from nomen.training.targets import agreement, weight_of

# So many batches' worth of sentences are sorted by length together, which saves padding.
_SORTED_TOGETHER = 12


@dataclass
class Lesson:
    batch: Batch
    # The same words without the noise, in the teacher's pieces.
    for_teacher: Batch | None
    # For each task, the logarithm of the agreement, and each row's weight.
    targets: dict[str, tuple[torch.Tensor, torch.Tensor]]


class Epoch(Dataset[Lesson]):
    def __init__(
        self,
        examples: Sequence[Example],
        recipe: Recipe,
        number: int,
        network: Network,
        teacher: Network | None,
        swapper: Swapper | None,
    ) -> None:
        self._recipe, self._swapper, self._seed = recipe, swapper, f"{recipe.seed} {number}"
        self._pieces, self._window, self._tasks = network.pieces, network.window, list(network.tasks.values())
        self._teacher_pieces = teacher.pieces if teacher else None
        random, size = Random(self._seed), recipe.batch_size
        drawn, owed = [], 0.5
        for example in random.sample(examples, len(examples)):
            times, owed = divmod(owed + _times_an_epoch(example), 1)
            drawn += [example] * int(times)
        random.shuffle(drawn)
        for first in range(0, len(drawn), size * _SORTED_TOGETHER):
            stretch = slice(first, first + size * _SORTED_TOGETHER)
            drawn[stretch] = sorted(drawn[stretch], key=lambda example: len(example.words))
        self._batches = [drawn[first : first + size] for first in range(0, len(drawn), size)]
        random.shuffle(self._batches)

    def __len__(self) -> int:
        return len(self._batches)

    def __getitem__(self, number: int) -> Lesson:
        random = Random(f"{self._seed} {number}")
        examples = [self._swapped(example, random) for example in self._batches[number]]
        noisy = [untidy(example.words, self._recipe, random) for example in examples]
        targets = {}
        for task in self._tasks:
            weights = [weight_of(task, example) for example in examples]
            if any(weights):
                rows = [agreement(task, example) for example in examples]
                # A sentence's one label counts as much as a few of its words.
                each = np.repeat(np.array(weights, np.float32), list(map(len, rows))) * (
                    3 if task.kind == "sentence" else 1
                )
                targets[task.name] = torch.from_numpy(np.concatenate(rows)).log(), torch.from_numpy(each)
        clean = [example.words for example in examples]
        for_teacher = self._batch(self._teacher_pieces, clean) if self._teacher_pieces else None
        return Lesson(self._batch(self._pieces, noisy), for_teacher, targets)

    def _swapped(self, example: Example, random: Random) -> Example:
        if self._swapper and example.mentions and not example.tags and random.random() < self._recipe.swaps:
            return self._swapper.swap(example, random)
        return example

    def _batch(self, pieces: Pieces, sentences: list[list[str]]) -> Batch:
        rows = pieces.of(sentences)
        for row in rows:
            # Noise can lengthen a sentence past the window. Its words are then shortened, and none is lost.
            if sum(map(len, row)) > self._window:
                row[:] = [word[: self._window // len(row) or 1] for word in row]
        return pieces.batch(rows)


def _times_an_epoch(example: Example) -> float:
    corpus = example.corpus
    return corpus.repeat * (corpus.repeat_empty if corpus.repeat_empty != 1 and example.is_empty else 1)


def fitted(examples: Sequence[Example], network: Network) -> list[Example]:
    """Cuts the sentences that are too long for the network, between names where it can."""
    result = []
    for example, words in zip(examples, network.pieces.of([example.words for example in examples]), strict=True):
        start = 0
        for window in windows(words, network.window * 2 // 3):
            end = next((m.end for m in example.mentions if m.start < window.keep_to < m.end), window.keep_to)
            end = min(end, start + network.window)
            if start < end:
                result.append(example if end - start == len(words) else _part(example, start, end))
                start = end
    return result


def _part(example: Example, start: int, end: int) -> Example:
    inside = (mention for mention in example.mentions if mention.start < end and mention.end > start)
    mentions = [m._replace(start=max(m.start - start, 0), end=min(m.end, end) - start) for m in inside]
    whole = example.corpus.sentence_label
    answers = {task: values if task == whole else values[start:end] for task, values in example.answers.items()}
    return replace(example, words=example.words[start:end], mentions=mentions, answers=answers)
