"""Workers on this machine."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager

from nomen.batch import worker
from nomen.batch.dispatch import Workers, cores
from nomen.batch.recipe import Recipe
from nomen.errors import FatalError
from nomen.tagger import Tagger


@contextmanager
def pool(jobs: int, run: str, recipe: Recipe) -> Iterator[Workers]:
    # Neither torch nor macOS's own libraries survive a fork.
    forks = sys.platform == "linux" and not recipe.is_neural
    if forks:
        # The collector would write to, and so copy, the pages that the workers share.
        gc.freeze()
    load = None if forks else recipe.for_workers()
    context = multiprocessing.get_context("fork" if forks else "spawn")
    executor = ProcessPoolExecutor(jobs, context, _prepare, (run, load, max(1, cores() // jobs)))
    others = set(multiprocessing.active_children())
    try:
        yield Workers(lambda batch: executor.submit(worker.work, run, batch).result, lambda: jobs)
    except BaseException as error:
        # A worker may be minutes into a long document.
        for process in set(multiprocessing.active_children()) - others:
            process.kill()
        if isinstance(error, BrokenProcessPool):
            raise FatalError("a worker was killed, perhaps for want of memory; try fewer --jobs") from None
        raise
    finally:
        executor.shutdown(cancel_futures=True)


def _prepare(run: str, load: Callable[[], Tagger] | None, threads: int) -> None:
    # Ctrl-C reaches every process of the terminal, and the first one ends the others.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.environ["OMP_NUM_THREADS"] = str(threads)
    if load:
        worker.begin(run, load)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
