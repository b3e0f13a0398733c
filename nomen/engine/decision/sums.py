"""The sums of cues' weights, each worked out once."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nomen.core.memo import Memo
from nomen.engine.decision.cases import Case
from nomen.engine.decision.cues import Observation, cues_of, evidence_parts
from nomen.engine.decision.weights import Cue, Weights
from nomen.engine.decision.word_cues import Look, Observer, trait, traits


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

    def _remembered(self, work_out: Look[Any]) -> Look[Any]:
        self._memos.append(memo := Memo(work_out))
        return memo.__getitem__

    def _look(self, cues: Callable[..., list[Cue]], place: str) -> Look[int]:
        total = self._total
        if cues is not traits:
            return self._remembered(lambda seen: total(cues(place, seen)))
        # Symbols are many and their features few.
        at = Memo[str, Look[int]](lambda position: self._look(partial(trait, place), position))
        return self._remembered(lambda symbol: sum(filter(None, map(at[symbol.position], symbol.features))))

    def _case(self, observation: Observation) -> Case:
        return Case(observation[1], sum(map(self.of_observation, evidence_parts(*observation[1:]))))
