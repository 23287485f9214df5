"""The hidden drafts of outputs: a killed writer's is cleared, and a live writer's is not."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil

from tilery.system.files import atomic_write

WRITER = """
import sys
from tilery.system.files import atomic_write
with atomic_write(sys.argv[1]) as file:
    file.write(b"from another process")
    file.flush()
    print(flush=True)
    sys.stdin.readline()
"""


@contextmanager
def writer(path):
    """A process that is in the middle of writing `path`, and finishes when its input ends."""
    command = [sys.executable, "-c", WRITER, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        yield process


def kill(process):
    # On Windows, the program of a virtual environment only starts the real one.
    family = [*psutil.Process(process.pid).children(), psutil.Process(process.pid)]
    for each in family:
        each.kill()
    psutil.wait_procs(family[:-1])
    process.wait()


def test_the_next_write_clears_the_draft_of_a_killed_one(cli, tmp_path):
    path = tmp_path / "x.txt"
    with writer(path) as process:
        kill(process)
    assert [draft.read_bytes() for draft in tmp_path.glob(".*.part")] == [b"from another process"]
    assert cli("enumerate", "2x2", "--size", 2, "--format", "line", "-o", path).status == 0
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "AA/BB\nAB/AB\n"


def test_a_live_writer_keeps_its_draft_while_a_dead_one_loses_it(tmp_path):
    path = tmp_path / "x.txt"
    with writer(path) as live:
        with atomic_write(path) as file, writer(path) as dead:  # the dead one is left behind a free slot
            file.write(b"first")
            kill(dead)
        with atomic_write(path) as file:
            file.write(b"second")
        assert path.read_bytes() == b"second" and len(list(tmp_path.glob(".*.part"))) == 1
    assert live.returncode == 0
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"from another process"


def test_many_writers_of_one_name_each_write_a_whole_file(tmp_path):
    path = tmp_path / "x.txt"

    def write(number):
        with atomic_write(path) as file:
            for _ in range(4):
                file.write(bytes([number]) * 10_000)
        return path.read_bytes()

    with ThreadPoolExecutor(1 if sys.platform == "win32" else 12) as pool:  # Windows replaces no open file
        seen = list(pool.map(write, range(100)))
    assert {(len(data), len(set(data))) for data in seen} == {(40_000, 1)}
    assert list(tmp_path.iterdir()) == [path]
