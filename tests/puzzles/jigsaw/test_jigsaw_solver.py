"""Verdicts and grades, against plain backtracking and published puzzles."""

import json
from itertools import islice

import numpy as np
import pytest
from jigsaws import J4, J4_LINE, J4_SOLUTION, fillings, first_row_given, houses, is_filling, made

import tilery
from tilery import Jigsaw, read_puzzles
from tilery.puzzles.jigsaw import _jigsaw
from tilery.puzzles.jigsaw.formula import SudokuFormula
from tilery.puzzles.jigsaw.techniques import TECHNIQUES

pytestmark = pytest.mark.kernels

# These three are X-sudoku whose collection has lost the rule that the diagonals count too.
DIAGONAL_PUZZLES = {"652_6x6", "662_6x6", "673_6x6"}


def flat(grid):
    return np.ravel(grid).tolist()


def test_the_worked_example(cli):
    verdict = J4.solve()
    assert (verdict.status, verdict.solution.tolist(), verdict.difficulty) == ("unique", J4_SOLUTION, "easy")
    assert cli("solve", "-", "--format", "line", stdin=J4_LINE).out == "unique easy 2143/3421/1234/4312\n"


def test_a_layout_with_no_filling(cli):
    result = cli("solve", "-", stdin="0001/2011/2213/2333")
    assert result.status == 0
    assert "none: no filling exists" in result.out


@pytest.mark.parametrize(
    ("size", "layouts", "fillable", "grids"),
    [(4, 117, 109, 13_872), pytest.param(5, 4006, 3942, 11_762_160, marks=pytest.mark.thorough)],
)
def test_fillings_of_all_layouts(size, layouts, fillable, grids):
    """The numbers of grids are OEIS A172478."""
    family = [tiling.regions for tiling in tilery.tilings(size, size, size=size)]
    searches = [
        _jigsaw.search(houses(regions), flat(first_row_given(size)), 10**6, 10**6) for regions in family
    ]
    counts = [len(found) for _, found in searches]
    assert (len(counts), np.count_nonzero(counts)) == (layouts, fillable)
    assert sum(counts) * np.prod(range(1, size + 1)) == grids
    for regions, count in zip(family, counts, strict=True):
        if size == 4 or not count:
            assert Jigsaw(0 * regions, regions).solve().status == ("multiple" if count else "none")
            complete, found = SudokuFormula(houses(regions), [0] * regions.size).solutions(10**6)
            assert (complete, len(found)) == (True, count)


def random_clues(size, count):
    """Sparse clues from real fillings, some with one digit altered."""
    random = np.random.default_rng(size)
    for puzzle in made(size, count):
        clues = puzzle.solution * (random.random((size, size)) < random.uniform(0.15, 0.45))
        if random.random() < 0.4:
            clues[tuple(random.integers(size, size=2))] = random.integers(size) + 1
        yield Jigsaw(clues, puzzle.regions)


@pytest.mark.parametrize("guesses", [1000, 0], ids=["by search", "by SAT"])
@pytest.mark.parametrize("size", [4, 5, 6])
def test_verdicts_agree_with_backtracking(size, guesses, monkeypatch):
    monkeypatch.setattr("tilery.puzzles.jigsaw.solver.GUESSES", guesses)
    seen = set()
    for puzzle in random_clues(size, 60):
        verdict = puzzle.solve()
        found = list(islice(fillings(puzzle.regions, puzzle.clues), 2))
        assert verdict.status == ("none", "unique", "multiple")[len(found)]
        shown = [grid for grid in (verdict.solution, verdict.second) if grid is not None]
        assert len({grid.tobytes() for grid in shown}) == len(found)
        for grid in shown:
            assert is_filling(puzzle.regions, grid)
            assert ((puzzle.clues == grid) | (puzzle.clues == 0)).all()
        seen.add(verdict.status)
    assert len(seen) == 3


@pytest.mark.thorough
def test_no_technique_strikes_a_true_digit():
    """With a clue gone there are other solutions, and the marks must keep all of them."""
    several = 0
    for puzzle in made(9, 100, "hard") + made(9, 30, "expert") + made(12, 5, "expert"):
        clues, cells = flat(puzzle.clues), houses(puzzle.regions)
        for cell in np.flatnonzero(clues)[:3]:
            clues[cell] = 0
        broken, digits, steps, _ = _jigsaw.reason(cells, clues, len(TECHNIQUES), 60, [])
        assert not broken
        others = _jigsaw.search(cells, clues, 5, 200)[1]
        several += len(others) > 1
        for solution in [flat(puzzle.solution), *others]:
            assert all(digit in (0, true) for digit, true in zip(digits, solution, strict=True))
            assert not any(solution[cell] == digit for step in steps for cell, digit in step.removed)
    assert several > 50


@pytest.mark.parametrize("size", [9, 16])
def test_sat_confirms_that_an_expert_puzzle_has_one_solution(size):
    (puzzle,) = made(size, 1, "expert")
    formula = SudokuFormula(houses(puzzle.regions), flat(puzzle.clues))
    assert formula.solutions(2) == (True, [flat(puzzle.solution)])


def test_leftovers_hold_the_same_digits():
    pairs = [
        (p.solution.ravel(), sides) for p in made(9, 20) for sides in _jigsaw.leftovers(houses(p.regions))
    ]
    assert len(pairs) > 20
    assert all(sorted(digits[one]) == sorted(digits[other]) for digits, (one, other) in pairs)


@pytest.mark.parametrize(
    ("givens", "reason"),
    [
        ("1..1/..../..../....", "r1c1 and r1c4 are both 1 in one row"),
        (".2../..../..../.2..", "r1c2 and r4c2 are both 2 in one column"),
        ("..3./3.../..../....", "r1c3 and r2c1 are both 3 in one region"),
    ],
)
def test_contradictory_givens_name_the_two_cells(givens, reason, cli):
    result = cli("solve", "-", "--format", "jsonl", stdin=f"{givens} AAAB/ABBB/CCDD/CCDD")
    assert (json.loads(result.out)["status"], json.loads(result.out)["reason"]) == ("none", reason)


def test_time_running_out_is_unknown(cli):
    layout = made(16)[0].regions
    text = Jigsaw(0 * layout, layout).convert("line")
    assert cli("solve", "-", "--timeout", 1e-9, "--format", "line", stdin=text).out == "unknown -\n"
    assert SudokuFormula(houses(layout), [0] * layout.size).solutions(1, deadline=0) == (False, [])
    assert cli("solve", "-", "--timeout", 0, stdin=text).status == 2


def test_the_largest_size():
    rows, cols = np.indices((31, 31))
    square = (rows + cols) % 31 + 1
    assert np.array_equal(Jigsaw(square * (rows != cols), rows).solve().solution, square)


def test_published_puzzles(shared):
    published = json.loads((shared / "data/jigsaw/published.json").read_text())
    puzzles = read_puzzles(shared / "data/jigsaw/published.json")
    assert [puzzle.title for puzzle in puzzles] == list(published)
    for puzzle in puzzles:
        expected = list(map(int, published[puzzle.title]["solution"].split()[2:]))
        verdict = puzzle.solve()
        if puzzle.title in DIAGONAL_PUZZLES:
            every = fillings(puzzle.regions, puzzle.clues)
            assert [f for f in every if len(set(f[::7])) == len(set(f[5:31:5])) == 6] == [expected]
            assert verdict.status == "multiple"
            verdict = puzzle.solve(diagonals=True)
        assert (verdict.status, flat(verdict.solution)) == ("unique", expected)


@pytest.mark.parametrize(
    ("name", "statuses", "starts"),
    [
        ("forum_162", ["unique"], ["453861792786429513192753468"]),
        ("forum_16x16", ["unique"], [""]),
        ("sumocue", ["unique"] * 2, ["489732651", "128536479"]),
        ("fpuzzles_8x8_sparse_regions", ["multiple"], [""]),
        ("layouts_fillable", ["multiple"] * 4, [""] * 4),
    ],
)
def test_files_from_the_forums(name, statuses, starts, shared):
    verdicts = [puzzle.solve() for puzzle in read_puzzles(shared / f"data/jigsaw/{name}.txt")]
    assert [verdict.status for verdict in verdicts] == statuses
    for verdict, start in zip(verdicts, starts, strict=True):
        assert is_filling(verdict.puzzle.regions, verdict.solution)
        assert "".join(map(str, flat(verdict.solution))).startswith(start)


@pytest.mark.parametrize("step", [10, pytest.param(1, marks=pytest.mark.slow)])
def test_unfillable_layouts_are_refuted(step, shared):
    layouts = read_puzzles(shared / "data/jigsaw/layouts_unfillable.txt")
    assert len(layouts) == 303
    assert {layout.solve().status for layout in layouts[::step]} == {"none"}
