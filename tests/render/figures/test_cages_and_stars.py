"""The marks of Killers and Star Battles."""

import numpy as np

import tilery
from tilery.render.figures.cages import INSET, cage_sides
from tilery.render.figures.fills import figure_fills
from tilery.render.figures.grid import extent, figure_marks
from tilery.render.scene.colours import INK, WHITE
from tilery.render.scene.frame import Frame
from tilery.render.scene.marks import Lines, Polygon, Text, plain_marks
from tilery.render.style import Style

KILLER, STARS = tilery.killer(6, seed=1), tilery.starbattle(9, stars=2, seed=1, difficulty="easy")


def marks(figure, kind, **options):
    drawn = plain_marks(figure_marks(figure, Frame(0, 0, 100), Style(**options)))
    return [mark for mark in drawn if isinstance(mark, kind)]


def test_an_outline_runs_just_inside_the_walls_of_its_cage():
    near, far = INSET, round(1 - INSET, 3)
    corners = [(near, near), (1 + far, near), (1 + far, far), (far, far), (far, 1 + far), (near, 1 + far)]
    sides = list(cage_sides(np.array([[0, 0], [0, -1]]), [0]))
    assert np.allclose(sides, np.hstack([corners, np.roll(corners, -1, axis=0)]))


def test_each_sum_stands_in_the_first_cell_of_its_cage():
    shown = {(int(text.y // 100), int(text.x // 100)): text.text for text in marks(KILLER._figure(), Text)}
    firsts = (tuple(np.argwhere(KILLER.cages == cage)[0]) for cage in range(len(KILLER.sums)))
    assert shown == dict(zip(firsts, map(str, KILLER.sums), strict=True))


def test_cages_show_on_dark_fills():
    def inks(palette):
        lines = marks(KILLER._figure(), Lines, palette=palette)
        return {mark.colour for mark in lines if len(mark.lines) > 300}

    assert (inks("gold"), inks("navy")) == ({INK}, {WHITE})


def test_a_bare_grid_shows_its_number_of_stars_and_a_solution_shows_the_stars():
    bare, solved = STARS._figure(), STARS._figure().solution
    (count,), (star,) = marks(bare, Text), marks(bare, Polygon)
    assert count.text == "2" and 900 < min(y for _, y in star.points) < count.y < 100 * extent(bare)[0]
    cells = [(np.mean(star.points, axis=0)[::-1] // 100).tolist() for star in marks(solved, Polygon)]
    assert cells == np.argwhere(STARS.solution).tolist() and not marks(solved, Text)


def test_each_region_of_a_star_battle_has_its_own_colour():
    shades, fills = figure_fills(STARS._figure(), Style())
    assert np.array_equal(shades, STARS.regions) and len(set(fills)) == 9
