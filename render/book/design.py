"""The measures of printed pages. A book's follow the rules of print-on-demand printers such as Amazon KDP."""

from collections.abc import Iterator
from typing import NamedTuple

from tilery.render.book.words import Words
from tilery.render.style import MILLIMETRES, PAPERS, Style

PAGE_DPI = 720  # a scene is a whole number of pixels, and at this scale that keeps the paper's size
POINT, MM, INCH = PAGE_DPI / 72, PAGE_DPI / 25.4, PAGE_DPI
LEAST_LINE = 0.76 * POINT  # the printer asks for 0.75, and a PDF rounds its numbers
MARGIN = 0.5 * INCH  # twice what the printer asks for
GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75}  # inches, for a book of up to so many pages
# The inner margin is wider than the gutter, because a pencil cannot reach as far into the fold as an eye can.
INNER_MARGINS = {pages: (gutter + 0.3) * INCH for pages, gutter in GUTTERS.items()}
DARKENING = 0.07  # This makes the palest fill a grey of 10%, which is the lightest that the printer allows.
# The printer's limits. Sizes are in inches.
FEWEST_PAGES, MOST_LETTER_PAGES = 24, 590
SIDES = {"wide": (4, 8.5), "high": (6, 11.69)}


class TypeSizes(NamedTuple):
    """The sizes of type, and of the cells and walls of a puzzle."""

    least: float  # no digit in a grid is smaller
    small: float  # running heads and page numbers
    body: float
    heading: float
    title: float
    wanted_cell: float  # the most puzzles go on a page that leave cells this large
    largest_cell: float
    least_wall: float  # so that a wall still stands out from the lines between cells
    solution_cell: float  # as `wanted_cell`, for the solutions


USUAL = TypeSizes(
    7.05 * POINT, 8.5 * POINT, 10 * POINT, 18 * POINT, 30 * POINT, 7.5 * MM, 14 * MM, 1.8 * POINT, 3.8 * MM
)
LARGE_PRINT = TypeSizes(
    16.05 * POINT, 16.05 * POINT, 16.05 * POINT, 26 * POINT, 40 * POINT, 14 * MM, 22 * MM, 2.6 * POINT, 0
)
BOOKLET = USUAL._replace(least=0, largest_cell=17 * MM)


class Design:
    """The type, the margins and the words that the pages of one book or booklet share."""

    def __init__(
        self, style: Style, sizes: TypeSizes, links: bool, inner: float, outer: float, words: Words
    ) -> None:
        self.words = words
        self.style, self.sizes, self.links, self.inner, self.outer = style, sizes, links, inner, outer
        self.for_press = sizes.least > 0  # a booklet does not keep a printer's rules
        self.width, self.height = (round(side * MM) for side in style.page_size)
        self.room = self.width - inner - outer
        self.label_height = 1.3 * sizes.body + 1.2 * MM
        # The contents of a book's page lie between its running head and its page number.
        self.top = MARGIN + 1.5 * sizes.small + 4 * MM
        self.bottom = self.height - MARGIN - 1.3 * sizes.small - 4 * MM


def limits_passed(style: Style, pages: int) -> Iterator[str]:
    """The ways in which a book of so many pages falls outside the printer's limits."""
    for side, (how, (least, most)) in zip(style.page_size, SIDES.items(), strict=True):
        if not least <= (inches := round(side / MILLIMETRES["in"], 2)) <= most:
            yield f"the paper is {inches:g} in {how}, and Amazon KDP prints from {least} to {most} in"
    if pages < FEWEST_PAGES:
        yield f"the book has {pages} pages, and Amazon KDP needs at least {FEWEST_PAGES}"
    is_letter = all(
        abs(side - usual) < 1 for side, usual in zip(style.page_size, PAPERS["letter"], strict=True)
    )
    if is_letter and pages > MOST_LETTER_PAGES:
        yield f"the book has {pages} pages, and Amazon KDP prints at most {MOST_LETTER_PAGES} on letter paper"
