"""What differs between systems: streams, Ctrl-C, open files and names."""

import io
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tilery
from tilery.counting.storage import cache

ROOT = Path(__file__).resolve().parents[2]
WINDOWS = sys.platform == "win32"
# On Windows, Ctrl-C goes to every process of a console, so a child gets a hidden one of its own.
OWN_CONSOLE = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {}


def command(*words, before="", **options):
    """Run the command as a process, after the statements `before`."""
    code = f"{before}\nimport runpy; runpy.run_module('tilery', run_name='__main__')"
    return subprocess.run([sys.executable, "-c", code, *words], capture_output=True, timeout=120, **options)


@pytest.mark.parametrize(
    ("suffixes", "marks", "home"),
    [
        ((".py",), r"sys\.platform|os\.name|platform\.system|fcntl|msvcrt", "system/platforms.py"),
        ((".cpp", ".hpp"), r"__builtin|__attribute|__atomic|__int128|# *if", "system/native/platform.hpp"),
    ],
)
def test_one_file_knows_the_systems(suffixes, marks, home):
    packages = ["src", "counting", "sampler", "render"]
    sources = [path for name in packages for path in (ROOT / name).rglob("*") if path.suffix in suffixes]
    assert [path for path in sources if re.search(marks, path.read_text("utf-8"))] == [
        ROOT / "src/tilery" / home
    ]


def test_text_in_a_pipe_is_utf8_with_line_feeds(tmp_path):
    (tmp_path / "mes pièces 盤").mkdir()
    (tmp_path / "mes pièces 盤" / "a b.txt").write_bytes("┌───┐\r\n│   │\r\n└───┘\r\n".encode())
    done = command("rank", "mes pièces 盤/a b.txt", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, b"0\n")
    assert "盤/é.txt".encode() in command("rank", "盤/é.txt", cwd=tmp_path).stderr


def test_bytes_in_a_pipe_are_unchanged():
    """Among these labels are 10 and 26, which Windows would read as a line's end and as the file's."""
    done = command("unrank", "6x6", "--size", "1", "0", "--format", "npy")
    assert np.load(io.BytesIO(done.stdout)).ravel().tolist() == list(range(36))
    assert command("rank", "-", "--size", "1", input=done.stdout).stdout == b"0\n"


def test_a_drawing_is_not_taken_for_a_folder(cli):
    assert cli("count", "2x2", "--size", 2, "--given", "../..").out == "2\n"
    assert cli("count", "2x2", "--size", 2, "--given", "AA/..").out == "1\n"


def test_a_title_is_not_taken_for_a_wildcard(tmp_path):
    (tmp_path / "Whys").touch()
    done = command("jigsaw", "4", "--seed", "1", "--title", "Why?", "--format", "jsonl", cwd=tmp_path)
    assert b'"Why?"' in done.stdout


# The key is pressed from another thread, as Windows does it, once `busy` holds.
PRESS_CTRL_C = """
import ctypes, os, signal, sys, threading, time
def press():
    while not ({busy}):
        time.sleep(0.01)
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # a parent may have turned Ctrl-C off
        os.kill(0, signal.CTRL_C_EVENT)
    else:
        os.kill(os.getpid(), signal.SIGINT)
threading.Thread(target=press, daemon=True).start()
"""


@pytest.mark.parametrize(
    ("line", "busy"),
    [
        ("sample 4x4 -n 1000000000 --seed 1 -o a.jsonl", "os.listdir()"),
        ("sample 30x30 --size 5 --approximate --sweeps 1000000000 --seed 1", "time.process_time() > 1"),
    ],
    ids=["writing", "in a kernel"],
)
def test_ctrl_c_ends_the_command_quietly(line, busy, tmp_path):
    done = command(
        *line.split(), "--quiet", before=PRESS_CTRL_C.format(busy=busy), cwd=tmp_path, **OWN_CONSOLE
    )
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (130, b"", [])


def test_ctrl_c_ends_a_wait_for_other_threads():
    code = (
        "from concurrent.futures import Future; from tilery.system.platforms import as_finished\n"
        + PRESS_CTRL_C.format(busy="not time.sleep(0.2)")
        + "try: next(as_finished([Future()]))\nexcept KeyboardInterrupt: sys.exit(7)"
    )
    assert subprocess.run([sys.executable, "-c", code], timeout=120, **OWN_CONSOLE).returncode == 7


def test_clearing_the_cache_does_no_harm_to_a_table_in_use(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("TILERY_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "SMALLEST", 0)
    cli("sample", "3x3", "--size", 3)
    first = (family := tilery.tilings(4, 4, size=4))[0]
    result = cli("cache", "clear")
    assert (result.status, "in use" in result.err, len(tilery.cache_entries())) == (0, WINDOWS, WINDOWS)
    assert family[0] == first
    del family, first
    tilery.clear_cache()
    assert not list(tmp_path.iterdir())


def test_a_damaged_table_in_use_is_built_again(tmp_path, monkeypatch):
    monkeypatch.setenv("TILERY_CACHE", str(tmp_path))
    expected = tilery.tilings(8, 8, size=8).sample(seed=1)
    (path,) = tmp_path.glob("*.table")
    with path.open("r+b", buffering=0) as held:
        held.write(b"?")
        assert tilery.tilings(8, 8, size=8).sample(seed=1) == expected


def test_a_file_that_is_open_elsewhere_is_replaced_or_refused(cli, tmp_path):
    (path := tmp_path / "a.txt").write_bytes(b"old")
    with path.open("rb"):
        result = cli("unrank", "1x1", 0, "--format", "line", "-o", path)
    outcome = (result.status, "open in another program" in result.err, path.read_bytes())
    assert outcome == ((1, True, b"old") if WINDOWS else (0, False, b"A/\n"))
    assert list(tmp_path.iterdir()) == [path]


READ_THE_SCREEN = """
import ctypes, msvcrt, os, subprocess, sys
with open(os.open("CONOUT$", os.O_RDWR), "wb") as screen:
    subprocess.run([sys.executable, "-m", "tilery", "unrank", "1x1", "0"], stdout=screen, check=True)
    handle, text = ctypes.c_void_p(msvcrt.get_osfhandle(screen.fileno())), ctypes.create_unicode_buffer(6)
    read = ctypes.windll.kernel32.ReadConsoleOutputCharacterW
    for row in range(3):
        read(handle, text, 5, row << 16, ctypes.byref(ctypes.c_ulong()))
        sys.stdout.buffer.write(text.value.encode() + b"/")
"""


@pytest.mark.skipif(not WINDOWS, reason="reads a Windows console")
def test_a_console_shows_box_characters():
    shown = subprocess.run([sys.executable, "-c", READ_THE_SCREEN], capture_output=True, **OWN_CONSOLE)
    assert shown.stdout.decode() == "┌───┐/│   │/└───┘/", shown.stderr
