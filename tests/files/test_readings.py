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
