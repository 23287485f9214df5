"""The studio's processes and their files: dropping work, ending, and keeping out of the user's cache."""

import io
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection

import psutil
import pytest

import tilery
from tilery.counting.storage import cache
from tilery.studio import channel, family_jobs, scratch, worker

posix = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
# Each would take many minutes. The first reports its progress often, and the second has to be killed.
ENDLESS = {
    "heat": {"drawing": {"cells": [[-1] * 24] * 24, "rule": {"size": "144"}}, "seed": "1"},
    "make": {
        "drawing": {"cells": [[-1] * 40] * 40},
        "kind": "fillomino",
        "difficulty": "expert",
        "seed": "1",
    },
}


@contextmanager
def command(folder):
    """A running `tilery studio` whose temporary files go into `folder`, and the first line that it prints."""
    arguments = [sys.executable, "-m", "tilery", "studio", "--port", "0", "--no-browser"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with psutil.Popen(arguments, env={**os.environ, "TMPDIR": str(folder)}, **streams) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            if process.poll() is None:
                process.kill()


def alive(processes):
    def runs(process):
        try:
            # The main thread of a killed process can end before the others do.
            return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
        except psutil.NoSuchProcess:
            return False

    return list(filter(runs, processes))


def wait_until(test):
    """The limit is generous, yet far shorter than the work in ENDLESS."""
    for _ in range(300):
        if test():
            return
        time.sleep(0.1)
    raise AssertionError("it never came to that")


def seconds_used(server):
    try:
        return sum(child.cpu_times().user for child in server.children(recursive=True))
    except psutil.NoSuchProcess:
        return -time.monotonic()  # unlike any other reading


def is_idle(server):
    before = seconds_used(server)
    time.sleep(0.3)
    return seconds_used(server) == before


@posix
@pytest.mark.parametrize("number", ["SIGINT", pytest.param("SIGKILL", marks=pytest.mark.thorough)])
def test_ending_during_work_leaves_nothing_behind(client_of, tmp_path, number):
    with (
        command(tmp_path) as (server, address),
        client_of(address).start("heat", **ENDLESS["heat"]) as response,
    ):
        assert "progress" in json.loads(response.readline())
        workers = server.children()
        assert len(workers) == 2 and list(tmp_path.iterdir())
        server.send_signal(getattr(signal, number))
        status = server.wait(30)
        if number == "SIGINT":
            assert status == 130 and not alive(workers)
        wait_until(lambda: not alive(workers))
        assert server.stderr.read() == "The studio is at this address. Ctrl-C ends it.\n"
        assert not list(tmp_path.iterdir())


@pytest.mark.thorough
@pytest.mark.parametrize("job", ENDLESS)
def test_closing_a_request_ends_its_work_and_no_other(client_of, drawing, tmp_path, job):
    with command(tmp_path) as (server, address):
        client = client_of(address)
        client.ask("count", drawing=drawing(2))
        wait_until(lambda: is_idle(server))
        dropped = HTTPConnection(client.host)
        dropped.request("POST", f"/api/{job}", json.dumps(ENDLESS[job]))
        wait_until(lambda: not is_idle(server))
        with client.start("count", drawing=drawing(8, size="8")) as other_tab:
            dropped.close()
            assert json.loads(list(other_tab)[-1])["result"]["count"] == "187497290034"
        wait_until(lambda: is_idle(server))
        assert client.ask("count", drawing=drawing(4, size="4"))["count"] == "117"


@pytest.mark.skipif(sys.platform == "win32", reason="the server is itself a child, of a launcher")
@pytest.mark.thorough
def test_the_server_outlives_its_workers(client_of, drawing, tmp_path):
    with command(tmp_path) as (server, address):
        client = client_of(address)
        with client.start("heat", **ENDLESS["heat"]) as response:
            for child in (children := server.children(recursive=True)):
                child.kill()
            assert "ended without an answer" in json.loads(list(response)[-1])["error"]
        wait_until(lambda: not alive(children))
        assert client.ask("count", drawing=drawing(4, size="4"))["count"] == "117"


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """The user's cache and the studio's folder, for jobs in this process. Every table is stored."""
    users, own = tmp_path / "users", tmp_path / "own"
    own.mkdir()
    monkeypatch.setenv("TILERY_CACHE", str(users))
    monkeypatch.setattr(cache, "SMALLEST", 0)
    monkeypatch.setattr(channel, "output", io.BytesIO())
    monkeypatch.setattr(channel, "_report_at", 0)
    monkeypatch.setattr(channel, "REPORT_SECONDS", 0)
    tilery.tilings(4, 4, size=4).sample()
    scratch.enter(own)
    yield users, own
    family_jobs.family_of.cache_clear()


def survey(drawing):
    worker.run_job("count", json.dumps({"drawing": drawing}).encode())
    return worker.run_job("samples", json.dumps({"drawing": drawing, "seed": "1"}).encode())


@pytest.mark.skipif(sys.platform == "win32", reason="most accounts cannot make links")
def test_tables_of_the_user_are_used_and_new_ones_are_kept_apart(folders, drawing, monkeypatch):
    users, own = folders
    before = {path: path.read_bytes() for path in users.iterdir()}

    def built():
        return [path for path in own.glob("*.table") if not path.is_symlink()]

    assert "result" in survey(drawing(4, size="4")) and not built()
    assert "result" in survey(drawing(3, size="3")) and len(first := built()) == 1
    (stale := own / f"{'0' * 24}.checkpoint").mkdir()
    monkeypatch.setattr(scratch, "KEPT_BYTES", 1)
    assert "result" in survey(drawing(4, size="2")) and len(built()) == 1
    assert built() != first and not stale.exists()
    assert {path: path.read_bytes() for path in users.iterdir()} == before


def test_a_job_ends_when_the_folder_outgrows_its_limit(folders, drawing, monkeypatch):
    monkeypatch.setattr(scratch, "MOST_BYTES", 2**20)
    assert "result" in survey(drawing(3, size="3"))
    (folders[1] / "work").write_bytes(bytes(2**20))
    last = survey(drawing(4, size="2"))
    assert last["kind"] == "limit" and "keeps within 1 MB of disk" in last["error"]
