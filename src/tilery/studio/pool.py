"""The server's workers. Work happens in other processes, so that it can always be ended at once."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from msgspec import json

from tilery.studio.channel import Message

Listener = Callable[[Message], Awaitable[None]] | None

WARM = 2  # So many workers are kept running: one for the work, and a spare for the stroke that drops it.
MOST_JOBS = 4  # So many jobs run at once, and further ones wait.
GRACE_SECONDS = 0.2  # A dropped job has this long to stop by itself, which saves starting a new worker.
LONGEST_LINE = 2**27  # This is in bytes. A message may hold a picture.

DIED = {"error": "the work ended without an answer, perhaps for lack of memory", "kind": "limit"}


class Pool:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._workers: set[Process] = set()
        self._idle: list[Process] = []  # The last one has the table of the last job.
        self._dropping: set[asyncio.Task[None]] = set()
        self._places = asyncio.Semaphore(MOST_JOBS)
        self._closed = False

    async def warm_up(self) -> None:
        while len(self._workers) < WARM and not self._closed:
            self._idle.insert(0, await self._start())

    async def run(self, job: str, request: bytes, listener: Listener = None) -> Message:
        """A job's last message. The `listener` gets the earlier ones. Cancelling this drops the job."""
        async with self._places:
            worker = await self._take()
            try:
                _write(worker, json.encode((job, request)))
                last = await _last_message(worker, listener)
            except BaseException:
                self._dropping.add(task := asyncio.create_task(self._drop(worker)))
                task.add_done_callback(self._dropping.discard)
                raise
            await self._release(worker, healthy=last is not None)
            return last or DIED

    async def close(self) -> None:
        self._closed = True
        await asyncio.gather(*map(self._kill, list(self._workers)))

    async def _start(self) -> Process:
        worker = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", f"{__package__}.worker", self._folder),
            stdin=PIPE,
            stdout=PIPE,
            limit=LONGEST_LINE,
            env={**os.environ, "TMPDIR": str(self._folder)},
            start_new_session=True,  # Otherwise Ctrl-C could reach it while it is starting.
        )
        self._workers.add(worker)
        if self._closed:
            await self._kill(worker)
        return worker

    async def _take(self) -> Process:
        while self._idle or self._dropping:
            if not self._idle:
                await asyncio.wait(self._dropping, return_when=asyncio.FIRST_COMPLETED)
            elif (worker := self._idle.pop()).returncode is None:
                return worker
            else:
                self._workers.discard(worker)
        return await self._start()

    async def _drop(self, worker: Process) -> None:
        last = None
        _write(worker, b"")
        with suppress(TimeoutError):
            last = await asyncio.wait_for(_last_message(worker), GRACE_SECONDS)
        await self._release(worker, healthy=last is not None)

    async def _release(self, worker: Process, healthy: bool) -> None:
        if not healthy:
            await self._kill(worker)
            await self.warm_up()
            return
        self._idle.append(worker)
        if len(self._idle) > WARM:
            await self._kill(self._idle.pop(0))

    async def _kill(self, worker: Process) -> None:
        if worker in self._workers:  # A second kill could reap the process behind asyncio's back.
            self._workers.remove(worker)
            with suppress(ProcessLookupError):
                worker.kill()
        await worker.wait()


def _write(worker: Process, line: bytes) -> None:
    assert worker.stdin
    worker.stdin.write(line + b"\n")


async def _last_message(worker: Process, listener: Listener = None) -> Message | None:
    """The message with the result or the error, or None if the worker dies first."""
    assert worker.stdout
    while (line := await worker.stdout.readline()).endswith(b"\n"):
        message: Message = json.decode(line)
        if "result" in message or "error" in message:
            return message
        if listener:
            await listener(message)
    return None
