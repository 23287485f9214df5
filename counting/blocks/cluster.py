"""The fast path on a Dask cluster: the same tasks, with parcels passed from worker to worker."""

from __future__ import annotations

import logging
import threading
import time
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from importlib.metadata import version
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from ...model.errors import LimitError, TileryError
from ...system.resources import Resources
from ..storage.store import Arrays
from . import _blocks
from .route import TOTAL, Job, Route, from_bytes

if TYPE_CHECKING:
    from .count import Pass

Key = tuple[str | int, ...]

CONNECT_SECONDS = 3
WORKER_SECONDS = 30  # how long a cluster may be without workers

_planning = threading.Lock()
_route = lru_cache(maxsize=1)(Route)


def _run(
    job: Job,
    release: str,
    modulus: int,
    phase: int,
    task: int,
    parcels: Sequence[Sequence[NDArray[np.uint8]]],
) -> Arrays:
    if release != (here := version("tilery")):
        raise TileryError(f"a worker has Tilery {here}, but this is {release}: install the same on all")
    with _planning:
        route = _route(job)
    # A parcel off the network may start at any address.
    aligned = [[part.copy() if part.ctypes.data % 8 else part for part in some] for some in parcels]
    try:
        return route.run(_blocks.Stop(), phase, task, aligned, modulus)
    finally:
        _blocks.drain_pool()


def _parcel(result: Arrays, address: str) -> NDArray[np.uint8]:
    return result.get(address, np.empty(0, np.uint8))


def _total(results: Sequence[Arrays]) -> int:
    return sum(from_bytes(result[TOTAL]) for result in results)


@contextmanager
def _connection(address: str | None) -> Iterator[Any]:
    """A Dask client that connects promptly or not at all, and leaves no thread behind either way.

    Dask leaves a failed client to the garbage collector. If that runs while another client starts, the two
    wait for one lock until the new client gives up.
    """
    from distributed import Client

    def close(client: Any) -> None:
        client.close()
        client._loop_runner.stop()  # `close` skips this for a client that has lost its scheduler

    class PromptClient(Client):
        def start(self, **options: Any) -> None:
            try:
                # Dask's own timeout ends once a port accepts the connection, whatever listens there.
                super().start(callback_timeout=2 * CONNECT_SECONDS, **options)  # type: ignore[no-untyped-call]
            except BaseException:
                close(self)
                raise

    try:
        client = PromptClient(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError) as error:
        cause = "it does not answer" if isinstance(error, OSError) else "write it as tcp://HOST:PORT"
        raise TileryError(f"cannot reach a Dask scheduler at {address}: {cause}") from None
    try:
        yield client
    finally:
        close(client)


@contextmanager
def _quiet_dask() -> Iterator[None]:
    """Dask logs tracebacks of the errors that Tilery reports itself."""
    levels = {log: log.level for log in map(logging.getLogger, ("distributed", "distributed.client"))}
    for log in levels:
        log.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for log, level in levels.items():
            log.setLevel(level)


@contextmanager
def cluster_pass(route: Route, resources: Resources, task: str) -> Iterator[Pass]:
    try:
        from distributed import KilledWorker
    except ImportError:
        raise TileryError(
            "`scheduler` needs Dask: install Tilery with its extra, as in '.[cluster]'"
        ) from None

    try:
        with _quiet_dask(), _connection(resources.scheduler) as client:
            yield partial(_run_pass, client, route, resources, task)
    except KilledWorker:
        raise LimitError(f"{task} keeps killing its workers; they may need more memory") from None
    except ImportError as error:
        raise TileryError(f"the scheduler and every worker need Tilery installed ({error})") from None
    except (OSError, CancelledError):
        raise TileryError(f"lost the Dask scheduler at {resources.scheduler}") from None


def _graph(route: Route, modulus: int) -> tuple[dict[Key, tuple[Any, ...]], list[Key]]:
    """A pass as a Dask graph, and the key of each phase's total.

    It is a plain dictionary, since `dask.delayed` takes quadratic time to link this many tasks. Each parcel
    is a task of its own, so that a worker fetches only what is addressed to it.
    """
    token, run = uuid4().hex, partial(_run, route.job, version("tilery"), modulus)
    graph: dict[Key, tuple[Any, ...]] = {}
    results: list[list[Key]] = []
    totals: list[Key] = []

    @cache
    def parcels(source: int, address: str) -> list[Key]:
        pick = partial(_parcel, address=address)
        picks = {(f"parcel-{token}", address, *key[1:]): (pick, key) for key in results[source]}
        graph.update(picks)
        return list(picks)

    for index, phase in enumerate(route.phases):
        results.append([(f"count-{token}", index, task) for task in range(len(phase.tasks))])
        for task, key in enumerate(results[index]):
            graph[key] = partial(run, index, task), [parcels(*place) for place in phase.addresses(task)]
        totals.append((f"total-{token}", index))
        graph[totals[index]] = _total, [] if phase.receivers else results[index]
    return graph, totals


def _priority(key: Key) -> int:
    """A result is split into parcels at once. Left to wait, it would be spilled and read back for each."""
    return int(str(key[0]).startswith("parcel"))


def _run_pass(
    client: Any, route: Route, resources: Resources, task: str, modulus: int, number: int
) -> list[int]:
    from dask.highlevelgraph import HighLevelGraph, MaterializedLayer

    tasks = sum(len(phase.tasks) for phase in route.phases)
    resources.reporter.notice(f"{task.capitalize()} in {tasks:,} tasks on {resources.scheduler}.")
    graph, totals = _graph(route, modulus)
    layer = MaterializedLayer(graph, annotations={"priority": _priority})
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # its advice is for graphs that hold data
        futures = client.get(HighLevelGraph({"pass": layer}, {"pass": set()}), totals, sync=False)
    seen = time.monotonic()
    while not all(future.done() for future in futures):
        if any(future.status in ("error", "cancelled") for future in futures):
            break
        if client.status != "running":
            raise OSError
        if client.nthreads():
            seen = time.monotonic()
        elif time.monotonic() - seen > WORKER_SECONDS:
            raise TileryError(f"the Dask scheduler at {resources.scheduler} has no workers")
        time.sleep(0.1)
    counts: list[int] = client.gather(futures)
    return counts
