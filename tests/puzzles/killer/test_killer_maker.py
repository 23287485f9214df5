"""Made Killers have one solution by SAT, and what their options ask for."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from by_sat import killer_solutions
from jigsaws import GRADES, J4

import tilery
from tilery.model.labels import renumber
from tilery.model.symmetry import MAPS


def made(count, side, **options):
    puzzles = list(tilery.killers(count, side, **{"seed": 1, "timeout": 60} | options))
    for puzzle in puzzles:
        assert killer_solutions(puzzle) == [puzzle.solution.tolist()]
        # A maker skips the checks of the class, so they are made here.
        assert replace(puzzle).as_json() == puzzle.as_json() and puzzle.exact is False
        assert not any(grid.flags.writeable for grid in (puzzle.cages, puzzle.regions, puzzle.solution))
    return puzzles


@pytest.mark.parametrize(("side", "options"), [(6, {}), (9, {}), (7, {"jigsaw": True})])
def test_each_grade_has_one_solution(side, options):
    puzzles = made(2, side, difficulty=GRADES, **options)
    assert [puzzle.solve().difficulty for puzzle in puzzles] == [grade for grade in GRADES for _ in range(2)]
    assert not any(puzzle.clues.any() for puzzle in puzzles)
    assert len({puzzle.regions.tobytes() for puzzle in puzzles}) == (8 if options else 1)


@pytest.mark.parametrize("side", [4, 8, 12])
def test_other_sizes(side):
    assert made(1, side)[0].size == side


@pytest.mark.kernels
def test_the_largest_size():
    puzzle = tilery.killer(16, seed=1, timeout=60)
    assert replace(puzzle).solve().solved.as_json() == puzzle.as_json()


@pytest.mark.parametrize(
    ("side", "jigsaw", "symmetry"),
    [
        *product((6, 9), [False], ("half-turn", "quarter-turn", "mirror", "diagonal")),
        *product([5], [True], ("half-turn", "mirror")),
        pytest.param(5, True, "quarter-turn", marks=pytest.mark.kernels),
    ],
)
def test_the_cages_and_a_drawn_layout_have_the_symmetry(side, jigsaw, symmetry):
    for puzzle in made(1, side, symmetry=symmetry, jigsaw=jigsaw):
        for grid in (puzzle.cages, puzzle.regions)[: 1 + jigsaw]:
            assert np.array_equal(renumber(MAPS[symmetry](grid)), grid)


@pytest.mark.parametrize(("sizes", "allowed"), [("3", {3}), ("2,4", {2, 4}), ("1..2", {1, 2})])
def test_the_cages_have_the_sizes(sizes, allowed):
    assert {size for puzzle in made(6, 6, size=sizes) for size in np.bincount(puzzle.cages.flat)} == allowed


def test_the_cages_look_like_published_ones():
    """The 9x9 Killers of janko.at have medians of 35 cages, and of 4 cells in the largest."""
    sizes = [np.bincount(puzzle.cages.flat) for puzzle in tilery.killers(100, seed=1)]
    assert np.median(list(map(len, sizes))) == pytest.approx(35, abs=1)
    assert (min(map(min, sizes)), np.median(list(map(max, sizes)))) == (2, 4)


@pytest.mark.kernels
def test_own_layouts_diagonals_and_clues(tmp_path):
    tilery.save([J4, six := tilery.jigsaw(6, seed=1)], tmp_path / "layouts.txt")
    regions = [puzzle.regions.tolist() for puzzle in made(2, None, layout=tmp_path / "layouts.txt")]
    assert regions == [J4.regions.tolist()] * 2 + [six.regions.tolist()] * 2
    for puzzle in made(3, 6, diagonals=True, clues=4, clue_symmetry="half-turn"):
        assert puzzle.diagonals and np.count_nonzero(puzzle.clues) == 4
        assert np.array_equal(puzzle.clues > 0, puzzle.clues[::-1, ::-1] > 0)
    for puzzle in made(3, None, clue_places="3..#/..../..../...."):
        assert puzzle.clues[0, 0] == 3 and np.flatnonzero(puzzle.clues).tolist() == [0, 3]


def test_distinct_is_about_cages_and_not_about_layouts():
    puzzles = made(30, 4, jigsaw=True, distinct=True)
    assert (
        len({puzzle.cages.tobytes() for puzzle in puzzles})
        == 30
        > len({p.regions.tobytes() for p in puzzles})
    )


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("7", 2, "no usual boxes"),
        ("3", 2, "size 4 or more"),
        ("17", 1, "up to size 16"),
        ("9 --size 2", 1, "81 is no multiple of 2"),
        ("9 --size 9", 2, "too large"),
        ("6 --approximate", 2, "needs --jigsaw"),
        ("6 --clue-symmetry mirror", 2, "needs --clues"),
        ("4 --jigsaw --layout AABB/AABB/CCDD/CCDD", 2, "keep one of them"),
        ("6 --layout AABB/AABB/CCDD/CCDD", 2, "has size 4, not 6"),
        ("6 --jigsaw --symmetry quarter-turn", 1, "come in fours"),
        ("4 --difficulty expert --timeout 0.1", 1, "found no expert puzzle"),
        ("12 --format tatham", 1, "up to 9x9"),
        ("6 --size 1..3 --format tatham", 1, "a cage of one cell"),
        ("6 --jigsaw --format puzzlekit", 1, "usual boxes"),
    ],
)
def test_what_cannot_be_made_is_refused(line, status, words, cli):
    result = cli("killer", *line.split())
    assert result.status == status and words in result.err and not result.out


def test_the_command_says_that_the_cages_are_not_uniform(cli):
    result = cli("killer", "--seed", 1)
    assert "not a uniform draw" in result.err and "9x9 killer" in result.out and "approximate" in result.out
