"""Made Star Battles have one solution by SAT, and what their options ask for."""

import numpy as np
import pytest
from by_sat import star_solutions

import tilery
from tilery.model.labels import renumber
from tilery.model.symmetry import MAPS

GRADES = ("easy", "medium", "hard", "expert")


def made(count, side, **options):
    puzzles = list(tilery.starbattles(count, side, **{"seed": 1, "timeout": 60} | options))
    for puzzle in puzzles:
        assert star_solutions(puzzle.regions, puzzle.stars) == [puzzle.solution.tolist()]
        assert puzzle.exact is False
    return puzzles


@pytest.mark.parametrize(("size", "stars"), [(6, 1), (8, 1), (9, 2), (10, 2)])
def test_each_grade_has_one_solution(size, stars):
    puzzles = made(3, size, stars=stars, difficulty=GRADES)
    assert [puzzle.solve().difficulty for puzzle in puzzles] == [grade for grade in GRADES for _ in range(3)]
    assert all(len(puzzle.chains) <= 3 and max(puzzle.chains, default=0) <= 5 for puzzle in puzzles)


@pytest.mark.kernels
def test_three_stars_and_the_usual_numbers():
    assert made(1, 12, stars=3)[0].solution.sum() == 36
    assert [made(1, size)[0].stars for size in (4, 9, 10)] == [1, 1, 2]


@pytest.mark.parametrize(
    ("size", "symmetry"),
    [
        pytest.param(7, "half-turn", marks=pytest.mark.kernels),
        (10, "half-turn"),
        (8, "quarter-turn"),
        (7, "diagonal"),
    ],
)
def test_the_regions_have_the_symmetry(size, symmetry):
    for puzzle in made(2, size, symmetry=symmetry):
        assert np.array_equal(renumber(MAPS[symmetry](puzzle.regions)), puzzle.regions)


@pytest.mark.parametrize(("sizes", "allowed"), [("4..9", range(4, 10)), ("1,3,5..", [1, 3, *range(5, 49)])])
def test_the_regions_have_the_sizes(sizes, allowed):
    assert {size for puzzle in made(5, 7, size=sizes) for size in np.bincount(puzzle.regions.flat)} <= set(
        allowed
    )


@pytest.mark.parametrize(("size", "published"), [(8, (3, 16, 42)), (10, (5, 18, 67))])
def test_the_regions_look_like_published_ones(size, published):
    """The medians are those of the puzzles of janko.at: smallest region, largest region and walls."""
    grids = [puzzle.regions for puzzle in tilery.starbattles(25, size, seed=1)]
    sizes = np.array([np.bincount(grid.flat) for grid in grids])
    walls = [np.count_nonzero(np.diff(grid)) + np.count_nonzero(np.diff(grid.T)) for grid in grids]
    assert np.median([sizes.min(1), sizes.max(1), walls], axis=1) == pytest.approx(published, rel=0.12)


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("6 --stars 2", 1, "a grid needs 8 rows or more"),
        ("11 --stars 3", 1, "a grid needs 12 rows or more"),
        ("3", 2, "size 4 or more"),
        ("15", 1, "up to size 14"),
        ("8x9", 2, "is square"),
        ("8 --size 2..7", 1, "cover at most 56 cells"),
        ("10 --size ..2", 1, "at least 3 cells"),
        ("8 --symmetry mirror", 1, "its own mirror image"),
        ("10 --symmetry quarter-turn", 1, "come in fours"),
        ("8 --stars 2 --symmetry diagonal", 1, "cannot have that symmetry"),
        ("8 --needs needed-cell", 2, "with one star"),
        ("4 --difficulty hard --timeout 0.1", 1, "found no 4x4 hard puzzle"),
        ("6 --size 6 --timeout 0.1", 1, "Without a small region"),
    ],
)
def test_what_cannot_be_made_is_refused(line, status, words, cli):
    result = cli("starbattle", *line.split())
    assert result.status == status and words in result.err and not result.out


def test_the_command_says_that_the_regions_are_not_uniform(cli):
    result = cli("starbattle", 6, "--seed", 1)
    assert "not a uniform draw" in result.err and "approximate" in result.out
