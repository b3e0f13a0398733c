"""What a document's names teach about its other words."""

from itertools import islice
from typing import NamedTuple

from nomen.core.document import Span
from nomen.core.evidence import Evidence

# The keys of a variant's words.
Variant = tuple[str, ...]
_MAX_CARRIED_VARIANTS = 100_000


class Teaching(NamedTuple):
    """What one mention teaches."""

    # Each variant, with how sure the mention is of it and what it proposes.
    variants: list[tuple[Variant, int, Evidence]]
    # For each key that begins a variant, the most words that can follow from it.
    openings: list[tuple[str, int]]


class Lessons:
    """What a document has taught."""

    def __init__(self) -> None:
        # For each variant, the surest teaching and the mention that it comes from.
        self.surest: dict[Variant, tuple[int, Evidence, Span]] = {}
        self.longest: dict[str, int] = {}

    def add(self, teaching: Teaching, mention: Span) -> None:
        surest, longest = self.surest, self.longest
        for variant, sureness, evidence in teaching.variants:
            if variant not in surest or surest[variant][0] < sureness:
                surest[variant] = (sureness, evidence, mention)
        for key, length in teaching.openings:
            if key not in longest or longest[key] < length:
                longest[key] = length

    def carried(self) -> "Lessons":
        """For the next section, in which they have no mention. The first that were learned are kept."""
        lessons = Lessons()
        kept = islice(self.surest.items(), _MAX_CARRIED_VARIANTS)
        lessons.surest = {variant: (sureness, evidence, (0, 0)) for variant, (sureness, evidence, _) in kept}
        lessons.longest = dict(islice(self.longest.items(), 4 * _MAX_CARRIED_VARIANTS))
        return lessons
