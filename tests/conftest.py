import gc
import io
import os
import signal
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

# The same examples on every run, and no deadline: a busy machine must not fail a test.
settings.register_profile(
    "tilery", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("tilery")

# Brute force makes millions of tuples, and by default every 700 of them would start a garbage collection.
gc.set_threshold(50_000)

# A shell starts a background job with SIGINT ignored. The programs that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """The modules and the tests live to the end, so the garbage collector need not look at them again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def session_cache(tmp_path_factory):
    """Keep every test, and every process it starts, away from the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TILERY_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield Path(os.environ["TILERY_CACHE"])


@pytest.fixture(scope="session")
def shared():
    """The folder of reference data beside the checkout."""
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the reference data in ../shared")
    return SHARED


@pytest.fixture
def chain_only(monkeypatch):
    """Make approximate draws come from the chain even where a small table would serve them."""
    monkeypatch.setattr("tilery.sampler.draw.SMALL_TABLE_CELLS", 0)


@pytest.fixture
def saved(tmp_path):
    """Save some text in a file, and return its path."""

    def write(text):
        (tmp_path / "input.txt").write_text(text, "utf-8")
        return tmp_path / "input.txt"

    return write


@dataclass
class Result:
    status: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()


def run_command(*args, stdin=None):
    from tilery.cli.main import run

    given = stdin.encode() if isinstance(stdin, str) else stdin or b""
    streams = [
        io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="\n", write_through=True)
        for data in (given, b"", b"")
    ]
    with pytest.MonkeyPatch.context() as patch:
        for name, stream in zip(("stdin", "stdout", "stderr"), streams, strict=True):
            patch.setattr(sys, name, stream)
        status = run([str(arg) for arg in args])
    return Result(status, streams[1].buffer.getvalue(), streams[2].buffer.getvalue().decode())


@pytest.fixture(scope="session")
def cli():
    """Run `tilery ARGS...` in this process."""
    return run_command
