"""Promise 2: the files, pickles, tables and checkpoints that the release stored open whole."""

import pickle
import shlex
import tarfile
import zipfile

import numpy as np
import pytest
import tilery

from .observe import RELEASED, answers, check, evaluate, recorded

TILING_FILES, PUZZLE_FILES = recorded("tiling-files"), recorded("puzzle-files")
PICKLES, TABLES, CHECKPOINTS = recorded("pickles"), recorded("tables"), recorded("checkpoints")


@pytest.fixture
def restore(tmp_path, monkeypatch):
    """Fill an empty cache from one of the recorded archives."""
    monkeypatch.setenv("TILERY_CACHE", str(tmp_path))

    def unpack(name):
        with tarfile.open(RELEASED / "caches" / f"{name}.tar.xz") as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                (tmp_path / member.name).parent.mkdir(exist_ok=True)
                (tmp_path / member.name).write_bytes(archive.extractfile(member).read())

    return unpack


@pytest.mark.parametrize("name", TILING_FILES)
def test_a_file_of_tilings_opens(name):
    check(tilery.read_tilings(RELEASED / "files" / name), TILING_FILES[name])


@pytest.mark.parametrize("name", PUZZLE_FILES)
def test_a_file_of_puzzles_opens(name):
    # A later release may find more in a file, so what this one did not find is left open.
    known = [{key: item for key, item in p.items() if item not in (None, [])} for p in PUZZLE_FILES[name]]
    check(tilery.read_puzzles(RELEASED / "files" / name), known)


@pytest.mark.parametrize("protocol", [2, 5])
@pytest.mark.parametrize("name", PICKLES)
def test_a_pickle_opens_and_can_be_stored_again(name, protocol):
    with zipfile.ZipFile(RELEASED / "pickles.zip") as archive:
        stored = archive.read(f"{name}.{protocol}.pickle")
    if b"numpy._core.numeric" in stored and np.__version__.startswith("1."):
        pytest.skip("this was stored beside NumPy 2, in a form that NumPy 1 cannot load for any release")
    loaded = pickle.loads(stored)
    expected = PICKLES[name]
    for value in (loaded, pickle.loads(pickle.dumps(loaded))):
        if "value" in expected:
            check(value, expected["value"])
        if "program" in expected:
            assert value == evaluate(expected["program"])
        if isinstance(value, tilery.Family):
            assert hash(value) == hash(evaluate(expected["program"]))
        for item in value if isinstance(value, list) else [value]:
            assert repr(item)
            if isinstance(item, tilery.Puzzle):
                assert tilery.parse_puzzles(item.convert("jsonl")) == [item.solve().puzzle]


@pytest.mark.parametrize("name", [name for name in TABLES if not name.startswith("wrong")])
def test_a_stored_table_is_used(name, restore):
    """No table can be built in so little memory, so the answers come from the stored one."""
    board, rule, expected = TABLES[name].values()
    with pytest.raises(tilery.LimitError):
        tilery.tilings(board, **rule, memory="1k", cache=False).unrank(0)
    restore(f"table-{name}")
    (entry,) = tilery.cache_entries()
    assert "tilings of" in entry.description
    assert answers(tilery.tilings(board, **rule, memory="1k")) == expected


def test_a_wrong_table_is_never_used_again(restore):
    """The release stored a table that reaches only 43,333 of this family's 125,253 tilings."""
    board, rule, expected = TABLES["wrong-mirror"].values()
    restore("table-wrong-mirror")
    assert answers(tilery.tilings(board, **rule)) == expected


@pytest.mark.parametrize("name", CHECKPOINTS)
def test_an_interrupted_count_is_resumed(name, restore, cli):
    restore(f"checkpoint-{name}")
    (entry,) = tilery.cache_entries()
    assert "checkpoint" in entry.description
    result = cli(*shlex.split(CHECKPOINTS[name]["line"]))
    assert (result.status, result.out) == (0, CHECKPOINTS[name]["out"])
    assert "Resuming from a checkpoint" in result.err
    assert "damaged" not in result.err
    assert tilery.cache_entries() == []


@pytest.mark.parametrize("name", CHECKPOINTS)
def test_a_resumed_count_reads_the_stored_work(name, restore, cli, tmp_path):
    """A count that only said it was resuming would not notice that the work is gone."""
    restore(f"checkpoint-{name}")
    for path in tmp_path.glob("*/*.parcels"):
        path.write_bytes(path.read_bytes()[:10])
    result = cli(*shlex.split(CHECKPOINTS[name]["line"]))
    assert result.out == CHECKPOINTS[name]["out"]
    assert "damaged" in result.err
