"""Following a family's work, and asking why it is empty."""

import pickle

import pytest

import tilery


def test_progress_hears_of_the_work_and_changes_nothing():
    heard = []
    family = tilery.tilings(5, 5, size=5, progress=lambda *news: heard.append(news))
    assert family.count == 4006 and family == tilery.tilings(5, 5, size=5)
    shares = [done / total for _, done, total in heard]
    assert heard[0][0] == "counting 5x5" and shares == sorted(shares) and shares[0] < shares[-1] == 1

    heard.clear()
    assert family.where(wall="r1c1-r1c2", progress=None).count and pickle.loads(pickle.dumps(family)).count
    assert not heard
    assert family.where(wall="r1c1-r1c2").count and heard


WORK = {
    "listed count": lambda **work: tilery.tilings(5, 5, size=5, **work).count,
    "blocks count": lambda **work: tilery.tilings(7, 7, size=7, **work).count,
    "count on disk": lambda **work: tilery.tilings(7, 7, size=7, threads=256, memory="48M", **work).count,
    "blocks table": lambda **work: tilery.tilings(8, 8, size=8, cache=False, **work)[0],
    "stored table": lambda **work: tilery.tilings(8, 7, size=14, **work).wall_counts(),
    "sample": lambda **work: tilery.tilings(5, 5, size=5, **work).sample(1),
    "iteration": lambda **work: list(tilery.tilings(4, 4, size=4, **work)),
    "rank": lambda **work: tilery.tilings(2, 2, **work).rank("AA/BB"),
    "chart": lambda **work: tilery.tilings(4, 4, size=4, **work).chart("walls"),
    "notebook": lambda **work: tilery.tilings(4, 4, size=4, **work)._repr_html_(),
    "table": lambda **work: tilery.count_table("2..4", size=2, **work),
    "recurrence": lambda **work: tilery.recurrence(3, size=3, minimal=True, **work),
    "states": lambda **work: tilery.recurrence(6, size=6, count_states=True, **work),
    "save": lambda **work: tilery.save(
        (tilery.tilings(4, 4, size=4, **each).sample(1) for each in ({}, work)), "out.txt"
    ),
}
ERRORS = [TimeoutError, OSError, MemoryError, OverflowError, ImportError, ValueError, tilery.LimitError]


@pytest.mark.parametrize("name", WORK)
def test_an_error_from_progress_reaches_the_caller_as_it_is(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TILERY_CACHE", str(tmp_path / "cache"))
    for kind in ERRORS:
        error, calls = kind("stop"), []

        def stop(*news, error=error, calls=calls):
            calls.append(news)
            raise error

        with pytest.raises(kind) as caught:
            WORK[name](progress=stop)
        assert caught.value is error and error.__context__ is None and len(calls) == 1
    assert not list(tmp_path.glob("*.*"))


def test_progress_must_be_a_function():
    with pytest.raises(tilery.InputError, match="`progress` must be a function"):
        tilery.tilings(2, 2, progress=True)


def test_why_empty_speaks_only_where_the_reason_is_plain():
    assert tilery.tilings(5, 5, size=4).why_empty == "25 is no multiple of 4"
    assert tilery.tilings(4, 4, size=4).why_empty is None
