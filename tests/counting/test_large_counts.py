"""Counts and tables that outgrow memory: spilling, checkpoints and estimates."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

import tilery
from tilery.counting.blocks import needs as block_needs
from tilery.counting.blocks.job import Job
from tilery.counting.blocks.schedule import Schedule
from tilery.counting.storage import store

EIGHT, NINE = 187497290034, 706152947468301  # Harris 2010, table 2
COUNT = ("count", "8x8", "--size", 8)
UNRANK = ("unrank", "8x8", "--size", 8, 0, 12345, 98765432100, EIGHT - 1)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TILERY_CACHE", str(tmp_path))
    return tmp_path


@pytest.fixture
def on_disk(monkeypatch):
    monkeypatch.setattr(block_needs, "CHECKPOINT_SECONDS", 0)


@pytest.fixture
def writes(on_disk, monkeypatch):
    """Counts the files written, and fails with `error` from the one numbered `fail_at` on."""
    watch = SimpleNamespace(done=0, fail_at=None, error=OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)))
    write = store.write

    def counted(*given):
        if watch.fail_at is not None and watch.done >= watch.fail_at:
            raise watch.error
        write(*given)
        watch.done += 1

    monkeypatch.setattr(store, "write", counted)
    return watch


def kept(folder):
    return sorted(folder.glob("*.checkpoint/*"))


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("7x7 --size 7", 158753814),
        ("8x8 --size 8 --no-cache", EIGHT),
        ("8x8 --size 8 --symmetry half-turn", None),
        pytest.param("8x25 --size 5", None, marks=pytest.mark.thorough),  # in several passes
    ],
)
def test_a_count_on_disk_is_right_and_leaves_nothing(line, count, cli, folder, request):
    count = count or int(cli("count", *line.split()).out)
    writes = request.getfixturevalue("writes")
    assert cli("count", *line.split()).out == f"{count}\n"
    assert writes.done > 10
    assert tilery.cache_entries() == []


@pytest.mark.parametrize("share", [0.05, 0.3, 0.6, 0.85, 0.99])
def test_a_full_disk_keeps_the_checkpoint_and_the_count_resumes(share, cli, folder, writes):
    cli(*COUNT)
    total, writes.done = writes.done, 0
    writes.fail_at = int(share * total)
    full = cli(*COUNT)
    assert (full.status, full.out) == (1, "")
    assert "No space left" in full.err and "checkpoint is kept" in full.err
    assert "checkpoint of the count of tilings of 8x8" in cli("cache", "list").out
    writes.fail_at = None
    resumed = cli(*COUNT)
    assert (resumed.out, writes.done) == (f"{EIGHT}\n", total)  # no task was done twice
    assert "Resuming" in resumed.err
    assert kept(folder) == []


def cut_short(cli, writes):
    writes.fail_at = 40
    assert cli(*COUNT).status == 1
    writes.fail_at = None


@pytest.mark.parametrize("damage", ["flip", "truncate", "delete"])
def test_a_damaged_checkpoint_is_never_believed(damage, cli, folder, writes):
    cut_short(cli, writes)
    parcels = [path for path in kept(folder) if path.suffix == ".parcels"]
    oldest = min(int(path.name.split("-")[1]) for path in parcels)
    for path in parcels:
        data = path.read_bytes()
        if not path.name.startswith(f"phase-{oldest}-"):
            continue
        if damage == "delete":
            path.unlink()
        else:
            path.write_bytes(
                data[:-9] if damage == "truncate" else data[:-9] + bytes([data[-9] ^ 1]) + data[-8:]
            )
    result = cli(*COUNT)
    assert result.out == f"{EIGHT}\n"
    assert "damaged" in result.err


@pytest.fixture(scope="module")
def unranked(cli):
    return cli(*UNRANK, "--no-cache").out


@pytest.mark.kernels
@pytest.mark.parametrize("pages", ["kept", "cut short", "deleted"])
def test_a_table_is_resumed_unless_its_pages_are_lost(pages, cli, folder, writes, unranked):
    writes.fail_at = 70
    assert "checkpoint is kept" in cli(*UNRANK).err
    assert "checkpoint of the table of tilings of 8x8" in cli("cache", "list").out
    (draft,) = folder.glob("*.checkpoint/table.partial")
    if pages == "cut short":
        os.truncate(draft, draft.stat().st_size // 2)
    elif pages == "deleted":
        draft.unlink()
    writes.fail_at, first_run, writes.done = None, writes.done, 0
    resumed = cli(*UNRANK)
    assert (resumed.out, "Resuming" in resumed.err, kept(folder)) == (unranked, True, [])
    assert ("damaged" in resumed.err) == (pages != "kept")
    if pages == "kept":
        again, writes.done = first_run + writes.done, 0
        assert cli(*UNRANK, "--no-cache").out == unranked  # this table is a temporary file
        assert writes.done == again  # no task was done twice


@pytest.mark.kernels
def test_wall_counts_go_through_the_disk_too(request):
    family = tilery.tilings(7, 9, size=9, symmetry="half-turn")
    expected = [side.tolist() for side in family.wall_counts()]
    writes = request.getfixturevalue("writes")
    assert [side.tolist() for side in family.where().wall_counts()] == expected
    assert writes.done > 10


def test_a_table_with_no_room_on_disk_stays_in_memory(cli, folder, monkeypatch, unranked):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    result = cli(*UNRANK)
    assert (result.out, tilery.cache_entries()) == (unranked, [])
    assert "not kept" in result.err


@pytest.mark.parametrize("command", ["count 14x14 --size 14", "sample 14x14 --size 14 --symmetry half-turn"])
def test_work_that_is_too_large_to_plan_says_how_far_its_rule_goes(command, cli):
    result = cli(*command.split())
    assert result.status == 1
    assert "out of reach" in result.err and "a width of about 10" in result.err


def test_free_disk_is_checked_first(cli, folder, writes, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    result = cli(*COUNT)
    assert (result.status, writes.done) == (1, 0)
    assert "of disk" in result.err


def test_clearing_the_cache_removes_a_checkpoint(cli, folder, writes):
    cut_short(cli, writes)
    assert (tilery.clear_cache(), list(folder.iterdir())) == (1, [])


def measured(line):
    """A command that ends its output with its peak memory in kilobytes."""
    # The peak that wait4 gives would include this process's own, from before the exec.
    script = (
        "import sys; from tilery.cli.main import run; run(sys.argv[1:]);"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    return [sys.executable, "-c", script, *line.split()]


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory as Linux gives it")
RANK = 123_456_789_012_345
# The first release gave this tiling that rank.
RANKED = "AAAAABBBB/AACCABBDB/ACCEEDBDF/GCCCEDBDF/GCEEEDDDF/GCEEEHHDF/GGGHHHHFF/GIIHHIHFF/GGIIIIIIF"


@on_linux
@pytest.mark.parametrize(
    ("line", "megabytes", "expected"),
    [
        pytest.param("count 9x9 --size 9", 400, str(NINE), marks=pytest.mark.thorough),
        pytest.param(f"unrank 9x9 --size 9 --format line {RANK}", 500, RANKED, marks=pytest.mark.slow),
    ],
)
def test_nine_by_nine_survives_kills_in_little_memory(line, megabytes, expected, folder):
    argv = measured(f"{line} --memory {megabytes}M")
    for moment in ("phase-4-*", "phase-6.total", "phase-8-3.*", "phase-10-*"):
        with subprocess.Popen(argv, stderr=subprocess.DEVNULL) as process:
            while not any(folder.glob(f"*.checkpoint/{moment}")):
                assert process.poll() is None
                time.sleep(0.002)
            process.send_signal(signal.SIGKILL)
    result = subprocess.run(argv, capture_output=True, text=True, check=True)
    answer, kilobytes = result.stdout.split()
    assert (answer, kept(folder)) == (expected, [])
    assert "Resuming" in result.stderr
    assert int(kilobytes) < megabytes * 1024


@on_linux
@pytest.mark.slow
def test_a_table_that_fits_is_not_refused():
    result = subprocess.run(measured("sample 8x8 --size 16 --memory 4G"), capture_output=True, text=True)
    *tiling, kilobytes = result.stdout.split()
    assert len(tiling) == 8
    assert int(kilobytes) < 4 * 2**20


@pytest.mark.thorough
def test_estimates_grow_with_the_board_and_do_no_work(folder):
    needs = [tilery.tilings(side, side, size=side).estimate() for side in (7, 8, 9, 12, 30)]
    for field in ("states", "memory", "seconds"):
        values = [getattr(need, field) for need in needs]
        assert values == sorted(set(values))
    assert (needs[2].disk, list(folder.iterdir())) == (0, [])
    assert tilery.tilings(9, 9, size=9, memory="200M").estimate().disk > 0


def test_no_task_takes_a_whole_row_of_states():
    stages = Schedule(Job(((True,) * 9,) * 5, 9, (9,))).stages
    large = [stage for stage in stages if stage.places > 10**8]
    assert large and all(max(stage.task_places) < stage.places / 4 for stage in large)


@pytest.mark.parametrize(("at_first", "seconds"), [(2**24, 10**6), (2**50, -1)], ids=["used up", "stale"])
def test_memory_that_vanishes_midway_is_a_plain_error(at_first, seconds, cli, monkeypatch):
    free = iter([at_first] * 5)
    monkeypatch.setattr("tilery.counting.blocks.local.READING_SECONDS", seconds)
    monkeypatch.setattr("tilery.counting.blocks.local.free_memory", lambda: next(free, 1000))
    monkeypatch.setattr("tilery.counting.blocks.local.SURELY_FREE", 0)
    monkeypatch.setattr("tilery.counting.blocks._blocks.spare_memory", lambda: 0)
    result = cli(*COUNT)
    assert (result.status, result.out) == (1, "")
    assert "ran out of memory" in result.err
