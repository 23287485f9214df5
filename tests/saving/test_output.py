"""The one path to a file, as a program uses it."""

import gc
import io
import threading
import weakref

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


ITEMS = {"tiling": lambda: tilery.tilings(2, size=2)[0], "puzzle": lambda: tilery.jigsaw(4, seed=1)}


@pytest.mark.parametrize("name", ["a.png", "a-{n}.png"])
@pytest.mark.parametrize(("kind", "label"), [("tiling", "grades"), ("puzzle", "ranks")])
def test_a_useless_option_is_refused_after_the_first_item_of_a_generator(kind, label, name, tmp_path):
    items = iter([ITEMS[kind]()] * 3)
    with pytest.raises(tilery.InputError, match="has no effect"):
        tilery.save(items, tmp_path / name, labels=label)
    assert len(list(items)) == 2


def test_the_files_of_a_pattern_appear_as_the_items_come(tmp_path):
    def items():
        yield ITEMS["tiling"]()
        assert (tmp_path / "a-1.svg").exists()
        yield ITEMS["tiling"]()

    tilery.save(items(), tmp_path / "a-{n}.svg", title="T")
    assert (tmp_path / "a-2.svg").exists()


def test_a_palette_needs_regions_in_some_puzzle_of_a_generator(tmp_path):
    hidden, options = tilery.fillomino(4, seed=1), {"palette": "red,gold,blue,green"}
    with pytest.raises(tilery.InputError, match="regions are hidden"):
        tilery.save(iter([hidden]), tmp_path / "a.svg", **options)
    assert not (tmp_path / "a.svg").exists()
    tilery.save(iter([hidden, ITEMS["puzzle"]()]), tmp_path / "a.svg", **options)


def test_a_tiling_cannot_follow_a_puzzle():
    with pytest.raises(tilery.InputError, match="cannot follow a puzzle"):
        tilery.save([ITEMS["puzzle"](), ITEMS["tiling"]()], io.BytesIO())


@pytest.mark.parametrize(
    "make",
    [
        lambda: tilery.tilings(3, size=3).samples(5),
        lambda: tilery.jigsaws(5, 4),
        lambda: tilery.jigsaw_layouts(5, 4),
        lambda: tilery.solve_puzzles([ITEMS["puzzle"]()] * 2),
    ],
)
def test_dropping_a_stream_ends_its_work_without_the_garbage_collector(make):
    gc.disable()
    try:
        next(stream := make())
        reading = weakref.ref(iter(stream))
        del stream
        assert reading() is None
    finally:
        gc.enable()


def test_a_book_checks_every_file_of_a_pattern_before_it_writes_one(tmp_path):
    (tmp_path / "b-2.jsonl").mkdir()
    book = tilery.book({"title": "B", "section": [{"title": "S", "kind": "jigsaw", "size": 5, "count": 2}]})
    with pytest.raises(tilery.InputError, match="it is a folder"):
        book.save(tmp_path / "b-{n}.jsonl")
    assert not (tmp_path / "b-1.jsonl").exists()


def test_none_is_not_a_number_of_samples():
    with pytest.raises(tilery.InputError, match="whole number, not None"):
        tilery.tilings(2).samples(None)


def test_save_takes_only_picture_options():
    with pytest.raises(tilery.InputError, match="unknown option 'formats'"):
        ITEMS["tiling"]().save(io.BytesIO(), formats=["png"])


def test_an_image_shows_a_solution_as_a_file_does():
    solved = ITEMS["puzzle"]()
    bare = tilery.Jigsaw(solved.clues, solved.regions)
    assert bare.image(solutions=True).tobytes() == solved.image(solutions=True).tobytes()


def test_an_error_from_progress_is_unpacked_when_the_work_was_put_off():
    def stop(*_):
        raise TimeoutError

    with tilery.Output(io.BytesIO()) as output:
        for use in (output.write, next, list):
            with pytest.raises(TimeoutError):
                use(tilery.tilings(5, size=5, cache=False, progress=stop).samples(1))


@pytest.mark.parametrize("work", [lambda family: family.sample(1), lambda family: family.count])
def test_long_work_in_one_thread_does_not_hold_up_another(work):
    finished = []

    def meanwhile(*_):
        if not finished:
            other = threading.Thread(target=work, args=(tilery.tilings(2, size=2, cache=False),), daemon=True)
            other.start()
            other.join(10)
            finished.append(not other.is_alive())

    work(tilery.tilings(5, size=5, cache=False, progress=meanwhile))
    assert finished == [True]
