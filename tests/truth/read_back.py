"""Sample figures, and ways to read a picture back: pixels from PNG, and text from SVG and PDF."""

from xml.etree import ElementTree

import numpy as np
import pypdf
import pytest
from drawn import sheet_diagram

from tilery.model.figure import Figure
from tilery.model.labels import components

AWKWARD = '<b>&"=1+1 Ünï'
SVG = "{http://www.w3.org/2000/svg}"
REGIONS = np.array([[0, 0, 0, 1], [0, 1, 1, 1], [2, 2, 3, 3], [2, 2, 3, 3]])
CLUES = np.array([[0, 0, 4, 3], [0, 0, 0, 1], [0, 2, 0, 0], [0, 0, 0, 0]])
ANSWERS = np.array([[2, 1, 4, 3], [3, 4, 2, 1], [1, 2, 3, 4], [4, 3, 1, 2]])
TILING = Figure(regions=REGIONS)
PUZZLE = Figure(
    regions=REGIONS,
    clues=CLUES,
    puzzle=True,
    grade="easy",
    rules="Fill the grid.",
    link="https://example.org/p?load=a+b%2F(c)",
    solution=Figure(regions=REGIONS, clues=CLUES, answers=ANSWERS),
)
# One region round both another region and a hole, on a board with a corner cut off.
NESTED = np.array([[0, 0, 0, 0, 0, 1], [0, 2, 0, -1, 0, 1], [0, 0, 0, 0, 0, -1]])


def random_tiling(rows, cols, seed, holes=0.0):
    generator = np.random.default_rng(seed)
    grid = np.where(generator.random((rows, cols)) < holes, -1, generator.integers(0, 3, (rows, cols)))
    grid[0, 0] = grid[-1, -1] = 0  # so that the rim shows where the board is
    return components(grid)


def pixels(figure, **options):
    return np.asarray(sheet_diagram([figure]).image(**options)).astype(int)


class Reading:
    """A picture of one board, located by nothing but its own black rim."""

    def __init__(self, picture, shape):
        self.picture = np.asarray(picture)[..., :3].astype(int)
        self.black = self.picture.max(axis=2) < 50
        ys, xs = np.nonzero(self.black)
        rows, self.cols = self.shape = shape
        first_cell = xs.min() + (xs.max() - xs.min()) // self.cols // 2
        self.rim = int(np.argmin(self.black[ys.min() :, first_cell]))
        self.cell = (xs.max() + 1 - xs.min() - self.rim) / self.cols
        self.top, self.left = ys.min() + self.rim / 2, xs.min() + self.rim / 2
        assert (ys.max() + 1 - ys.min() - self.rim) / rows == pytest.approx(self.cell, abs=0.5)

    def place(self, row, col):
        return int(self.top + row * self.cell), int(self.left + col * self.cell)

    def fill(self, row, col):
        return tuple(self.picture[self.place(row + 0.15, col + 0.15)])

    def check_walls(self, labels):
        padded = np.pad(labels, 1, constant_values=-1)
        for row, col in np.ndindex(len(labels) + 1, self.cols + 1):
            here, above, left = padded[row + 1, col + 1], padded[row, col + 1], padded[row + 1, col]
            for along in (0.2, 0.5, 0.8):
                if col < self.cols:
                    assert self.black[self.place(row, col + along)] == (here != above), (row, col)
                if row < len(labels):
                    assert self.black[self.place(row + along, col)] == (here != left), (row, col)


def pdf_text(path):
    return [page.extract_text() for page in pypdf.PdfReader(path, strict=True).pages]


def svg_texts(path):
    return [element.text for element in ElementTree.parse(path).iter(f"{SVG}text")]
