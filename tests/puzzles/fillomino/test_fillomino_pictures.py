import numpy as np

import tilery


def ink_along_an_inner_line(puzzle):
    """The share of pixels that are inked along the line under the first row, within the first cell."""
    dark = np.asarray(puzzle.image(cell_size=60).convert("L")) < 230
    top, left = (np.flatnonzero(dark.any(axis=axis))[0] for axis in (1, 0))
    return dark[top + 55 : top + 70, left + 10 : left + 55].any(axis=0).mean()


def test_inner_lines_are_dashed_for_fillomino_alone():
    assert 0.3 < ink_along_an_inner_line(tilery.Fillomino(np.zeros((4, 4), int))) < 0.7
    assert ink_along_an_inner_line(tilery.Jigsaw(np.zeros((4, 4), int), [[0, 1, 2, 3]] * 4)) == 1
