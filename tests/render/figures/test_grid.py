"""The walls, holes and digits of one figure, read back from its pixels."""

import numpy as np
import pytest
from drawn import save_figures
from PIL import Image
from read_back import NESTED, REGIONS, TILING, Reading, pixels, random_tiling

from tilery.model.figure import Figure
from tilery.render.scene import colours
from tilery.render.style import STYLES, Style


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "labels",
    [REGIONS, NESTED, np.zeros((1, 1), int)]
    + [random_tiling(*shape, seed=1) for shape in [(9, 9), (16, 16), (5, 100), (7, 1)]]
    + [random_tiling(8, 11, seed=2, holes=0.2)],
    ids=lambda labels: "x".join(map(str, labels.shape)),
)
def test_walls_stand_exactly_where_regions_differ(labels, style, tmp_path):
    save_figures([Figure(regions=labels)], tmp_path / "a.png", Style(style=style))
    reading = Reading(Image.open(tmp_path / "a.png"), labels.shape)
    reading.check_walls(labels)
    if style != "colour":
        assert np.ptp(reading.picture, axis=2).max() == 0
    fills = {cell: reading.fill(*cell) for cell in np.ndindex(labels.shape) if labels[cell] >= 0}
    for (row, col), fill in fills.items():
        assert (fill == colours.WHITE) == (style == "line")
        for other in {(row + 1, col), (row, col + 1)} & fills.keys() if style != "line" else ():
            assert (fills[other] == fill) == (labels[other] == labels[row, col])


def test_the_pixel_reader_notices_a_wrong_wall():
    with pytest.raises(AssertionError):
        Reading(pixels(TILING), (4, 4)).check_walls(REGIONS.T)


@pytest.mark.parametrize("cell_size", [12, 25, 41, 108])
def test_walls_are_much_heavier_than_cell_lines(cell_size):
    reading = Reading(pixels(TILING, style="line", cell_size=cell_size), (4, 4))
    assert reading.cell == cell_size

    def ink(col):
        y, x = reading.place(0.5, col)
        return (255 - reading.picture[y, x - cell_size // 3 : x + cell_size // 3, 0]).sum()

    assert 0 < 4 * ink(1) < ink(3)


def test_holes_are_empty_and_never_pass_for_regions():
    clear = pixels(Figure(regions=NESTED), transparent=True)
    reading = Reading(np.where(clear[..., 3:] == 255, clear, 255), NESTED.shape)
    for row, col in np.ndindex(NESTED.shape):
        assert clear[reading.place(row + 0.5, col + 0.5)][3] == (255 if NESTED[row, col] >= 0 else 0)
    assert clear[0, 0, 3] == 0

    line_art = Reading(pixels(Figure(regions=NESTED), style="line"), NESTED.shape)

    def is_blank(row, col):
        (top, left), (bottom, right) = (
            line_art.place(row + 0.2, col + 0.2),
            line_art.place(row + 0.8, col + 0.8),
        )
        return line_art.picture[top:bottom, left:right].min() == 255

    assert is_blank(1, 1) and is_blank(2, 5) and not is_blank(1, 3)


def test_a_puzzle_without_regions_has_only_a_rim():
    figure = Figure(clues=np.zeros(NESTED.shape, int), holes=NESTED < 0)
    Reading(pixels(figure), NESTED.shape).check_walls(np.minimum(NESTED, 0))
