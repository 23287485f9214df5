"""Pictures of givens, of cylinders and tori, and charts of counts, read back from their pixels and marks."""

import math

import numpy as np
import pytest
from drawn import diagram_of, sheet_diagram
from test_render import random_tiling, svg_texts

import tilery
from tilery.model.figure import Figure
from tilery.model.labels import components
from tilery.render.figures import neighbours
from tilery.render.figures.chart import draw_chart
from tilery.render.figures.edges import overhang
from tilery.render.scene import colours
from tilery.render.scene.marks import Boxes
from tilery.render.style import STYLES, Style

CELL = 100
MARGIN = 20
# On a torus, each of these regions touches all six others.
SEVEN = [[0, 0, 1, 2, 2, 0], [3, 1, 1, 2, 3, 3], [4, 4, 5, 5, 3, 3], [4, 0, 5, 3, 3, 3], [4, 0, 6, 6, 4, 4]]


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


GIVEN_WALLS = {((0, 0), (0, 1)), ((0, 0), (1, 0)), ((3, 0), (3, 1))}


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


@pytest.mark.parametrize("wrap", ["cylinder", "torus"])
def test_neighbours_across_the_rim_differ(wrap):
    for seed in range(20):
        labels = components(random_tiling(5, 6, seed), wrap)
        for spread in (True, False):
            shades = neighbours.colour_regions(labels, spread=spread, wrap=wrap)
            assert np.array_equal(components(shades, wrap), labels)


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


def test_a_cut_does_not_serve_a_board_that_wraps():
    with pytest.raises(tilery.TileryError, match="does not serve.*cylinder"):
        tilery.tilings(2, 3, wrap="cylinder")[0].cut(1)


def bars(diagram):
    """The heights of the bars of each panel."""
    panels = [mark.boxes for mark in diagram._draw(Style()).marks if isinstance(mark, Boxes)]
    return [np.array([bottom - top for _, top, _, bottom in boxes]) for boxes in panels]


def test_a_chart_has_a_labelled_bar_for_each_count(tmp_path):
    chart, counts = tilery.tilings(5, 5, size=5).chart("walls"), np.array([170, 296, 1164, 1432, 944])
    (heights,) = bars(chart)
    assert heights / heights.sum() == pytest.approx(counts / 4006)
    chart.save(tmp_path / "a.svg")
    texts = svg_texts(tmp_path / "a.svg")
    assert texts[-11:] == [*(f"{count:,}" for count in counts), "16", "17", "18", "19", "20", "walls"]


def test_a_chart_of_counts_past_any_float_keeps_its_tails():
    counts = {k: math.comb(30, k) ** 600 for k in range(31)}
    shares, powers = bars(diagram_of(draw_chart(counts, "regions")))
    assert shares.argmax() == 15 and shares.min() > 3
    logarithms = np.array([math.log10(count) for count in counts.values()])
    assert (powers - powers[0]) / np.ptp(powers) == pytest.approx(logarithms / logarithms.max())


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("counts", [{0: 1}, {7: 10**5000, 9000: 1}], ids=["one", "far apart"])
def test_a_chart_stays_inside_its_picture(counts, style):
    picture = np.asarray(diagram_of(draw_chart(counts, "walls")).image(style=style, cell_size=30))
    assert picture[[0, -1]].min() == picture[:, [0, -1]].min() == 255 and picture.min() == 0
    assert style == "colour" or np.ptp(picture, axis=2).max() == 0
