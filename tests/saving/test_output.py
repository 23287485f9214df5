"""The one path to a file, as a program uses it."""

import io

import pytest

import tilery


def test_within_an_output_the_work_waits_for_the_checks(tmp_path, monkeypatch):
    monkeypatch.setattr("tilery.counting.engine._engines_for", lambda _: pytest.fail("the work began"))
    with (
        tilery.Output(tmp_path / "a.png") as output,
        pytest.raises(tilery.LimitError, match="20,000 figures"),
    ):
        output.write(tilery.tilings(9, size=9).samples(20_001))


def test_outside_an_output_a_call_fails_at_once():
    with pytest.raises(tilery.NoTilingError):
        tilery.tilings(3, 4, pieces="T4").samples(1)


def test_a_stream_that_was_read_in_part_saves_the_rest():
    stream = tilery.tilings(2, 3, size=2).enumerate()
    next(stream)
    tilery.save(stream, file := io.BytesIO(), format="line")
    assert file.getvalue().decode().split() == [tiling.line for tiling in tilery.tilings(2, 3, size=2)][1:]


@pytest.mark.parametrize(
    "make", [lambda n: tilery.tilings(2, size=2).samples(n), lambda n: tilery.jigsaws(n, 4)]
)
def test_a_spent_or_empty_stream_replaces_no_file(make, tmp_path):
    tilery.save(stream := make(2), path := tmp_path / "a.jsonl")
    before = path.read_bytes()
    for items in (stream, make(0)):
        with pytest.raises(tilery.InputError, match="nothing to save"):
            tilery.save(items, path)
    assert path.read_bytes() == before and before.count(b"\n") == 2


def test_a_reporter_hears_the_notices_of_its_block_only():
    class Listener(tilery.Reporter, list):
        notice = list.append

    with tilery.reporting(heard := Listener()):
        tilery.tilings(4, pieces="I2,I2")
    tilery.tilings(4, pieces="I2,I2")
    assert len(heard) == 1 and "Repeats of I2" in heard[0]
