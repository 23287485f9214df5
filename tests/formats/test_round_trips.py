"""Whatever Tilery writes, it reads back the same, from one cell up and with no hint of its kind."""

import io

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from jigsaws import made

import tilery
from tilery import Fillomino, Jigsaw, Tiling
from tilery.model.labels import components, region_sizes

SIDES = st.sampled_from([1, 1, 2, 2, 3, 4, 5, 9, 16])
SHAPES = st.tuples(SIDES, SIDES) | st.sampled_from([(1, 1), (2, 2), (4, 4), (1, 70), (70, 1)])
SHARES = st.sampled_from([0, 0.2, 0.6, 1])
RANDOM = st.integers(0, 2**32).map(np.random.default_rng)


@st.composite
def regions(draw, shape, holes=True):
    rng = draw(RANDOM)
    colours = rng.integers(-(holes and draw(st.booleans())), draw(st.integers(1, 8)), shape)
    colours.flat[rng.integers(colours.size)] = 0
    return components(colours)


@st.composite
def fillominoes(draw, shape, holes, unknowns):
    """Any share of a real solution is given. Neighbours of one size are merged until it is one."""
    labels, rng = draw(regions(shape, holes)), draw(RANDOM)
    while (merged := components(region_sizes(labels) - 1)).max() < labels.max():
        labels = merged
    clues = region_sizes(labels) * (rng.random(shape) < draw(SHARES))
    clues[rng.random(shape) < 0.3 * (unknowns and draw(st.booleans()))] = -1
    return Fillomino(np.where(labels < 0, -2, clues))


@st.composite
def jigsaws(draw):
    puzzle = draw(st.sampled_from(made(draw(st.sampled_from([2, 3, 4, 6, 9, 10])), 2)))
    return Jigsaw(puzzle.solution * (draw(RANDOM).random(puzzle.clues.shape) < draw(SHARES)), puzzle.regions)


def several(of_shape):
    """Up to three items, of one shape or each of its own."""
    alike = SHAPES.flatmap(lambda shape: st.lists(of_shape(shape), min_size=1, max_size=3))
    return alike | st.lists(SHAPES.flatmap(of_shape), min_size=2, max_size=3)


def written(items, format):
    tilery.save(items, file := io.BytesIO(), format=format)
    return file.getvalue()


def holds(puzzle, format):
    try:
        return bool(puzzle.convert(format))
    except tilery.TileryError:
        return False


@settings(max_examples=80)
@given(tilings=several(lambda shape: regions(shape).map(Tiling)))
@example(tilings=[Tiling("A/./B")])
@example(tilings=[Tiling("A/"), Tiling("A/A"), Tiling("A/"), Tiling("./A")])
def test_tilings(tilings):
    for format in ("text", "line", "jsonl", "json", "csv"):
        assert tilery.parse_tilings(written(tilings, format)) == tilings, format


@pytest.mark.parametrize("marks", [False, True])
@settings(max_examples=40)
@given(data=st.data())
def test_fillominoes_and_jigsaws(marks, data):
    puzzles = data.draw(several(lambda shape: fillominoes(shape, holes=marks, unknowns=marks)))
    puzzles = data.draw(st.permutations(puzzles + data.draw(st.lists(jigsaws(), max_size=2))))
    for format in ("text", "jsonl", "line", "grid", "puzzlekit", "tatham", "puzzlink", "fpuzzles", "sumocue"):
        if held := [
            puzzle
            for puzzle in puzzles
            if format != "tatham" or puzzle.clues.size < 17
            if holds(puzzle, format)
        ]:
            assert tilery.parse_puzzles(written(held, format)) == held, format


@pytest.mark.parametrize("format", ["grid", "line", "puzzlekit"])
@pytest.mark.parametrize("clues", ["22/13/33", "13/33", "12/2?", "22/", "2x/2x", "4?/4?", "12/x."])
def test_fillominoes_that_look_like_a_header_or_a_layout(clues, format):
    puzzles = tilery.parse_puzzles(clues, kind="fillomino") * 2
    if format == "puzzlekit" and {"x", "?"} & set(clues):
        assert not holds(puzzles[0], format)
    else:
        assert tilery.parse_puzzles(written(puzzles, format)) == puzzles


def test_a_column_with_a_hole_is_ranked_from_its_csv(cli, tmp_path):
    assert cli("sample", "#/./#", "-o", tmp_path / "c.csv").status == 0
    assert cli("rank", tmp_path / "c.csv").out == "0\n"
