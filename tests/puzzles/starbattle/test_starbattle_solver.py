"""The solver of Star Battles against SAT and published puzzles, and its steps against brute force."""

import json
import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from by_sat import star_solutions

import tilery
from tilery import InputError, LimitError, StarBattle
from tilery.model.labels import components
from tilery.puzzles.starbattle.formula import StarFormula
from tilery.puzzles.starbattle.techniques import NAMES

GRADES = ("easy", "medium", "hard", "expert")


def changed(puzzle, random, moves):
    """The puzzle after some cells have joined a neighbouring region."""
    regions = puzzle.regions
    while moves:
        trial, (row, col) = regions.copy(), random.integers(puzzle.size - 1, size=2)
        cells = [(row, col), ((row + 1, col), (row, col + 1))[random.integers(2)]][:: random.choice((1, -1))]
        trial[cells[0]] = trial[cells[1]]
        if (
            components(trial).max() == puzzle.size - 1 == len(np.unique(trial)) - 1
            and (trial != regions).any()
        ):
            regions, moves = trial, moves - 1
    return StarBattle(regions, puzzle.stars)


@pytest.fixture(params=[10**9, 0], ids=["by search", "by SAT"])
def either_method(request, monkeypatch):
    monkeypatch.setattr("tilery.puzzles.starbattle.solver.GUESSES", request.param)


@pytest.mark.parametrize(
    ("size", "stars"), [(5, 1), (7, 1), pytest.param(9, 2, marks=pytest.mark.kernels), (10, 2)]
)
def test_verdicts_agree_with_sat(size, stars, either_method):
    random, seen = np.random.default_rng(size), Counter()
    for made in tilery.starbattles(8, size, stars=stars, seed=1, timeout=60):
        for moves in (1, 3, 6, 12):
            puzzle = changed(made, random, moves)
            verdict, truth = puzzle.solve(), star_solutions(puzzle.regions, stars)
            assert verdict.status == ("none", "unique", "multiple")[len(truth)]
            assert verdict.status != "unique" or verdict.solution.tolist() == truth[0]
            assert verdict.status != "multiple" or (verdict.solution != verdict.second).any()
            assert str(verdict)  # Each solution is checked against the rules when it is drawn.
            seen[verdict.status] += 1
    assert len(seen) == 3


def can_hold(cells, need):
    return any(
        all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1 for a, b in combinations(some, 2))
        for some in combinations(cells, need)
    )


def replay(puzzle, steps):
    """Follow a path. What a step says of one row, column or region is checked by brute force."""
    stars, crosses = set(), set()
    for step in steps:
        placed, removed = ({entry[:2] for entry in entries} for entries in (step.placed, step.removed))
        assert (placed or removed) and not (placed | removed) & (stars | crosses)
        assert all(puzzle.solution[cell] for cell in placed) and not any(puzzle.solution[c] for c in removed)
        if named := re.match(
            r"(?:Row (\d+)|Column (\d+)|The region of r(\d+)c(\d+)) lacks (\d) star", step.text
        ):
            row, col, top, left, need = (int(number or 0) for number in named.groups())
            rows, cols = np.indices(puzzle.regions.shape) + 1
            house = (
                (rows == row)
                | (cols == col)
                | (top > 0) & (puzzle.regions == puzzle.regions[top - 1, left - 1])
            )
            house = set(map(tuple, np.argwhere(house).tolist()))
            assert need == puzzle.stars - len(house & stars)
            assert set(step.cells) == (cells := house - stars - crosses)
            if step.technique in ("last places", "needed cell"):
                assert not any(can_hold(cells - {cell}, need) for cell in placed)
            for r, c in removed if step.technique == "touching" else ():
                apart = {(y, x) for y, x in cells if max(abs(y - r), abs(x - c)) > 1}
                assert not can_hold(apart, need - ((r, c) in cells))
        stars, crosses = stars | placed, crosses | removed
    assert len(stars | crosses) == puzzle.size**2


@pytest.mark.kernels
def test_every_step_is_true_and_every_technique_is_used():
    used = set()
    for size, stars in ((7, 1), (9, 2)):
        for puzzle in tilery.starbattles(6, size, stars=stars, seed=2, difficulty=GRADES, timeout=60):
            verdict = puzzle.solve(steps=True)
            replay(puzzle, verdict.steps)
            assert verdict.solved.as_json() == puzzle.as_json()
            used.update(step.technique for step in verdict.steps)
    assert used == set(NAMES[:-1])


def test_the_shares_of_a_room_count_add_up():
    texts = [
        step.text
        for puzzle in tilery.starbattles(40, 9, stars=2, seed=1, needs="room count", timeout=60)
        for step in puzzle.solve(steps=True).steps
        if step.technique == "room count" and "at most" in step.text
    ]
    assert len(texts) > 5
    for text in texts:
        need, least = map(int, re.search(r"lacks? (\d+) star.* has at least (\d)", text).groups())
        assert sum(map(int, re.findall(r"(\d) from the region", text))) + least == need


def test_published_puzzles_have_their_published_solutions(shared):
    entries = json.loads((shared / "data/starbattle/published.json").read_text())
    puzzles = tilery.read_puzzles(shared / "data/starbattle/published.json")
    assert [puzzle.title for puzzle in puzzles] == list(entries) and len(puzzles) == 132
    for puzzle, entry in zip(puzzles, entries.values(), strict=True):
        (published,) = tilery.parse_puzzles(f"{entry['problem']}\n\n{entry['solution']}")
        verdict = puzzle.solve(steps=True)
        assert verdict.status == "unique" and (verdict.solution == published.solution).all()
        replay(published, verdict.steps)


@pytest.mark.kernels
@pytest.mark.parametrize(("size", "stars"), [(12, 2), (17, 1), (25, 1)])
def test_a_large_grid_of_rows_has_several_solutions(size, stars):
    verdict = StarBattle(np.indices((size, size))[0], stars).solve()
    assert verdict.status == "multiple" and verdict.solved.solution.sum() == size * stars


def test_the_least_sizes_for_each_number_of_stars(either_method):
    for size, stars in ((1, 1), (2, 1), (3, 1), (4, 1), (7, 2), (8, 2)):
        rows = np.indices((size, size))[0]
        expected = ("none", "unique", "multiple")[len(star_solutions(rows, stars))]
        assert StarBattle(rows, stars).solve().status == expected


@pytest.mark.parametrize(("size", "stars"), [(6, 1), (8, 2), (9, 2)])
def test_the_formula_has_every_solution_once(size, stars):
    rows = np.indices((size, size))[0]
    complete, found = StarFormula(rows, stars).solutions(10**6)
    truth = [np.flatnonzero(grid).tolist() for grid in star_solutions(rows, stars, 10**6)]
    assert complete and len(found) > 1 and sorted(found) == sorted(truth)


def test_a_search_ends_at_its_timeout(either_method):
    assert StarBattle(np.indices((25, 25))[0], 6).solve(timeout=1e-9).status == "unknown"


ROWS = np.indices((4, 4))[0]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"regions": ROWS[:3]}, "is square, but this one is 3x4"),
        ({"regions": ROWS // 2}, "as many regions, and not 2"),
        ({"regions": ROWS % 3}, "not connected"),
        ({"regions": ROWS - 1}, "r1c1 is in no region"),
        ({"regions": ROWS, "stars": 0}, "number of stars"),
        ({"regions": ROWS, "stars": 5}, "cannot hold 5 stars"),
        ({"regions": ROWS, "clues": np.eye(4, dtype=int)}, "has no clues"),
        ({"regions": ROWS, "solution": np.eye(4, dtype=int)}, "r1c1 and r2c2 touch"),
        ({"regions": ROWS, "solution": ROWS * 0}, "row 1 has 0 stars"),
        ({"regions": ROWS, "solution": ROWS}, "1 for a star"),
        ({"regions": np.indices((26, 26))[0]}, "past the limit of 25"),
    ],
)
def test_what_is_no_star_battle_is_refused(fields, words):
    with pytest.raises((InputError, LimitError), match=words):
        StarBattle(**fields)
