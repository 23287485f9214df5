"""The measures of a book's pages, which keep the rules of print-on-demand printers such as Amazon KDP."""

from __future__ import annotations

from dataclasses import dataclass

from tilery.render.book.booklet import MM, PAGE_DPI, POINT
from tilery.render.style import Style

INCH = PAGE_DPI
LEAST_LINE = 0.76 * POINT  # the printer asks for 0.75, and a PDF rounds its numbers
LEAST_WALL = 1.8 * POINT  # so that a wall still stands out from the thinnest line allowed
GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75}  # inches, for a book of up to so many pages
MARGIN = 0.5 * INCH  # twice what the printer asks for
BEYOND_GUTTER = 0.3 * INCH  # a pencil cannot reach as far into the fold as an eye can


@dataclass(frozen=True)
class Sizes:
    """The sizes of type, and of the cells of a puzzle."""

    least: float  # no digit in a grid is smaller
    small: float  # running heads and page numbers
    body: float
    heading: float
    title: float
    wanted_cell: float  # the most puzzles go on a page that leave cells this large
    largest_cell: float


USUAL = Sizes(7.05 * POINT, 8.5 * POINT, 10 * POINT, 18 * POINT, 30 * POINT, 7.5 * MM, 14 * MM)
LARGE_PRINT = Sizes(16.05 * POINT, 16.05 * POINT, 16.05 * POINT, 26 * POINT, 40 * POINT, 14 * MM, 22 * MM)


@dataclass(frozen=True)
class Design:
    style: Style
    large_print: bool = False
    links: bool = False
    gutter: float = min(GUTTERS.values())

    @property
    def sizes(self) -> Sizes:
        return LARGE_PRINT if self.large_print else USUAL

    @property
    def width(self) -> int:
        return round(self.style.page_size[0] * MM)

    @property
    def height(self) -> int:
        return round(self.style.page_size[1] * MM)

    @property
    def room(self) -> float:
        """The width between the margins."""
        return self.width - self.left(1) - MARGIN

    def left(self, page: int) -> float:
        """The left margin. Odd pages are on the right, so the fold is to their left."""
        return self.gutter * INCH + BEYOND_GUTTER if page % 2 else MARGIN

    @property
    def top(self) -> float:
        """Where a page's contents start, below its running head."""
        return MARGIN + 1.5 * self.sizes.small + 4 * MM

    @property
    def bottom(self) -> float:
        """Where they end, above the page number."""
        return self.height - MARGIN - 1.3 * self.sizes.small - 4 * MM
