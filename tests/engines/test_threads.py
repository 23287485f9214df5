"""Work that is large enough to keep several threads busy gives the same results as on one.

ThreadSanitizer watches these tests in `.ci/run`.
"""

import numpy as np
import pytest
from compare import forced

import tilery

pytestmark = [pytest.mark.kernels, pytest.mark.threaded]


def same_on_any_threads(work):
    alone = work(threads=1)
    assert work(threads=3) == alone
    return alone


@pytest.mark.parametrize(
    ("name", "board", "rule"),
    [
        ("blocks", "7x7", {"size": 7}),
        ("blocks", "6x6", {"size": 12, "wall": "r2c3-r2c4", "walls": "..16"}),
        ("blocks", "8x7", {"size": 8, "symmetry": "half-turn"}),
        ("listed", "5x6", {"size": 10}),
        ("listed", "7x7", {}),
        ("listed", "5x6", {"pieces": "pentominoes", "copies": "0..1"}),
    ],
)
def test_counts_and_tables(name, board, rule):
    def work(threads):
        with forced(name) as done:
            family = tilery.tilings(board, **rule, threads=threads, cache=False)
            count = family.count
            samples = family.sample_array(200, seed=1)
            run = family.enumerate_array(count // 3, limit=12_000)
            found = count, samples.tobytes(), run.tobytes(), family.ranks(samples[:20])
            walls = [side.tolist() for side in family.wall_counts()]
        assert done == [name, name]
        return found, walls

    same_on_any_threads(work)


def test_a_count_through_the_disk():
    needed = tilery.tilings(7, 7, size=7, threads=2).estimate().memory
    family = tilery.tilings(7, 7, size=7, threads=2, memory=needed - 1)
    assert family.estimate().disk
    assert family.count == 158_753_814  # OEIS A172477


def test_the_chain():
    family = tilery.tilings(10, 10, size=5)
    same_on_any_threads(
        lambda threads: family.where(threads=threads).sample_array(12, 1, approximate=True).tobytes()
    )


def test_the_window_chain():
    family = tilery.tilings(4, 5, pieces="I1,L3=2")
    same_on_any_threads(
        lambda threads: family.where(threads=threads).sample_array(6, 1, approximate=True, sweeps=3).tobytes()
    )


@pytest.mark.parametrize("rule", [{"pieces": "Y5"}, {"size": "1..7", "fillomino": True}])
def test_the_search(rule):
    same_on_any_threads(
        lambda threads: list(tilery.tilings(10, threads=threads, **rule).find_many(3, 1, timeout=600))
    )


def test_draws_with_no_table():
    family = tilery.tilings(12, 12, size=2)
    same_on_any_threads(
        lambda threads: family.where(threads=threads).sample_array(12, 1, no_table=True).tobytes()
    )


def test_writing_text(cli):
    same_on_any_threads(
        lambda threads: cli("enumerate", "5x6", "--size", 5, "--format", "line", "--threads", threads).data
    )


def test_puzzles():
    def clues(puzzles):
        return [np.asarray(puzzle.clues).tolist() for puzzle in puzzles]

    same_on_any_threads(lambda threads: clues(tilery.jigsaws(12, 6, seed=1, threads=threads)))
    same_on_any_threads(lambda threads: clues(tilery.fillominoes(8, "4x4", seed=1, threads=threads)))


@pytest.mark.parametrize("make", [tilery.killers, tilery.starbattles])
def test_puzzles_that_are_shaped_around_a_solution(make):
    def work(threads):
        return [
            each.as_json() for each in make(6, 6, seed=1, difficulty="medium", timeout=60, threads=threads)
        ]

    assert len(same_on_any_threads(work)) == 6
