"""The sums of cues' weights, each worked out once."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nomen.core.memo import Memo
from nomen.engine.decision.cases import Case
from nomen.engine.decision.cues import Observation, cues_of
from nomen.engine.decision.weights import Cue, Weights
from nomen.engine.decision.word_cues import Look, Observer, trait, traits
from nomen.rules.symbols import POSITIONS


class Sums:
    def __init__(self, weights: Weights) -> None:
        self._total = weights.total
        self._memos: list[Memo[Any, Any]] = []
        self.of_observation: Look[int] = self._remembered(lambda observation: weights.total(cues_of(observation)))
        self.of_words = Observer(self._look)
        # Takes the observation of a span's evidence.
        self.case: Look[Case] = self._remembered(self._case)

    @property
    def size(self) -> int:
        return sum(map(len, self._memos))

    def forget(self) -> None:
        for memo in self._memos:
            memo.clear()

    def learned(self) -> list[dict[Any, Any]]:
        return list(map(dict, self._memos))

    def take(self, learned: list[dict[Any, Any]]) -> None:
        self.forget()
        for memo, own in zip(self._memos, learned, strict=True):
            memo.update(own)

    def _remembered(self, work_out: Look[Any]) -> Look[Any]:
        self._memos.append(memo := Memo(work_out))
        return memo.__getitem__

    def _look(self, cues: Callable[..., list[Cue]], place: str) -> Look[int]:
        total = self._total
        if cues is not traits:
            return self._remembered(lambda seen: total(cues(place, seen)))
        # Symbols are many and their features few.
        at = {position: self._look(partial(trait, place), position) for position in POSITIONS}
        return self._remembered(lambda symbol: sum(filter(None, map(at[symbol.position], symbol.features))))

    def _case(self, observation: Observation) -> Case:
        _, proposals, is_phrase, position = observation
        return Case(proposals, is_phrase, position, self.of_observation)
