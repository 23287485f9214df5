"""Jigsaws around a drawing or with few walls, a seed for each grade, and the two ways to write a size."""

import pytest
from jigsaws import is_fillable

import tilery

CROSS = "...../..A../.AAA./..A../....."


def walls(regions):
    return (regions[1:] != regions[:-1]).sum() + (regions[:, 1:] != regions[:, :-1]).sum()


@pytest.mark.parametrize(
    "options",
    [
        {"given": CROSS},
        {"begun": CROSS, "walls": "..18"},
        {"given": CROSS, "wall": "r1c2-r1c3", "no_wall": "r1c1-r2c1"},
    ],
)
def test_layouts_are_the_fillable_tilings_around_the_drawing(options):
    fillable = {tiling for tiling in tilery.tilings(5, 5, size=5, **options) if is_fillable(tiling.regions)}
    assert set(tilery.jigsaw_layouts(200, seed=1, **options)) == fillable
    puzzle = tilery.jigsaw(seed=1, **options)
    assert tilery.Tiling(puzzle.regions) in fillable and puzzle.solve().status == "unique"


def test_the_chain_completes_a_drawing(cli):
    out = cli("jigsaw", "--given", CROSS, "--approximate", "--layout-only", "-n", 5, "--seed", 1).out
    assert [tiling in tilery.tilings(5, 5, given=CROSS) for tiling in tilery.parse_tilings(out)] == [True] * 5


@pytest.mark.thorough
@pytest.mark.parametrize("wanted", ["..44", "..36"])
def test_walls_by_a_filter_and_by_a_table(wanted):
    assert all(walls(p.regions) <= int(wanted[2:]) for p in tilery.jigsaws(5, 8, seed=1, walls=wanted))


@pytest.mark.parametrize(
    ("drawing", "reason"),
    [
        ("..../..../..../....", "is empty"),
        ("AA../..../..../....", "2 cells"),
        ("AAAB/CABB/CCB./C...", "can be filled"),
    ],
)
def test_a_hopeless_drawing_ends_with_the_reason(drawing, reason, cli):
    result = cli("jigsaw", "--given", drawing)
    assert result.status and reason in result.err


def test_each_grade_has_puzzles_of_its_own():
    for make in (
        lambda **options: tilery.jigsaw(6, **options).regions,
        lambda **options: tilery.fillomino(6, approximate=True, sweeps=3, **options).solution,
    ):
        assert len({make(seed=1, difficulty=grade).tobytes() for grade in ("easy", "medium", "hard")}) == 3


@pytest.mark.parametrize("command", ["jigsaw", "fillomino"])
def test_a_square_is_one_number_or_two(command, cli):
    assert cli(command, "4", "--seed", 1).out == cli(command, "4x4", "--seed", 1).out != ""
    assert "square" in cli("jigsaw", "4x5").err
