"""The fast path on a Dask cluster: the same tasks, with parcels passed from worker to worker."""

from __future__ import annotations

import asyncio
import logging
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from functools import cache, lru_cache, partial
from importlib.metadata import version
from typing import Any, TypeVar
from uuid import uuid4

import numpy as np

from tilery.counting.blocks import _blocks
from tilery.counting.blocks.runner import Outcomes, Runner, Workers
from tilery.counting.blocks.schedule import OUTCOME, Bytes, Schedule
from tilery.counting.storage.store import Arrays
from tilery.model.errors import LimitError, TileryError
from tilery.system.resources import Resources

Key = tuple[str | int, ...]
# A schedule cannot be sent, so each worker makes its own: this is the class and its arguments.
Recipe = tuple[Any, ...]
Result = TypeVar("Result")

CONNECT_SECONDS = 3
ANSWER_SECONDS = 60  # how long a scheduler may be silent; one that is taking in a large graph is slow
WORKER_SECONDS = 30  # how long a cluster may be without workers

_planning = threading.Lock()


@lru_cache(maxsize=1)
def _schedule(kind: Callable[..., Schedule], *arguments: object) -> Schedule:
    return kind(*arguments)


def _run(
    recipe: Recipe, release: str, modulus: int, phase: int, task: int, parcels: Sequence[Sequence[Bytes]]
) -> Arrays:
    if release != (here := version("tilery")):
        raise TileryError(f"a worker has Tilery {here}, but this is {release}: install the same on all")
    with _planning:
        schedule = _schedule(*recipe)
    # A parcel that came over the network may not be aligned.
    aligned = [[part.copy() if part.ctypes.data % 8 else part for part in some] for some in parcels]
    try:
        return schedule.run(_blocks.Stop(), phase, task, aligned, modulus)
    finally:
        _blocks.release_memory()


def _pick(result: Arrays, name: str) -> Bytes:
    return result.get(name, np.empty(0, np.uint8))


@contextmanager
def _event_loop() -> Iterator[Any]:
    """A running event loop for a client, in a thread that ends with the block.

    A client that makes its own loop leaves it running if it never finds its scheduler, or loses it.
    """
    from tornado.ioloop import IOLoop

    started: Future[tuple[IOLoop, asyncio.Event]] = Future()

    async def serve() -> None:
        stop = asyncio.Event()
        started.set_result((IOLoop.current(), stop))
        await stop.wait()

    def run() -> None:
        # This is the kind of loop that Dask itself uses, on Windows too.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(serve())

    thread = threading.Thread(target=run, name="IO loop", daemon=True)
    thread.start()
    loop, stop = started.result()
    try:
        yield loop
    finally:
        loop.add_callback(stop.set)
        thread.join(CONNECT_SECONDS)


@contextmanager
def _connection(address: str | None) -> Iterator[Any]:
    """A Dask client that connects promptly or not at all, and leaves no thread behind either way.

    Dask leaves a failed client to the garbage collector. If that runs while another client starts, the two
    wait for one lock until the new client gives up.
    """
    from distributed import Client

    def close(client: Any) -> None:
        with suppress(OSError):  # a frozen scheduler does not answer this either
            client.close(timeout=CONNECT_SECONDS)

    class PromptClient(Client):
        def start(self, **options: Any) -> None:
            try:
                # Dask's own timeout ends once a port accepts the connection, whatever listens there.
                super().start(callback_timeout=2 * CONNECT_SECONDS, **options)  # type: ignore[no-untyped-call]
            except BaseException:
                close(self)
                raise

    with _event_loop() as loop:
        try:
            client = PromptClient(address, loop=loop, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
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


def run_on_cluster(
    work: Callable[[Runner], Result], schedule: Schedule, recipe: Recipe, resources: Resources, task: str
) -> Result:
    """Give `work` a runner whose tasks go to the scheduler of `resources`."""
    try:
        from distributed import KilledWorker
    except ImportError:
        raise TileryError(
            "`scheduler` needs Dask: install Tilery with its extra, as in '.[cluster]'"
        ) from None

    try:
        with _quiet_dask(), _connection(resources.scheduler) as client:

            @contextmanager
            def workers(modulus: int, _: int) -> Iterator[Workers]:
                yield _Cluster(client, resources.scheduler, *_graph(schedule, recipe, modulus))

            tasks = sum(len(phase.tasks) for phase in schedule.phases)
            resources.reporter.notice(f"{task.capitalize()} in {tasks:,} tasks on {resources.scheduler}.")
            return work(Runner(schedule, workers, resources.reporter, task))
    except KilledWorker:
        raise LimitError(f"{task} keeps killing its workers; they may need more memory") from None
    except ImportError as error:
        raise TileryError(f"the scheduler and every worker need Tilery installed ({error})") from None
    except (OSError, CancelledError):
        raise TileryError(f"lost the Dask scheduler at {resources.scheduler}") from None


def _graph(schedule: Schedule, recipe: Recipe, modulus: int) -> tuple[dict[Key, Any], list[list[Key]]]:
    """A pass as a Dask graph, and for each phase the keys of its tasks' outcomes.

    It is a plain dictionary, since `dask.delayed` takes quadratic time to link this many tasks. Each parcel
    is a task of its own, so that a worker fetches only what is addressed to it.
    """
    token, run = uuid4().hex, partial(_run, recipe, version("tilery"), modulus)
    graph: dict[Key, Any] = {}
    results: list[list[Key]] = []

    @cache
    def picked(source: int | None, name: str) -> list[Key]:
        keys = [] if source is None else results[source]
        picks = {(f"parcel-{token}", name, *key[1:]): (partial(_pick, name=name), key) for key in keys}
        graph.update(picks)
        return list(picks)

    for index, phase in enumerate(schedule.phases):
        results.append([(f"count-{token}", index, task) for task in range(len(phase.tasks))])
        for task, key in enumerate(results[index]):
            graph[key] = partial(run, index, task), [picked(*inbox) for inbox in phase.addresses(task)]
    return graph, [picked(index, OUTCOME) for index in range(len(results))]


def _priority(key: Key) -> int:
    """A result is split into parcels at once. Left to wait, it would be spilled and read back for each."""
    return int(str(key[0]).startswith("parcel"))


class _Cluster(Workers):
    """Follows one pass. Dask gets the whole graph at once, so that it can redo the work of a dead worker."""

    def __init__(
        self, client: Any, name: str | None, graph: dict[Key, Any], outcomes: list[list[Key]]
    ) -> None:
        from dask.highlevelgraph import HighLevelGraph, MaterializedLayer

        self._client, self._name = client, name
        layer = MaterializedLayer(graph, annotations={"priority": _priority})
        with warnings.catch_warnings():
            warnings.filterwarnings(
                "ignore", "Sending large graph"
            )  # its advice is for graphs that hold data
            self._futures = client.get(HighLevelGraph({"pass": layer}, {"pass": set()}), outcomes, sync=False)
        self._workers_seen = time.monotonic()

    def run(self, phase: int) -> Iterator[int]:
        futures = self._futures[phase]
        while not all(future.done() for future in futures):
            if any(future.status in ("error", "cancelled") for future in futures):
                return
            if self._ask(self._client.nthreads):
                self._workers_seen = time.monotonic()
            elif time.monotonic() - self._workers_seen > WORKER_SECONDS:
                raise TileryError(f"the Dask scheduler at {self._name} has no workers")
            yield sum(future.done() for future in futures)
            time.sleep(0.1)

    def outcomes(self, phase: int) -> Outcomes:
        found: Outcomes = self._ask(self._client.gather, self._futures[phase])
        return found

    def _ask(self, question: Callable[..., Any], *arguments: object) -> Any:
        """Call a method of the client. Without a limit, it would wait for a frozen scheduler for ever."""
        if self._client.status != "running":
            raise OSError
        try:
            asking = partial(question, *arguments, asynchronous=True)
            return self._client.sync(asking, callback_timeout=ANSWER_SECONDS)
        except TimeoutError:
            raise TileryError(
                f"the Dask scheduler at {self._name} has not answered for {ANSWER_SECONDS} seconds"
            ) from None
