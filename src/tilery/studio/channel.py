"""The messages that a worker sends to the server, each of which is a JSON object on one line.

A job may report its `progress` and first results. Its last message has a `result` or an `error`.
"""

import io
import sys
import threading
import time
from contextlib import suppress
from typing import Any, BinaryIO

from msgspec import json

from tilery.studio import scratch

Message = dict[str, Any]

REPORT_SECONDS = 0.25

stop = threading.Event()  # It is set when the server drops the present job.
output: BinaryIO = sys.stdout.buffer
_report_at = 0.0


class Dropped(BaseException):
    """Nobody waits for this job any more. Like Ctrl-C, this is not an error that a library should catch."""


def send(message: Message) -> None:
    with suppress(OSError):  # If the server is gone, the worker's listener is about to end this process.
        output.write(json.encode(message) + b"\n")
        output.flush()


def progress(stage: str, done: int, total: int) -> None:
    """The API calls this during long work, which makes it the place where that work can be ended."""
    global _report_at
    if stop.is_set():
        raise Dropped
    if time.monotonic() >= _report_at:
        _report_at = time.monotonic() + REPORT_SECONDS
        scratch.check_size()
        send({"progress": done / total})


def saved_file(item: Any, name: str, format: str, **options: str) -> Message:
    """The file that `item.save` writes, as a job's result. The server gives the page an address for it."""
    item.save(file := io.BytesIO(), format=format, **options)
    return {"name": f"{name}.{format}", "contents": file.getvalue()}
