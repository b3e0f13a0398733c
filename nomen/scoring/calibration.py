"""How well confidences hold: of the names that are given 0.8, eight in ten should be right."""

from dataclasses import dataclass, field

BINS = 10


@dataclass
class Bin:
    names: int = 0
    # The sum of their confidences, which is how many of them were expected to be right.
    expected: float = 0.0
    right: int = 0


@dataclass
class Calibration:
    bins: list[Bin] = field(default_factory=lambda: [Bin() for _ in range(BINS)])

    def add(self, confidence: float | None, is_right: bool) -> None:
        if confidence is not None:
            bin_ = self.bins[min(int(confidence * BINS), BINS - 1)]
            bin_.names += 1
            bin_.expected += confidence
            bin_.right += is_right

    @property
    def names(self) -> int:
        return sum(bin_.names for bin_ in self.bins)

    @property
    def gap(self) -> float:
        """The distance between mean confidence and precision in a bin, averaged over the names."""
        return sum(abs(bin_.expected - bin_.right) for bin_ in self.bins) / (self.names or 1)
