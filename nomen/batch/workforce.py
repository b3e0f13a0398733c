"""What a pool and a cluster both are to the dispatcher."""

from collections.abc import Callable
from typing import NamedTuple

from nomen.batch.portions import Portion
from nomen.batch.worker import Result


class Workforce(NamedTuple):
    # Starts a batch, and gives the function that waits for its results.
    start: Callable[[list[Portion]], Callable[[], list[Result]]]
    how_many: Callable[[], int]
