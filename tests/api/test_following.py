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


@pytest.mark.parametrize("side", [5, 7], ids=["listed", "blocks"])
def test_progress_can_stop_the_work(side):
    def stop(stage, done, total):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        assert tilery.tilings(side, side, size=side, progress=stop).count


def test_progress_must_be_a_function():
    with pytest.raises(tilery.InputError, match="`progress` must be a function"):
        tilery.tilings(2, 2, progress=True)


def test_why_empty_speaks_only_where_the_reason_is_plain():
    assert tilery.tilings(5, 5, size=4).why_empty == "25 is no multiple of 4"
    assert tilery.tilings(4, 4, size=4).why_empty is None
