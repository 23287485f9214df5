"""What a PDF's pages show, read back from their drawing operators. Lengths are points, and y runs down."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from pypdf import PdfReader
from scipy.ndimage import label


class Word(NamedTuple):
    text: str  # only its ASCII letters are meaningful
    x: float
    y: float
    size: float
    width: float


@dataclass
class Grid:
    """A stroke of walls, the words drawn since the grid before, and the numbers inside it."""

    walls: list
    words: list
    numbers: list = field(default_factory=list)

    def __post_init__(self):
        xs, ys = np.reshape(self.walls, (-1, 2)).T
        self.left, self.top, self.right, self.bottom = xs.min(), ys.min(), xs.max(), ys.max()

    def read(self, rows, cols):
        """Each cell's number, and its region as the walls show it."""
        cell = (self.right - self.left) / cols
        numbers = np.zeros((rows, cols), int)
        for word in self.numbers:
            numbers[int((word.y - self.top) / cell), int((word.x - self.left) / cell)] = int(word.text)
        open_ = np.ones((2 * rows + 1, 2 * cols + 1), bool)  # cells at odd places, and edges between them
        for wall in self.walls:
            x0, y0, x1, y1 = np.rint(2 * np.subtract(wall, [self.left, self.top] * 2) / cell).astype(int)
            open_[y0 : y1 + 1, x0 : x1 + 1] = False
        return numbers, label(open_)[0][1::2, 1::2] - 1


class Page:
    def __init__(self, page):
        self.source, self.words, self.pens, self.grids, self.xs, self.ys = page, [], [], [], [], []
        self.width, self.height = float(page.mediabox.width), float(page.mediabox.height)
        self.operators = set()
        scale, points, unclaimed = 1, [], []
        for values, operator in page.get_contents().operations:
            self.operators.add(operator)
            if operator == b"cm":
                scale *= float(values[0])
            elif operator == b"w":
                pen = float(values[0]) * scale
            elif operator in (b"m", b"l"):
                points.append((float(values[0]) * scale, -float(values[1]) * scale))
            elif operator == b"S":
                self.pens.append(pen)
                self.xs += [x + side * pen / 2 for x, _ in points for side in (-1, 1)]
                self.ys += [y + side * pen / 2 for _, y in points for side in (-1, 1)]
                if pen > 1.5 and len(points) >= 8:
                    self.grids.append(Grid(np.reshape(points, (-1, 4)).tolist(), unclaimed))
                    unclaimed = []
                points = []
            elif operator == b"Tf":
                font, size = page["/Resources"]["/Font"][values[0]], float(values[1]) * scale
            elif operator == b"Tm":
                x, y = float(values[4]) * scale, -float(values[5]) * scale
            elif operator == b"Tj":
                codes = values[0].original_bytes
                width = sum(font["/Widths"][code] for code in codes) * size / 1000
                word = Word(re.sub(r"[^ -~]", "~", codes.decode("latin-1")), x, y, size, width)
                self.words.append(word)
                self.xs += [x, x + width]
                self.ys += [y - 0.93 * size, y + 0.24 * size]
                grid = self.grids[-1] if self.grids else None
                inside = grid and grid.left < x < grid.right and grid.top < y < grid.bottom
                (grid.numbers if inside else unclaimed).append(word)
        self.text = " ".join(word.text for word in self.words)


def read_pages(file):
    reader = PdfReader(file)
    return reader, [Page(page) for page in reader.pages]
