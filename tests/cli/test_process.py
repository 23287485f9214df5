"""The command as a real process: pipes, signals, terminals and start-up."""

import io
import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

import numpy as np
import psutil
import pytest

POSIX = os.name == "posix"
needs_signals = pytest.mark.skipif(not POSIX, reason="sends a POSIX signal; see test_platforms.py for Ctrl-C")
needs_posix = pytest.mark.skipif(not POSIX, reason="needs a POSIX shell or terminal")

PATIENCE = 60


@contextmanager
def started(line, stdout=PIPE, stderr=PIPE, hangups=signal.SIG_DFL, **options):
    def take_interrupts():  # a test run in the background ignores them, and its children would too
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, hangups)

    command = [sys.executable, "-m", "tilery", *line.split()]
    with subprocess.Popen(
        command, stdout=stdout, stderr=stderr, preexec_fn=take_interrupts if POSIX else None, **options
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def finished(line, **options):
    with started(line, **options) as process:
        out, err = process.communicate(timeout=PATIENCE)
    return process.returncode, out, err


def wait_until(condition, process):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.01)


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


def shell(line, folder):
    """Run a line in which `tilery` is this program."""
    script = f'tilery() {{ {shlex.quote(sys.executable)} -m tilery "$@"; }}; {line}'
    result = subprocess.run(["sh", "-c", script], cwd=folder, capture_output=True, timeout=PATIENCE)
    return result.returncode, result.stdout, result.stderr


def test_a_users_own_modules_do_not_shadow_ours(tmp_path):
    for name in ("render", "counting", "sampler", "puzzles"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(9)")
    assert finished("count 4x4 --size 4", cwd=tmp_path) == (0, b"117\n", b"")


def test_drawings_are_utf8_in_any_locale():
    plain = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    assert finished("unrank 1x1 0", env=plain) == (0, "┌───┐\n│   │\n└───┘\n".encode(), b"")


@pytest.mark.thorough
def test_two_runs_without_a_seed_differ():
    assert finished("sample 5x30 --size 5")[1] != finished("sample 5x30 --size 5")[1]


@pytest.mark.thorough
def test_sampling_leaves_the_global_generators_alone():
    start = "import random, numpy; random.seed(1); numpy.random.seed(1)\n"
    end = "print(random.random(), numpy.random.random())"
    assert python(f"{start}import tilery; tilery.tilings(3, 3).sample()\n{end}") == python(start + end)


def test_counting_loads_no_heavy_library():
    code = "import sys; from tilery.cli.main import run; run(['count', '2x2']); print(*sys.modules)"
    loaded = python(code).split()
    assert not {"tilery.render.figures.sheet", "tilery.counting.storage.cache", "tilery.puzzles"} & set(
        loaded
    )
    assert "numpy" in loaded and not {"PIL", "reportlab", "rich", "pysat", "dask", "distributed"} & set(
        loaded
    )


@pytest.mark.parametrize(
    "line", ["enumerate 5x30 --size 5", "sample 4x4 --size 4 -n 1000000000 --seed 1 --format jsonl"]
)
def test_a_pipe_closed_midway_ends_quietly(line):
    with started(line) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, b"")


@pytest.mark.parametrize("line", ["count 2x2", "--help"])
def test_a_pipe_closed_beforehand_ends_quietly(line):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        assert finished(line, stdout=pipe) == (0, None, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("line", ["count 2x2", "enumerate 5x30 --size 5"])
def test_a_full_disk_is_a_plain_error(line):
    with Path("/dev/full").open("wb") as full:
        status, _, err = finished(line, stdout=full)
    assert (status, err) == (1, b"tilery: cannot write the output: No space left on device\n")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
@needs_signals
def test_an_interrupted_write_leaves_the_old_file_and_no_other(name, tmp_path):
    stop = getattr(signal, name)
    (old := tmp_path / "out.jsonl").write_text("old")
    with started("sample 4x4 --size 4 -n 20000000 --seed 1 -o out.jsonl", cwd=tmp_path) as process:
        wait_until(lambda: any(path.stat().st_size > 3 for path in tmp_path.iterdir()), process)
        process.send_signal(stop)
        assert (process.wait(PATIENCE), process.stderr.read()) == (128 + stop, b"")
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "old"


@pytest.mark.thorough
@pytest.mark.parametrize(
    "line",
    [
        "count 9x10 --size 9",
        "count 8x500",
        "count 9x1000 --pieces tetrominoes",
        "sample 9x9 --size 9 --seed 1",
    ],
)
@needs_signals
def test_ctrl_c_stops_a_long_count_at_once(line):
    with started(f"{line} --no-cache --quiet --threads 1") as process:
        # The clock is the processor time that the count itself gets, which a busy machine does not stretch.
        def seconds():
            return sum(psutil.Process(process.pid).cpu_times()[:2])

        wait_until(lambda: seconds() > 1, process)
        process.send_signal(signal.SIGINT)
        sent = last = seconds()
        while process.poll() is None and (last := seconds()) < sent + 1:
            time.sleep(0.01)
        assert last < sent + 1
        assert (process.returncode, *process.communicate()) == (130, b"", b"")


@pytest.mark.thorough
@needs_posix
def test_progress_is_shown_on_a_terminal(tmp_path):
    import pty

    screen, terminal = pty.openpty()
    os.set_blocking(screen, False)
    options = {"cwd": tmp_path, "stderr": terminal, "env": {**os.environ, "TERM": "xterm"}}
    with (
        os.fdopen(screen, "rb", buffering=0) as shown,
        os.fdopen(terminal, "wb"),
        started("sample 4x4 --size 4 -n 20000000 --seed 1 -o out.jsonl", **options) as process,
    ):
        wait_until(lambda: b"Writing tilings" in (shown.read(4096) or b""), process)


@pytest.mark.parametrize(
    "target", ["/dev/stdout >>", pytest.param("/dev/fd/3 3>>", marks=pytest.mark.thorough)]
)
@needs_posix
def test_output_to_a_descriptor_is_appended(target, tmp_path):
    (path := tmp_path / "a.txt").write_text("old\n")
    assert shell(f"tilery unrank 2x2 --size 2 0 --format line -o {target} a.txt", tmp_path) == (0, b"", b"")
    assert path.read_text() == "old\nAA/BB\n"


@needs_posix
def test_an_array_of_unknown_length_can_be_appended(tmp_path):
    line = "tilery enumerate 4x4 --size 4 --up-to-symmetry --start 1 --format npy >> a.npy"
    assert shell(line, tmp_path)[0] == 0
    assert np.load(tmp_path / "a.npy").shape == (21, 4, 4)


@pytest.mark.parametrize(
    ("line", "status", "out"),
    [
        ("count 4x4 >&-", 0, b""),
        ("sample 1x1 --format line 2>&-", 0, b"A/\n"),
        pytest.param("sample 1x1 --format line 2</dev/null", 0, b"A/\n", marks=pytest.mark.thorough),
        pytest.param("count 0x0 <&- >&- 2>&-", 2, b"", marks=pytest.mark.thorough),
    ],
)
@needs_posix
def test_a_closed_stream_changes_nothing_else(line, status, out, tmp_path):
    assert shell(f"tilery {line}", tmp_path) == (status, out, b"")


@pytest.mark.parametrize(
    ("line", "length"),
    [
        ("sample 6x6 --size 6 -n 1000000000 --seed 1", 10**9),
        pytest.param("enumerate 6x6 --size 6 --up-to-symmetry", 56734, marks=pytest.mark.thorough),
    ],
)
@needs_posix
def test_an_array_streams(line, length, tmp_path):
    # Under the limit on the size of a file, a temporary file would end the command.
    status, out, err = shell(f"ulimit -f 100; tilery {line} --no-cache --format npy | head -c 128", tmp_path)
    assert (status, err) == (0, b"")
    assert np.lib.format.read_magic(file := io.BytesIO(out)) == (1, 0)
    assert np.lib.format.read_array_header_1_0(file)[0] == (length, 6, 6)


LOSES_AN_INTERRUPT = """
import runpy, signal, sys

class Finalised:
    def __del__(self):  # Python drops whatever is raised in here
        signal.raise_signal(signal.SIGINT)

class Finder:
    def find_spec(self, name, *_):
        if name == "reportlab":
            Finalised()

sys.meta_path.insert(0, Finder())
runpy.run_module("tilery", run_name="__main__")
"""


def test_an_interrupt_that_gets_lost_in_an_import_still_ends_the_command(tmp_path):
    line = ["sample", "4x4", "-n", "2000", "--seed", "1", "-o", "a.pdf"]
    result = subprocess.run(
        [sys.executable, "-c", LOSES_AN_INTERRUPT, *line], cwd=tmp_path, capture_output=True
    )
    assert (result.returncode, result.stderr, list(tmp_path.iterdir())) == (130, b"", [])


@pytest.mark.thorough
@needs_signals
def test_under_nohup_a_hangup_is_ignored():
    with started("enumerate 5x30 --size 5", hangups=signal.SIG_IGN) as process:
        assert process.stdout.readline()
        process.send_signal(signal.SIGHUP)
        assert len(process.stdout.read(10**7)) == 10**7
