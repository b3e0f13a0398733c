"""What a pool and a cluster both are to the dispatcher."""

import os
from collections.abc import Callable
from typing import NamedTuple

from nomen.batch.portions import Portion
from nomen.batch.worker import Result


class Workforce(NamedTuple):
    # Starts a batch, and gives the function that waits for its results.
    start: Callable[[list[Portion]], Callable[[], list[Result]]]
    how_many: Callable[[], int]


def cores() -> int:
    """Those that this process may use, which under SLURM are fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
