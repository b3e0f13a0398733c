"""Workers on this machine.

Each has a pipe of its own, which closes when it dies. The standard library's pools share one, and wait for ever on a
worker that is killed while it writes to it. So does loky 3.7, whose workers also outlive a killed parent.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from nomen.batch import worker
from nomen.batch.blueprint import Blueprint
from nomen.batch.portions import Portion
from nomen.batch.workforce import Workforce
from nomen.errors import FatalError
from nomen.languages.taggers import Taggers
from nomen.neural.devices import cores


@contextmanager
def pool(jobs: int, run: str, blueprint: Blueprint) -> Iterator[Workforce]:
    # Neither torch nor macOS's own libraries survive a fork.
    forks = sys.platform == "linux" and not blueprint.uses_torch
    context: Any = multiprocessing.get_context("fork" if forks else "spawn")
    settings = run, None if forks else blueprint.for_workers(), max(1, cores() // jobs)
    # The collector would write to, and so copy, the pages that forked workers share.
    gc.freeze()
    idle: SimpleQueue[Connection] = SimpleQueue()
    with ExitStack() as stack:
        threads = ThreadPoolExecutor(jobs)
        stack.callback(threads.shutdown, cancel_futures=True)
        for _ in range(jobs):
            near, far = context.Pipe()
            process = context.Process(target=_serve, args=(far, *settings))
            process.start()
            # Killed, since it may be minutes into a long document. It has nothing to clear up.
            stack.callback(process.join)
            stack.callback(process.kill)
            far.close()
            idle.put(near)
        yield Workforce(lambda batch: threads.submit(_ask, idle, batch).result, lambda: jobs)


def _ask(idle: SimpleQueue[Connection], batch: list[Portion]) -> list[worker.Result]:
    pipe = idle.get()
    try:
        pipe.send(batch)
        answer: list[worker.Result] | Exception = pipe.recv()
    except (EOFError, OSError):
        raise FatalError("a worker was killed, perhaps for want of memory; try fewer --jobs") from None
    finally:
        idle.put(pipe)
    if isinstance(answer, Exception):
        raise answer
    return answer


def _serve(pipe: Connection, run: str, load: Callable[[], Taggers] | None, threads: int) -> None:
    # Ctrl-C reaches every process of the terminal, and the first one ends the others.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.environ["OMP_NUM_THREADS"] = str(threads)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if load:
        worker.begin(run, load)
    while True:
        try:
            pipe.send(worker.work(run, pipe.recv()))
        except (EOFError, ConnectionError):
            return
        except Exception as error:
            error.add_note(traceback.format_exc())
            pipe.send(error)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
