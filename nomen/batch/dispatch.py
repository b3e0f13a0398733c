"""Hands batches to workers, a few at a time, and gives the results back in order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing
from itertools import chain, islice
from operator import attrgetter

from nomen.batch import worker
from nomen.batch.blueprint import Blueprint
from nomen.batch.portions import BATCH_BYTES, Portion, bundled
from nomen.batch.worker import Result
from nomen.batch.workforce import Workforce
from nomen.neural.devices import cores
from nomen.notes import pass_on

# With less than a megabyte, starting a pool costs more than it saves.
_LEAST_BATCHES_FOR_A_POOL = 4
# So many batches wait for each worker, which evens out their differences.
_BATCHES_AHEAD = 8

_weight = attrgetter("weight")


class Dispatcher:
    def __init__(self, blueprint: Blueprint, jobs: int | None, cluster: str | None) -> None:
        self.blueprint, self.jobs, self.cluster = blueprint, jobs, cluster
        self._run = os.urandom(8).hex()
        # A fault in a list or a rule is told at once, and forked workers share the loaded tagger.
        taggers = self.blueprint.taggers()
        worker.begin(self._run, lambda: taggers)

    def results(self, portions: Iterable[Portion]) -> AbstractContextManager[Iterator[Result]]:
        """Leaving the context stops the workers."""
        return closing(self._results(portions))

    def _results(self, portions: Iterable[Portion]) -> Generator[Result, None, None]:
        batches = bundled(portions, _weight)
        # torch uses the GPU or all of the cores by itself, and each process would load its own.
        jobs = self.jobs or (1 if self.blueprint.uses_torch else cores())
        if jobs > 1 and not self.cluster:
            first = deque(islice(batches, 2))
            while not self.jobs and (len(first) < jobs or not _pays(first)) and (following := next(batches, None)):
                first.append(following)
            if not self.jobs:
                # The cores that would have no batch are left to the network's threads.
                jobs = min(jobs, len(first)) if _pays(first) else 1
            jobs = jobs if len(first) > 1 else 1
            batches = chain((first.popleft() for _ in range(len(first))), batches)
        if jobs == 1 and not self.cluster:
            for batch in batches:
                yield from map(_heard, worker.work(self._run, batch))
        else:
            with self._workers(jobs) as workers:
                yield from map(_heard, _in_order(batches, workers))

    def _workers(self, jobs: int) -> AbstractContextManager[Workforce]:
        if self.cluster:
            from nomen.batch.cluster import cluster

            return cluster(self.cluster, self._run, self.blueprint)
        from nomen.batch.pool import pool

        return pool(jobs, self._run, self.blueprint)


def _heard(result: Result) -> Result:
    pass_on(result.notes)
    return result


def _in_order(batches: Iterable[list[Portion]], workers: Workforce) -> Iterator[Result]:
    waiting: deque[tuple[Callable[[], list[Result]], int]] = deque()
    held = 0
    for batch in batches:
        waiting.append((workers.start(batch), sum(map(_weight, batch))))
        held += waiting[-1][1]
        count = workers.how_many()
        # Long documents keep every worker busy too, and no more of them are read than that takes.
        while len(waiting) > count and held > count * _BATCHES_AHEAD * BATCH_BYTES:
            wait, weight = waiting.popleft()
            held -= weight
            yield from wait()
    while waiting:
        yield from waiting.popleft()[0]()


def _pays(batches: Iterable[list[Portion]]) -> bool:
    return sum(map(_weight, chain(*batches))) >= _LEAST_BATCHES_FOR_A_POOL * BATCH_BYTES
