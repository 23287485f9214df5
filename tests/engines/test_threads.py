"""Work that is large enough to keep several threads busy gives the same results as on one.

ThreadSanitizer watches these tests in `.ci/run`.
"""

import numpy as np
import pytest
import tilery
from compare import forced

pytestmark = [pytest.mark.kernels, pytest.mark.threaded]


def same_on_any_threads(work):
    alone = work(threads=1)
    assert work(threads=3) == alone
    return alone


@pytest.mark.parametrize(
    ("name", "board", "rule"),
    [
        ("blocks", "8x8", {"size": 8}),
        ("blocks", "7x7", {"size": 7, "wall": "r2c3-r2c4", "walls": "..33"}),
        ("blocks", "8x8", {"size": 8, "symmetry": "half-turn"}),
        ("listed", "6x6", {"size": 6}),
        ("listed", "5x6", {"pieces": "pentominoes", "copies": "0..1"}),
    ],
)
def test_counts_and_tables(name, board, rule):
    def work(threads):
        with forced(name) as done:
            family = tilery.tilings(board, **rule, threads=threads, cache=False)
            count = family.count
            samples = family.sample_array(300, seed=1)
            run = family.enumerate_array(count // 3, limit=20_000)
            found = count, samples.tobytes(), run.tobytes(), family.ranks(samples[:20])
            walls = [side.tolist() for side in family.wall_counts()]
        assert done == [name, name]
        return found, walls

    same_on_any_threads(work)


def test_a_count_through_the_disk():
    needed = tilery.tilings(8, 8, size=8, threads=2).estimate().memory
    family = tilery.tilings(8, 8, size=8, threads=2, memory=needed - 1)
    assert family.estimate().disk
    assert family.count == 187_497_290_034  # OEIS A172477


def test_the_chain():
    family = tilery.tilings(10, 10, size=5)
    same_on_any_threads(
        lambda threads: family.where(threads=threads).sample_array(12, 1, approximate=True).tobytes()
    )


def test_puzzles():
    def clues(puzzles):
        return [np.asarray(puzzle.clues).tolist() for puzzle in puzzles]

    same_on_any_threads(lambda threads: clues(tilery.jigsaws(12, 6, seed=1, threads=threads)))
    same_on_any_threads(lambda threads: clues(tilery.fillominoes(8, "4x4", seed=1, threads=threads)))
