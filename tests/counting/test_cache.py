"""Stored tables: whatever happens to the cache, the answer stays right."""

import errno
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tilery
from tilery.counting import engine
from tilery.counting.blocks import table as block_table
from tilery.counting.blocks.engine import BlocksEngine
from tilery.counting.listed import engine as states
from tilery.counting.storage import cache, store

LISTED = "unrank 6x8 --size 6 --format line 0 12345 9876543"
BLOCKS = "unrank 8x8 --size 8 --format line 0 12345 98765432100"
DATA = Path(__file__).parent / "data"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TILERY_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="module")
def expected(cli):
    return {line: cli(*line.split(), "--no-cache", "--threads", 1).out for line in (LISTED, BLOCKS)}


def forbid_building(monkeypatch):
    for module, name in ((states, "_build"), (block_table, "build")):
        monkeypatch.setattr(module, name, lambda *_: pytest.fail("the table was built again"))


def tables(folder):
    return [path for path in folder.iterdir() if path.suffix != ".lock"]


@pytest.mark.parametrize("line", [LISTED, BLOCKS])
def test_a_table_is_built_once(line, cli, expected, folder, monkeypatch):
    assert not folder.exists()
    assert cli(*line.split(), "--threads", 3).out == expected[line]
    forbid_building(monkeypatch)
    warm = cli(*line.split())
    assert (warm.out, warm.err) == (expected[line], "")
    (entry,) = tilery.cache_entries()
    assert line.split()[1] in entry.description in cli("cache", "list").out
    assert entry.size == tables(folder)[0].stat().st_size


def test_a_long_build_is_announced(cli, monkeypatch):
    monkeypatch.setattr("tilery.counting.blocks.build.NOTICE_SECONDS", 0)
    notice = re.search(
        r"takes about \d+ seconds? and about ([\d.]+) MB of disk.*once", cli(*BLOCKS.split()).err
    )
    (entry,) = tilery.cache_entries()
    assert 0.5 < float(notice[1]) * 2**20 / entry.size < 2


def test_clearing_spares_what_is_not_ours(cli, folder):
    cli(*LISTED.split())
    (folder / "notes.table").write_text("mine")
    assert (tilery.clear_cache(), tilery.cache_entries()) == (1, [])
    assert [path.name for path in folder.iterdir()] == ["notes.table"]


def test_a_small_table_is_not_stored(folder):
    tilery.tilings(4, 4, size=4).sample()
    assert not folder.exists()


def flip(place):
    def change(data):
        at = place if isinstance(place, int) else int(place * len(data))
        data[at] ^= 1 << random.Random(at).randrange(8)
        return data

    return change


DAMAGE = [flip(place) for place in (0, 8, 13, 20, 70, 0.1, 0.5, 0.9, -1)]
DAMAGE += [lambda data, keep=keep: data[:keep] for keep in (0, 10, 100, 100_000, -1)]


@pytest.mark.parametrize(("line", "damage"), [(LISTED, d) for d in DAMAGE] + [(BLOCKS, DAMAGE[-1])])
def test_a_damaged_table_is_noticed_and_rebuilt(line, damage, cli, expected, folder, monkeypatch):
    cli(*line.split())
    (path,) = tables(folder)
    path.write_bytes(damage(bytearray(path.read_bytes())))
    assert len(tilery.cache_entries()) == 1
    again = cli(*line.split())
    assert (again.status, again.out) == (0, expected[line])
    assert "damaged" in again.err
    forbid_building(monkeypatch)
    assert cli(*line.split()).out == expected[line]


@pytest.mark.kernels
def test_a_page_is_checked_when_it_is_read_and_not_before(cli, folder, monkeypatch):
    monkeypatch.setattr(engine, "ENGINES", (BlocksEngine(),))
    options = {"size": 7, "threads": 2}
    expected = tilery.tilings(7, 7, **options).sample_array(2000, seed=1)
    (path,) = tables(folder)
    with path.open("rb") as file:
        header = store.read_header(file)
        starts = store.just_written(file, copy=True)["places"].view("uint64")
    sound = path.read_bytes()
    # The first pack is that of the board's start, which opening reads. The last row's are on other pages.
    last_row = store.START + 8 * int(starts[starts > 0].min())
    path.write_bytes(flip(last_row)(bytearray(sound)))
    assert header.places["packs"][2] is None

    with monkeypatch.context() as patch:
        forbid_building(patch)
        family = tilery.tilings(7, 7, **options)
        assert family._table.count == 158_753_814
    assert (family.sample_array(2000, seed=1) == expected).all()
    assert path.read_bytes() != flip(last_row)(bytearray(sound))  # it was built again


def test_a_table_under_another_name_is_not_believed(cli, expected, folder):
    cli(*LISTED.split())
    (path,) = tables(folder)
    cli("sample", "8x6", "--size", 6)
    next(other for other in tables(folder) if other != path).replace(path)
    again = cli(*LISTED.split())
    assert again.out == expected[LISTED]
    assert "another family" in again.err


@pytest.mark.parametrize("line", [LISTED, BLOCKS])
def test_an_unwritable_cache_still_gives_the_answer(line, cli, expected, folder):
    folder.write_text("a file is in the way")
    result = cli(*line.split())
    assert (result.status, result.out) == (0, expected[line])
    assert "not kept" in result.err


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), KeyboardInterrupt()])
def test_a_write_that_is_cut_short_leaves_nothing(error, cli, expected, folder, monkeypatch):
    def fail(*_):
        assert [path.suffix for path in tables(folder)] == [".partial"]
        raise error

    monkeypatch.setattr(Path, "replace", fail)
    result = cli(*LISTED.split())
    if isinstance(error, OSError):
        assert result.out == expected[LISTED]
        assert "No space" in result.err
    assert (result.status == 0) == isinstance(error, OSError)
    assert tables(folder) == []


@pytest.mark.thorough
@pytest.mark.parametrize("line", [LISTED, BLOCKS])
def test_racing_processes_leave_one_good_table(line, cli, expected, folder, monkeypatch):
    argv = [sys.executable, "-m", "tilery", *line.split()]
    racers = [subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    assert [racer.communicate()[0] for racer in racers] == [expected[line]] * 3
    assert len(tables(folder)) == 1
    forbid_building(monkeypatch)
    assert cli(*line.split()).out == expected[line]


@pytest.mark.parametrize(
    ("kind", "board", "size", "count"), [("states", "4x4", 4, 117), ("blocks", "5x5", 5, 4006)]
)
def test_tables_of_format_1_open(kind, board, size, count, folder, monkeypatch):
    expected = tilery.tilings(board, size=size, cache=False).enumerate_array()
    stored = DATA / f"format-1-{kind}.table"
    with stored.open("rb") as file:
        key = store.read_header(file).about["key"]
    folder.mkdir()
    cache.path_of(key, "table").write_bytes(stored.read_bytes())
    monkeypatch.setattr(engine, "ENGINES", (BlocksEngine() if kind == "blocks" else states.ListedEngine(),))
    forbid_building(monkeypatch)
    found = tilery.tilings(board, size=size).enumerate_array()
    assert len(found) == count
    assert (found == expected).all()


def test_running_out_of_memory_is_a_plain_error(cli):
    result = cli("count", "9x9", "--size", "1..6", "--memory", "20M")
    assert result.status == 1
    assert "20 MB" in result.err


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("memory", "warned"), [("200M", True), pytest.param("1G", False, marks=pytest.mark.slow)]
)
def test_work_that_may_not_fit_says_so_first(memory, warned, cli):
    result = cli("count", "10x10", "--memory", memory)
    assert ("may not fit" in result.err, result.status) == (warned, int(warned))


@pytest.mark.thorough
def test_a_periodic_scan_far_past_the_limit_is_refused_by_its_estimate(cli):
    result = cli("sample", "7x7", "--size", "1..7", "--memory", "400M")  # estimated at five times that
    assert result.status == 1
    assert "needs about" in result.err
    assert "Trying anyway" not in result.err


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
@pytest.mark.parametrize("line", ["count 9x9 --size 1..5", "sample 9x9 --size 9"])
def test_a_limit_set_from_outside_is_a_plain_error(line):
    script = (
        "import resource, sys, psutil; from tilery.cli.main import run; import tilery.families.family;"
        "most = psutil.Process().memory_info().vms + 2**28;"
        "resource.setrlimit(resource.RLIMIT_AS, (most, most)); sys.exit(run(sys.argv[1:]))"
    )
    result = subprocess.run([sys.executable, "-c", script, *line.split()], capture_output=True, text=True)
    assert result.returncode == 1
    assert "memory" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_stored_table_serves_where_another_engine_would_now_build_one(monkeypatch, folder):
    board = "/".join(["...####", ".######", *["#######"] * 4, "...####"])
    with monkeypatch.context() as patch:
        patch.setattr(engine, "ENGINES", (states.ListedEngine(),))
        patch.setattr(cache, "SMALLEST", 0)
        stored = tilery.tilings(board, size=7).sample(seed=1)
    assert len(tables(folder)) == 1
    monkeypatch.setattr(states, "_build", lambda *_: pytest.fail("the states were listed again"))
    assert tilery.tilings(board, size=7, cache=False).sample(seed=1) == stored
    forbid_building(monkeypatch)
    assert tilery.tilings(board, size=7).sample(seed=1) == stored
