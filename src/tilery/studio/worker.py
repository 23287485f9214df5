"""A worker: a process that does one job at a time for the server, and ends when the server does.

Each line of its input is the name of a job and its request. An empty line asks the present job to stop.
"""

from __future__ import annotations

import os
import shutil
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

import tilery
from tilery.studio import channel, family_jobs, puzzle_jobs, readings, requests, scratch
from tilery.studio.channel import Answer

WORK: dict[type[requests.Form], Callable[[Any], Answer]] = {
    requests.Count: family_jobs.count,
    requests.Samples: family_jobs.samples,
    requests.Listing: family_jobs.listing,
    requests.Heat: family_jobs.heat,
    requests.HeatFile: family_jobs.heat_file,
    requests.TilingFile: family_jobs.tiling_file,
    requests.Make: puzzle_jobs.make,
    requests.PuzzleFile: puzzle_jobs.puzzle_file,
    requests.Read: readings.read,
}
# The page treats an error by its kind: it offers approximate draws past a limit, for example.
KINDS = {tilery.InputError: "input", tilery.LimitError: "limit", tilery.TileryError: "refused"}


def last_line(job: str, body: bytes) -> Answer:
    """Do a job."""
    try:
        request = requests.parse_request(job, body)
        return {"result": WORK[type(request)](request)}
    except tilery.TileryError as error:
        return {"error": str(error), "kind": next(KINDS[kind] for kind in KINDS if isinstance(error, kind))}
    except channel.Dropped:
        return {"error": "the work was dropped", "kind": "refused"}
    except MemoryError:
        return {"error": "the work ran out of memory", "kind": "limit"}
    except Exception as error:
        traceback.print_exc()
        return {"error": f"a fault in Tilery, which the terminal shows in full: {error!r}", "kind": "fault"}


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
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    lines, channel.output = _own_pipes()
    scratch.enter(folder)
    jobs: SimpleQueue[bytes] = SimpleQueue()
    listener = threading.Thread(target=_listen, args=(lines, jobs, folder), daemon=True)
    listener.start()
    tilery.tilings(2, 2, size=2).sample()  # this loads what the first stroke would otherwise wait for
    try:
        while True:
            job, _, body = jobs.get().partition(b" ")
            channel.tell(last_line(job.decode(), body))
    except channel.Dropped:  # the server is gone, as the listener is about to find
        listener.join()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
