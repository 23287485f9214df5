"""`tilery.readings` lists every way in which a text can be read."""

import pytest
from jigsaws import J4, J4_LINE

from tilery import InputError, Tiling, readings


def test_a_puzzle_with_regions_is_also_offered_as_its_layout():
    assert readings(J4_LINE) == [("puzzle", J4), ("tiling", Tiling(J4.regions))]
    assert readings(f"{J4_LINE}\n{J4_LINE}".encode("utf-16")) == [("puzzle", J4)] * 2


def test_a_grid_with_dots_is_a_tiling_with_holes_or_a_begun_drawing():
    tiling, begun = readings("BB./A..")
    assert tiling == ("tiling", Tiling("AA./B.."))
    assert (begun.kind, begun.value.tolist()) == ("begun", [[0, 0, -1], [1, -1, -1]])


def test_one_drawing_is_a_board_and_several_are_pieces():
    (board,) = readings("##\n#.")
    assert (board.kind, board.value.tolist()) == ("board", [[True, True], [True, False]])
    assert readings("x2\n##\n#.\n\n###") == [("pieces", "##/#.=2,###")]


@pytest.mark.parametrize(("text", "cause"), [(" \n", "nothing to read"), ("<html>", "XML or HTML")])
def test_a_text_with_no_reading_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        readings(text)


def test_a_tiling_of_a_cylinder_is_not_cut_into_two_layouts(cli):
    result = cli("render", "-", "--format", "line", stdin="ABCA/ABCA")
    assert result.status == 2 and "if the board is a cylinder" in result.err
    (reading,) = readings("ABCA/ABCA", wrap="cylinder")
    assert (reading.value.line, reading.value.wrap) == ("ABCA/ABCA", "cylinder")


def test_a_kind_leaves_only_the_readings_of_that_kind():
    assert [reading.kind for reading in readings("1../..3")] == ["tiling", "puzzle", "begun"]
    assert [reading.kind for reading in readings("1../..3", kind="tiling")] == ["tiling"]
    assert [reading.kind for reading in readings("1../..3", kind="fillomino")] == ["puzzle"]
    with pytest.raises(InputError, match="these are puzzles"):
        readings("https://puzz.link/p?fillomino/3/3/2j231g", wrap="torus")
