"""The server's workers. Work happens in other processes, so that it can always be ended at once."""

import asyncio
import os
import subprocess
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from msgspec import json

from tilery.studio.channel import Message

Listener = Callable[[Message], Awaitable[None]] | None

MOST_JOBS = 4  # So many jobs run at once, and further ones wait.
GRACE_SECONDS = 0.2  # A dropped job has this long to stop by itself, which saves starting a new worker.

DIED = {"error": "the work ended without an answer, perhaps for lack of memory", "kind": "limit"}


class WorkerProcess:
    """The server's end of a worker. A thread reads its pipe, which the event loop cannot do on Windows."""

    def __init__(self, folder: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker", folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "TMPDIR": str(folder)},
            start_new_session=True,  # Otherwise Ctrl-C could reach it while it is starting.
        )
        self._lines: asyncio.Queue[bytes] = asyncio.Queue()
        threading.Thread(target=self._read, args=[asyncio.get_running_loop()], daemon=True).start()

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe, suppress(RuntimeError):  # The loop may have been closed.
            for line in pipe:
                loop.call_soon_threadsafe(self._lines.put_nowait, line)
            loop.call_soon_threadsafe(self._lines.put_nowait, b"")

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def write(self, line: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # It has died or been killed, which `last_message` reports.
            self._process.stdin.write(line + b"\n")
            self._process.stdin.flush()

    async def last_message(self, listener: Listener = None) -> Message | None:
        """The message with the result or the error, or None if the worker dies first."""
        while (line := await self._lines.get()).endswith(b"\n"):
            message: Message = json.decode(line)
            if "result" in message or "error" in message:
                return message
            if listener:
                await listener(message)
        return None

    async def kill(self) -> None:
        assert self._process.stdin
        self._process.kill()
        await asyncio.to_thread(self._process.wait)
        with suppress(OSError):
            self._process.stdin.close()


class Pool:
    """Runs jobs, and keeps `warm` workers running between them."""

    def __init__(self, folder: Path, warm: int) -> None:
        self._folder, self._warm = folder, warm
        self._workers: set[WorkerProcess] = set()
        self._idle: list[WorkerProcess] = []  # The last one has the table of the last job.
        self._dropping: set[asyncio.Task[None]] = set()
        self._places = asyncio.Semaphore(MOST_JOBS)
        self._closed = False

    def warm_up(self) -> None:
        while len(self._workers) < self._warm and not self._closed:
            self._idle.insert(0, self._start())

    async def run(self, job: str, request: bytes, listener: Listener = None) -> Message:
        """A job's last message. The `listener` gets the earlier ones. Cancelling this drops the job."""
        async with self._places:
            if not (worker := await self._take()):
                return DIED
            try:
                worker.write(json.encode((job, request)))
                last = await worker.last_message(listener)
            except BaseException:
                self._dropping.add(task := asyncio.create_task(self._drop(worker)))
                task.add_done_callback(self._dropping.discard)
                raise
            await self._release(worker, healthy=last is not None)
            return last or DIED

    async def close(self) -> None:
        self._closed = True
        await asyncio.gather(*map(self._kill, list(self._workers)))

    def _start(self) -> WorkerProcess:
        self._workers.add(worker := WorkerProcess(self._folder))
        return worker

    async def _take(self) -> WorkerProcess | None:
        """A worker that has no job, or None once the pool is closed."""
        while self._idle or self._dropping:
            if not self._idle:
                await asyncio.wait(self._dropping, return_when=asyncio.FIRST_COMPLETED)
            elif (worker := self._idle.pop()).alive:
                return worker
            else:
                await self._kill(worker)
        return None if self._closed else self._start()

    async def _drop(self, worker: WorkerProcess) -> None:
        last = None
        worker.write(b"")
        with suppress(TimeoutError):
            last = await asyncio.wait_for(worker.last_message(), GRACE_SECONDS)
        await self._release(worker, healthy=last is not None)

    async def _release(self, worker: WorkerProcess, healthy: bool) -> None:
        if not healthy:
            await self._kill(worker)
            self.warm_up()
            return
        self._idle.append(worker)
        if len(self._idle) > self._warm:
            await self._kill(self._idle.pop(0))

    async def _kill(self, worker: WorkerProcess) -> None:
        self._workers.discard(worker)
        await worker.kill()
