import json
import math
import random
import signal
import subprocess
import sys
import time
from functools import cache

import brute
import numpy as np
import pytest

import tilery
from tilery import Fillomino, InputError, LimitError
from tilery.puzzles.fillomino import _fillomino

BOARDS = [(1, 7, ()), (2, 4, ()), (5, 2, ()), (3, 3, ()), (3, 3, ((1, 1),)), (3, 4, ((0, 0), (1, 2)))]


def puzzle(text):
    marks = {".": 0, "?": -1, "x": -2}
    return Fillomino([[marks[c] if c in marks else int(c, 36) for c in row] for row in text.split("/")])


def line(grid):
    return "/".join("".join(map(str, row)) for row in grid.tolist())


def all_solutions(clues, **options):
    clues = np.asarray(clues)
    found, finished = _fillomino.solve(clues.shape[1], clues.ravel().tolist(), 10**9, math.inf, **options)
    assert finished
    return sorted(found)


@cache
def brute_solutions(rows, cols, holes):
    """One row per solution, as the kernel writes it: each cell's region size, and -1 in a hole."""
    tilings = [np.ravel(tiling).tolist() for tiling in brute.tilings(rows, cols, holes=holes, fillomino=True)]
    return np.array([[tiling.count(label) if label >= 0 else -1 for label in tiling] for tiling in tilings])


def random_clue_sets(rows, cols, holes, count):
    """Clues from a solution, at times with one changed, each with all the solutions that fit it."""
    rng = random.Random(rows * 100 + cols)
    solutions = brute_solutions(rows, cols, holes)
    for _ in range(count):
        share = rng.uniform(0.1, 0.8)
        clues = np.array([size if size < 0 or rng.random() < share else 0 for size in rng.choice(solutions)])
        if rng.random() < 0.3:
            clues[rng.choice(np.flatnonzero(clues >= 0))] = rng.randint(1, rows * cols + 1)
        fitting = solutions[((solutions == clues) | (clues == 0)).all(axis=1)]
        yield clues.reshape(rows, cols), sorted(fitting.tolist())


def hard_puzzle():
    """Two regions that would have to cross, which the search cannot see without trying every shape."""
    clues = np.zeros((15, 15), int)
    clues[0, 0] = clues[14, 14] = 111
    clues[0, 14] = clues[14, 0] = 110
    return Fillomino(clues)


@pytest.mark.parametrize(
    "clues, solutions",
    [
        ("11", []),
        ("2..2", []),
        ("1...1", ["13331"]),
        ("2../..2/31.", ["221/332/312"]),
        ("1../3..", ["122/333", "132/332"]),
        (".", ["1"]),
        ("..", ["22"]),
        ("1?.?1", ["13331"]),
        (".x./.x.", ["202/202"]),
        ("9.", []),
    ],
)
def test_known_cases(clues, solutions):
    verdict = puzzle(clues).solve()
    assert verdict.status == ["none", "unique", "multiple"][len(solutions)]
    assert sorted(line(grid) for grid in (verdict.solution, verdict.second) if grid is not None) == solutions
    assert (verdict.difficulty is not None) == (len(solutions) == 1)


# The larger counts are OEIS A359703 (two rows) and Ivan Koswara's (3x3).
@pytest.mark.parametrize(
    "rows, cols, count", [(1, 1, 1), (1, 2, 1), (2, 2, 5), (3, 1, 3), (2, 3, 33), (3, 3, 445), (6, 2, 3524)]
)
def test_empty_boards_have_the_published_counts(rows, cols, count):
    assert len(all_solutions(np.zeros((rows, cols), int))) == count


@pytest.mark.parametrize(
    "rows, cols", [(1, 16), (2, 5), (3, 4), (7, 2), pytest.param(4, 4, marks=pytest.mark.slow)]
)
def test_empty_boards_have_the_exact_familys_count(rows, cols):
    found = all_solutions(np.zeros((rows, cols), int))
    assert len(set(map(tuple, found))) == len(found) == tilery.tilings(rows, cols, fillomino=True).count


# With `small` at 1, nearly every region without a clue takes the path that large ones take on real boards.
@pytest.mark.kernels
@pytest.mark.parametrize("small", [1, 3, 12])
@pytest.mark.parametrize("rows, cols, holes", BOARDS)
def test_random_clues_give_the_solutions_of_brute_force(rows, cols, holes, small):
    counts = set()
    for clues, expected in random_clue_sets(rows, cols, holes, 150):
        assert all_solutions(clues, small=small) == expected
        counts.add(min(len(expected), 2))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("rows, cols, holes", BOARDS)
def test_techniques_never_finish_a_puzzle_with_two_solutions(rows, cols, holes):
    for clues, solutions in random_clue_sets(rows, cols, holes, 400):
        for solution in solutions[:3] if len(solutions) > 1 else ():
            _, finished = _fillomino.rate(cols, clues.ravel().tolist(), solution, math.inf)
            assert not finished


@pytest.mark.kernels
@pytest.mark.parametrize("size", ["1..9", "5..14", "10..20"])
def test_a_planted_solution_is_among_those_found(size):
    """On a board past the reach of brute force, with a square of clues taken out."""
    rng = np.random.default_rng(1)
    options = {"size": size, "difficulty": "easy", "approximate": True, "sweeps": 3, "threads": 1}
    for made in tilery.fillominoes(15, 6, 9, seed=1, **options):
        row, col = rng.integers((4, 7))
        clues = made.solution.copy()
        clues[row : row + 3, col : col + 3] = 0
        found = all_solutions(clues)
        assert found == all_solutions(clues, small=1)
        assert made.solution.ravel().tolist() in found
        for solution in found[:: len(found) // 20 + 1]:
            Fillomino(clues, solution=np.reshape(solution, clues.shape))  # raises unless it obeys the rules


def test_equal_regions_that_touch_are_no_solution():
    with pytest.raises(InputError, match="the 2 at r1c1 lies in a region of 4"):
        Fillomino([[0, 0], [0, 0]], solution=[[2, 2], [2, 2]])


def test_contradictory_clues_are_named():
    assert puzzle("..../.222").solve().reason == "the 2s from r2c2 to r2c4 join into a region of 3 cells"
    assert puzzle("../.5").solve().reason == "the 5 at r2c2 is larger than the board"


def test_a_large_empty_board_has_several_solutions():
    verdict = Fillomino(np.zeros((40, 60), int)).solve()
    assert verdict.status == "multiple"
    assert not np.array_equal(verdict.solution, verdict.second)
    for grid in (verdict.solution, verdict.second):
        Fillomino(verdict.puzzle.clues, solution=grid)  # raises unless the grid obeys the rules


@pytest.mark.kernels
def test_time_runs_out():
    assert hard_puzzle().solve(timeout=0.05).status == "unknown"


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_stops_the_search():
    script = (
        f"import tilery; p = tilery.Fillomino({hard_puzzle().clues.tolist()}); print(flush=True); p.solve()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            process.stdout.readline()
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in process.communicate(timeout=30)[1]
        finally:
            process.kill()


@pytest.mark.parametrize(
    "clues, error, message",
    [
        ([[1, -3]], InputError, "r1c2"),
        ([[-2]], InputError, "no cells"),
        ([[1, 2], [3]], InputError, "differ in length"),
        (np.zeros((101, 100), int), LimitError, "10,000 cells"),
    ],
)
def test_bad_clues_are_refused(clues, error, message):
    with pytest.raises(error, match=message):
        Fillomino(clues)


@pytest.mark.thorough
def test_published_puzzles_are_unique_with_their_published_solutions(shared):
    published = json.loads((shared / "data/fillomino/published.json").read_text())
    assert len(published) == 150
    for name, entry in published.items():
        (problem,) = tilery.parse_puzzles(entry["problem"])
        verdict = problem.solve()
        assert verdict.status == "unique", name
        assert verdict.solution.ravel().tolist() == list(map(int, entry["solution"].split()[2:])), name
