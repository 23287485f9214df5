"""A worker: a process that does one job at a time for the server, and ends when the server does.

Each line of its input is a JSON pair of a job's name and its request. An empty line stops the present job.
"""

import os
import shutil
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import BinaryIO

from msgspec import json

import tilery
from tilery.studio import channel, scratch
from tilery.studio.declarations import declarations
from tilery.studio.family_jobs import count, heat, heat_file, listing, samples, tiling_file
from tilery.studio.messages import in_page_terms
from tilery.studio.preview_jobs import plain_table, preview
from tilery.studio.puzzle_jobs import make, puzzle_file, sharing
from tilery.studio.readings import read
from tilery.studio.requests import parse_request

_FAMILY_JOBS = (count, samples, listing, heat, heat_file, tiling_file, plain_table, preview)
JOBS: dict[str, Callable[..., channel.Message]] = {
    job.__name__.replace("_", "-"): job
    for job in (*_FAMILY_JOBS, make, sharing, puzzle_file, read, declarations)
}
# The page handles an error by its kind. For example, it offers approximate draws when a limit is reached.
KINDS = {tilery.InputError: "input", tilery.LimitError: "limit", tilery.TileryError: "refused"}


def run_job(name: str, body: bytes) -> channel.Message:
    """Do a job, and return its last message."""
    if name not in JOBS:
        return {"error": f"there is no such job: choose from {', '.join(JOBS)}", "kind": "unknown"}
    try:
        arguments = parse_request(JOBS[name], body)
    except tilery.InputError as error:
        return {"error": str(error), "kind": "input"}
    try:
        return {"result": JOBS[name](**arguments)}
    except tilery.TileryError as error:
        kind = next(KINDS[kind] for kind in KINDS if isinstance(error, kind))
        return {"error": in_page_terms(str(error)), "kind": kind}
    except channel.Dropped:
        return {"error": "the work was dropped", "kind": "refused"}
    except MemoryError:
        return {"error": "the work ran out of memory", "kind": "limit"}
    except Exception as error:
        traceback.print_exc()
        return {"error": f"a bug in Tilery, which the terminal shows in full: {error!r}", "kind": "fault"}


def _listen(lines: BinaryIO, jobs: SimpleQueue[bytes], folder: Path) -> None:
    for line in lines:
        if line.strip():
            channel.stop.clear()
            jobs.put(line)
        else:
            channel.stop.set()
    # The server kills its workers when it ends. So if the input ends first, the server was killed itself.
    channel.stop.set()
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


def _own_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes off the standard streams, where a library could read or write them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    return pipes


def main(folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server.
    lines, channel.output = _own_pipes()
    scratch.enter(folder)
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(lines, jobs, folder), daemon=True).start()
    tilery.tilings(2, 2, size=2).sample()  # This loads what the first stroke would otherwise wait for.
    while True:
        channel.send(run_job(*json.decode(jobs.get(), type=tuple[str, bytes])))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
