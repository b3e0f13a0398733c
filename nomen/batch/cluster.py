"""Workers on other machines, through dask.distributed. They need nomen, and none of the user's files."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

import click

from nomen.batch.blueprint import Blueprint
from nomen.batch.worker import Result, begin, end, work
from nomen.batch.workforce import Workforce
from nomen.errors import FatalError, from_extra

with from_extra("cluster"):
    import distributed
    from distributed.comm.addressing import resolve_address

_CONNECT_SECONDS = 10


class _Delivery(distributed.WorkerPlugin):
    """The scheduler gives it to each worker, also to one that joins later."""

    def __init__(self, run: str, blueprint: Blueprint) -> None:
        self.run, self.load = run, blueprint.for_other_machines()

    def setup(self, worker: Any) -> None:
        begin(self.run, self.load)

    def teardown(self, worker: Any) -> None:
        end(self.run)


@contextmanager
def cluster(address: str, run: str, blueprint: Blueprint) -> Iterator[Workforce]:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        # A client that fails on the address's form takes long to close.
        resolve_address(address)
        client: Any = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise FatalError(f"cannot reach a dask scheduler: {error}", address) from None

    @lru_cache(maxsize=1)
    def count_at(_second: int) -> int:
        return max(1, len(client.nthreads()))

    try:
        client.register_plugin(_Delivery(run, blueprint), name=f"nomen-{run}")
        if not client.nthreads():
            click.echo(f"nomen: {address}: waiting for a worker to join", err=True)
        yield Workforce(
            lambda batch: client.submit(_work, run, _Parcel(batch), pure=False).result,
            lambda: count_at(int(time.monotonic())),
        )
    except distributed.KilledWorker:
        raise FatalError("a batch ended every worker that tried it, perhaps for want of memory", address) from None
    except ImportError as error:
        raise FatalError(f"install the same nomen on the scheduler and the workers: {error}", address) from None
    except (OSError, CancelledError, distributed.client.ClosedClientError) as error:
        raise FatalError(f"lost the dask scheduler: {error}".partition("\n")[0], address) from None
    finally:
        if client.status == "running":
            with suppress(Exception):
                client.unregister_worker_plugin(f"nomen-{run}")
        client.close()


class _Parcel:
    """Dask would search a list or a dataclass for futures, through every entity of every document."""

    def __init__(self, batch: Any) -> None:
        self.batch = batch


def _work(run: str, parcel: _Parcel) -> list[Result]:
    return work(run, parcel.batch)
