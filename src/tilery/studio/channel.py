"""A worker's lines to the server, one JSON object to each, and the server's wish that a job should stop.

A job may tell its `progress` and its `command`. Its last line has a `result` or an `error`.
"""

from __future__ import annotations

import io
import sys
import threading
import time
from typing import Any, BinaryIO

from msgspec import json

from tilery.studio import scratch

Answer = dict[str, Any]

REPORT_SECONDS = 0.25

stop = threading.Event()
output: BinaryIO = sys.stdout.buffer
_report_at = 0.0


class Dropped(BaseException):
    """Nobody waits for this job any more. Like Ctrl-C, this is no error that a library should catch."""


def tell(line: Answer) -> None:
    try:
        output.write(json.encode(line) + b"\n")
        output.flush()
    except OSError:  # the server is gone
        raise Dropped from None


def progress(stage: str, done: int, total: int) -> None:
    """The API calls this during long work, which makes it the place where that work can be ended."""
    global _report_at
    if stop.is_set():
        raise Dropped
    if time.monotonic() >= _report_at:
        _report_at = time.monotonic() + REPORT_SECONDS
        scratch.check_size()
        tell({"progress": done / total})


def saved(item: Any, format: str, **options: str) -> bytes:
    """The file that the `save` of a tiling, a puzzle or a diagram writes."""
    item.save(file := io.BytesIO(), format=format, **options)
    return file.getvalue()


def file_answer(name: str, format: str, contents: bytes) -> Answer:
    """The server keeps the contents, and gives the page their address."""
    return {"name": f"{name}.{format}", "contents": contents}
