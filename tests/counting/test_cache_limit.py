"""The cache's limit: what is dropped, what never is, and what the user is told."""

import gc
import os
import subprocess
import sys
import time

import numpy as np
import pytest

import tilery
from tilery.counting.storage import cache, cache_limit
from tilery.system.resources import Reporter, Resources

DAY = 86400


class Told(Reporter, list):
    notice = list.append


@pytest.fixture(autouse=True)
def small_cache(monkeypatch, tmp_path):
    """A cache whose default limit holds three of the tables that `use` makes."""
    monkeypatch.setenv("TILERY_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "SMALLEST", 0)
    monkeypatch.setattr(cache_limit, "DEFAULT_LIMIT", 35_000)


def use(name, size=10_000, told=None):
    """Open the table `name`, a day after all else in the cache."""
    for path in cache.folder().iterdir():
        os.utime(path, (path.stat().st_mtime - DAY,) * 2)
    resources = Resources(1, reporter=Told() if told is None else told)
    return cache.fetch(name, name, lambda: {"data": np.ones(size, np.uint8)}, resources)


def kept():
    return "".join(sorted(entry.description for entry in tilery.cache_entries()))


def test_the_table_used_longest_ago_is_dropped_and_named():
    for name in "abca":
        use(name)
    use("d", told=(told := Told()))
    assert kept() == "acd"
    assert len(told) == 1 and "within 34.2 kB: b (" in told[0]


@pytest.mark.parametrize("just_built", [True, False])
def test_a_table_that_this_process_has_open_stays(just_built):
    if not just_built:
        use("a")
    held = use("a")
    for name in "bcde":
        use(name)
    assert kept() == "ade"
    del held
    use("f")
    assert kept() == "def"


def test_a_table_that_another_process_has_open_stays():
    tilery.tilings(4, 4, size=4).sample()
    gc.collect()
    program = (
        "import tilery; family = tilery.tilings(4, 4, size=4); print(family[0].rank, flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdin=-1, stdout=-1) as other:
        assert other.stdout.readline().strip() == b"0"
        tilery.cache_limit(1)
        assert "4x4" in kept()
        other.communicate(b"\n")
    tilery.cache_limit(1)
    assert kept() == ""


def test_one_table_past_the_default_stays_beside_the_others():
    use("a")
    use("X", 50_000, told := Told())
    assert kept() == "Xa" and "past the cache's limit" in told[0]
    for name in "bcd":
        use(name)
    assert kept() == "Xbcd"
    use("Y", 50_000)
    assert kept() == "Ybcd"


def test_a_table_past_a_chosen_limit_stays_until_the_next_is_stored():
    assert tilery.cache_limit("25K") == 25 * 1024
    use("a")
    use("X", 50_000)
    use("a")
    assert kept() == "Xa"
    use("b")
    assert kept() == "ab"


@pytest.mark.parametrize(
    ("days", "running", "stays"), [(28, False, True), (31, False, False), (31, True, True)]
)
def test_a_checkpoint_is_dropped_only_for_its_age(days, running, stays):
    (folder := cache.path_of("work", "checkpoint")).mkdir()
    (folder / "0.parcels").write_bytes(bytes(90_000))
    os.utime(folder, (time.time() - days * DAY,) * 2)
    with cache.locked(folder if running else cache.path_of("other", "lock"), Resources()):
        use("a", told=(told := Told()))
    assert folder.exists() == stays == (not told) and kept().startswith("a")


def test_the_command_shows_and_sets_the_limit(cli):
    for name in "abc":
        use(name)
    assert "the limit is 34.2 kB" in cli("cache").err
    result = cli("cache", "limit", "25k")
    assert (result.out, kept()) == ("25 kB\n", "bc") and ": a (" in result.err
    assert cli("cache", "clear").status == 0 and cli("cache", "limit").out == "25 kB\n"
    for wrong in ("lots", "0"):
        result = cli("cache", "limit", wrong)
        assert result.status and "such as 20G" in result.err
    assert cli("cache", "limit", "default").out == "34.2 kB\n"
