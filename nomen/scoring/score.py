"""Precision, recall and the figures that are made of them."""

from dataclasses import dataclass
from math import hypot, sqrt


@dataclass(frozen=True)
class Score:
    correct: float
    predicted: int
    gold: int

    @property
    def precision(self) -> float:
        return self.correct / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.correct / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.correct / (self.predicted + self.gold) if self.correct else 0.0

    @property
    def effectiveness(self) -> float:
        """How near precision and recall lie to the perfect corner."""
        return max(1 - hypot(1 - self.precision, 1 - self.recall) / sqrt(2), 0.0)

    def as_dict(self) -> dict[str, float]:
        figures = ("precision", "recall", "f1", "effectiveness")
        return vars(self) | {name: getattr(self, name) for name in figures}
