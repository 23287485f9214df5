"""Pictures of givens and of cylinders and tori, read back from their pixels."""

import numpy as np
import pytest
from drawn import sheet_diagram
from read_back import svg_texts

import tilery
from tilery.model.figure import Figure
from tilery.model.labels import components
from tilery.render.figures import neighbours
from tilery.render.figures.edges import overhang
from tilery.render.scene import colours
from tilery.render.style import STYLES

CELL = 100
MARGIN = 20
# On a torus, each of these regions touches all six others.
SEVEN = [[0, 0, 1, 2, 2, 0], [3, 1, 1, 2, 3, 3], [4, 4, 5, 5, 3, 3], [4, 0, 5, 3, 3, 3], [4, 0, 6, 6, 4, 4]]
GIVEN_WALLS = {((0, 0), (0, 1)), ((0, 0), (1, 0)), ((3, 0), (3, 1))}


def reader(thing, wrap=None, **options):
    """A function that gives the colour at a place of the board, in cells from its top left corner."""
    picture = np.asarray(thing.image(cell_size=CELL, **options)).astype(int)
    down, across = overhang(wrap)
    return lambda row, col: tuple(
        picture[round(MARGIN + (row + down) * CELL), round(MARGIN + (col + across) * CELL)].tolist()
    )


def inner_edges(rows, cols):
    """The two cells of each edge, its middle, and the step across it."""
    for row, col in np.ndindex(rows, cols):
        for down, right in ((0, 1), (1, 0)):
            if row + down < rows and col + right < cols:
                middle = np.array([row + (1 + down) / 2, col + (1 + right) / 2])
                yield ((row, col), (row + down, col + right)), middle, np.array([down, right])


@pytest.fixture(scope="module")
def around_givens():
    return tilery.tilings(4, 4, given="A.../..../..../....", begun="..BB/...B/..../....", wall="r4c1-r4c2")


@pytest.mark.parametrize("style", STYLES)
def test_givens_are_marked_and_nothing_else_is(style, around_givens):
    at = reader(around_givens.sample(seed=1), style=style)
    heavy = {edge for edge, middle, step in inner_edges(4, 4) if at(*middle + 0.065 * step) == colours.INK}
    assert heavy == GIVEN_WALLS
    inlaid = {
        (r, c) for r, c in np.ndindex(4, 4) if sum(at(r + 0.15, c + 0.15)) - sum(at(r + 0.5, c + 0.5)) > 60
    }
    assert inlaid == {(0, 0), (0, 2), (0, 3), (1, 3)}
    assert at(0.5, 3) == at(1, 3.5) == at(0.5, 3.5)  # the inlay runs across the given open edges
    assert at(0.065, 0.5) == colours.INK != at(0.065, 2.5)  # only the whole region has a heavy rim


def test_a_heat_map_marks_givens_in_place_of_their_chances(around_givens, tmp_path):
    at = reader(around_givens.heat_map())
    heavy = {edge for edge, middle, step in inner_edges(4, 4) if at(*middle + [0.06, 0.06]) == colours.INK}
    assert heavy >= GIVEN_WALLS and at(0.5, 3) == at(0.5, 0.5) != colours.WHITE
    around_givens.heat_map().save(tmp_path / "a.svg")
    assert not {"0", "100"} & set(svg_texts(tmp_path / "a.svg"))


@pytest.mark.parametrize("style", ["colour", "line"])
@pytest.mark.parametrize("wrap", ["cylinder", "torus"])
def test_a_region_sticks_out_just_where_it_crosses_the_rim(wrap, style):
    labels = components(np.random.default_rng(2).integers(0, 2, (4, 5)), wrap)
    at = reader(sheet_diagram([Figure(regions=labels, wrap=wrap)]), wrap, style=style)
    for grid, look, wraps in ((labels, at, True), (labels.T, lambda r, c: at(c, r), wrap == "torus")):
        assert 0 < (grid[:, 0] == grid[:, -1]).sum() < len(grid)
        for row, line in enumerate(grid):
            crosses = wraps and line[0] == line[-1]
            for rim, outward in ((0, -1), (len(line), 1)):
                assert (look(row + 0.35, rim) != colours.INK) == crosses
                outside, inside = (look(row + 0.2, rim + 0.15 * way * outward) for way in (1, -1))
                assert outside == (inside if crosses else colours.WHITE)
                assert (
                    not wraps or (max(look(row + 0.5, rim + 0.235 * outward)) < 100) == crosses
                )  # an arrowhead


def test_seven_regions_of_a_torus_that_all_touch_get_seven_colours():
    labels = np.array(SEVEN)
    assert np.array_equal(components(labels, "torus"), labels)
    shades = neighbours.colour_regions(labels, spread=True, wrap="torus")
    assert len(np.unique(shades)) == 7
    for style in ("colour", "grey"):
        at = reader(sheet_diagram([Figure(regions=labels, wrap="torus")]), "torus", style=style)
        assert len({at(row + 0.5, col + 0.5) for row, col in np.ndindex(labels.shape)}) == 7


def test_a_heat_map_shows_an_edge_across_the_rim_on_both_sides():
    family = tilery.tilings(3, 4, size=2, wrap="cylinder", wall="r1c2-r1c3")
    at, chances = reader(family.heat_map(), "cylinder", style="grey"), family.wall_chances()[0][:, -1]
    left, right = ([at(row + 0.8, col)[0] for row in range(3)] for col in (0, 4))
    assert left == right and len(set(chances)) == 3
    assert np.argsort(left).tolist() == np.argsort(-chances).tolist()
