"""Counts on a Dask cluster of separate processes, on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import tilery
from tilery.counting.blocks import cluster
from tilery.system.resources import Reporter

dask = pytest.importorskip("dask")
distributed = pytest.importorskip("distributed")

EIGHT, NINE = 187497290034, 706152947468301  # Harris 2010, table 2
COUNT = ("count", "8x8", "--size", 8)


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with (
        # Dask's profiler would sample every process a hundred times a second, for a dashboard that is off.
        dask.config.set({"distributed.worker.profile.enabled": False}),
        distributed.LocalCluster(n_workers=3, threads_per_worker=1, processes=True, **options) as workers,
        distributed.Client(workers, set_as_default=False) as client,
    ):
        yield client


def tasks_done(client):
    return client.run(lambda dask_worker: dask_worker.state.executed_count)


def dask_loops():
    return {thread for thread in threading.enumerate() if thread.name == "IO loop"}


def test_a_cluster_gives_the_count(cli, client):
    before = dask_loops()
    result = cli(*COUNT, "--scheduler", client.scheduler.address)
    assert dask_loops() == before != set()
    assert (result.status, result.out) == (0, f"{EIGHT}\n")
    assert sum(tasks_done(client).values()) > 10  # so short a count may all stay on one worker


def test_a_cluster_shows_progress_and_counts_by_walls(client, monkeypatch):
    family, shares = tilery.tilings(7, 7, size=7, wall="r2c3-r2c4"), []
    expected = family.count_by("walls")
    monkeypatch.setattr(Reporter, "progress", lambda _, label, done, total: shares.append(done / total))
    assert family.where(scheduler=client.scheduler.address).count_by("walls") == expected
    assert shares == sorted(shares) and shares[0] < shares[-1] == 1


def test_an_error_from_progress_is_not_taken_for_a_lost_cluster(client):
    def stop(*news):
        raise TimeoutError("enough")

    before = dask_loops()
    with pytest.raises(TimeoutError, match="enough"):
        assert tilery.tilings(6, 6, size=6, scheduler=client.scheduler.address, progress=stop).count
    assert dask_loops() == before


@pytest.mark.slow
def test_a_cluster_takes_the_thousands_of_parcels_of_nine_by_nine(client):
    before = tasks_done(client)
    assert tilery.tilings(9, 9, size=9, scheduler=client.scheduler.address).count == NINE
    assert sum(done > before.get(name, 0) for name, done in tasks_done(client).items()) >= 2


@pytest.mark.thorough
def test_a_cluster_outlives_a_killed_worker(client):
    before, pids = tasks_done(client), client.run(os.getpid)
    family = tilery.tilings(8, 8, size=8, scheduler=client.scheduler.address)
    with ThreadPoolExecutor(1) as pool:
        counting = pool.submit(lambda: family.count)
        while not (busy := [name for name, done in tasks_done(client).items() if done > before[name] + 10]):
            assert not counting.done()
        os.kill(pids[busy[0]], signal.SIGKILL)
        assert not counting.done()
        assert counting.result() == EIGHT


def test_other_rules_are_counted_here_and_say_so(cli, client):
    result = cli("count", "3x3", "--scheduler", client.scheduler.address)
    assert result.out == "1434\n"
    assert "counting here" in result.err


@pytest.mark.parametrize(
    ("address", "listening", "cause"),
    [
        ("tcp://127.0.0.1:{port}", False, "it does not answer"),
        ("tcp://127.0.0.1:{port}", True, "it does not answer"),
        ("carrier-pigeon://127.0.0.1", False, "write it as"),
        ("tcp://127.0.0.1:x", False, "write it as"),
    ],
)
def test_an_unreachable_scheduler_is_a_plain_error(address, listening, cause, cli, monkeypatch):
    if "{port}" in address:
        monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    before = dask_loops()
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listening:
            silent.listen()
        result = cli(*COUNT, "--scheduler", address.format(port=silent.getsockname()[1]))
    assert (result.status, result.out) == (1, "")
    assert "cannot reach a Dask scheduler" in result.err
    assert cause in result.err
    assert len(result.err.splitlines()) == 1
    assert dask_loops() <= before  # a client left open can block the next connection


@pytest.fixture
def lone_scheduler(tmp_path):
    """A scheduler's process and its address. It has no workers, so no count can finish."""
    contact = tmp_path / "scheduler.json"
    serve = [sys.executable, "-m", "distributed.cli.dask_scheduler", "--scheduler-file", contact]
    serve += ["--host", "127.0.0.1", "--port", "0", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen(serve, stderr=subprocess.DEVNULL) as scheduler:
        try:
            while not (contact.exists() and contact.read_text().rstrip().endswith("\n}")):
                assert scheduler.poll() is None
                time.sleep(0.05)
            yield scheduler, json.loads(contact.read_text())["address"]
        finally:
            scheduler.kill()


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal that freezes a process")
@pytest.mark.parametrize(
    ("fate", "message"),
    [
        ("SIGKILL", "lost the Dask scheduler at {}"),
        ("SIGSTOP", "the Dask scheduler at {} has not answered for 5 seconds"),
    ],
)
def test_a_scheduler_that_dies_or_freezes_midway_is_a_plain_error(fate, message, lone_scheduler):
    scheduler, address = lone_scheduler
    script = (
        "import sys; from tilery.cli.main import run; from tilery.counting.blocks import cluster;"
        "cluster.ANSWER_SECONDS = 5; sys.exit(run(sys.argv[1:]))"
    )
    command = [sys.executable, "-c", script, *map(str, COUNT), "--scheduler", address]
    counting = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert counting.stderr.readline().startswith("Counting 8x8")
    scheduler.send_signal(getattr(signal, fate))
    assert counting.communicate(timeout=120) == ("", f"tilery: {message.format(address)}\n")
    assert counting.returncode == 1
