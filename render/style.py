"""The options of pictures, and the style that they make.

Each option says what it `needs` of an output. `saving/subjects.py` refuses it for any output without that.
"""

import os
import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Annotated, Any, TypedDict, Unpack

from tilery.model.errors import InputError
from tilery.model.options import (
    SWITCH,
    Option,
    Settings,
    ValueType,
    choice,
    declared,
    number,
    read_options,
    some_of,
    text,
)
from tilery.render.paints import read_fills, read_palette, read_values

STYLES = ("colour", "grey", "line")  # of any picture; one of tilings may also be "cut"
LABELS = ("sizes", "ranks", "numbers", "grades", "pieces")
PAPERS = {  # width and height, in millimetres
    "a0": (841, 1189),
    "a1": (594, 841),
    "a2": (420, 594),
    "a3": (297, 420),
    "a4": (210, 297),
    "a5": (148, 210),
    "a6": (105, 148),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
}
PAPER_SIDES = (50, 5080)  # millimetres; some PDF readers refuse a longer page
MILLIMETRES = {"mm": 1.0, "cm": 10.0, "in": 25.4}
_NUMBER, _UNIT = r"(\d+(?:\.\d*)?|\.\d+)", "(mm|cm|in)"
DEFAULT_DPI = 300
MAX_CELL_PIXELS = 20_000  # for a cell that is given as a length


def paper_size(paper: str) -> tuple[float, float]:
    """The width and height in millimetres of a paper such as "a4", "6x9in" or "150x230mm"."""
    text = str(paper).strip().lower()
    if text in PAPERS:
        return PAPERS[text]
    match = re.fullmatch(rf"{_NUMBER}\s*{_UNIT}?\s*[x\N{{MULTIPLICATION SIGN}}]\s*{_NUMBER}\s*{_UNIT}", text)
    if not match:
        raise InputError(
            f"unknown paper {paper!r}: choose from {', '.join(PAPERS)}, "
            "or give a width and a height with their unit, such as 6x9in or 150x230mm"
        )
    width = float(match[1]) * MILLIMETRES[match[2] or match[4]]
    height = float(match[3]) * MILLIMETRES[match[4]]
    least, most = PAPER_SIDES
    if not (least <= width <= most and least <= height <= most):
        raise InputError(f"each side of the paper must be from {least} to {most:,} mm, which {paper} is not")
    return width, height


def _read_paper(value: object, _name: str) -> str:
    if (paper := str(value).strip().lower()) != "fit":
        paper_size(paper)
    return paper


def _read_cell_size(value: object, name: str) -> object:
    if isinstance(value, str) and not value.strip().isdecimal():
        return value
    return number(2, 5000).read(int(value) if isinstance(value, str) else value, name)


def _read_labels(value: object, _name: str) -> tuple[str, ...]:
    words = value if isinstance(value, list | tuple | set) else [value]
    return some_of(" ".join(map(str, words)).replace(",", " ").split(), "label", LABELS)


_picture = partial(Option, "Picture", needs="picture")
_figures = partial(Option, "Tilings and puzzles in a picture", needs="figures")
_regions, _fills = partial(_figures, needs="regions"), partial(_figures, needs="fills", flags=())
_text = partial(Option, "Words", text(1000), needs="credits")
_SIDE, _FILE = ValueType("SIDE", _read_cell_size), ValueType("FILE")
_COLOURING = choice("`colour_by`", ("neighbours", "shape", "orientation", "size"))
_PALETTE = ValueType("COLOURS", lambda value, _name: read_palette(value))
_FILLS = ValueType("COLOURS", lambda value, _name: read_fills(value))
_VALUES = ValueType("NUMBERS", lambda value, _name: read_values(value))
_STYLE = choice("style", (*STYLES, "cut"))
_LABEL = ValueType("", _read_labels).with_words(LABELS)
_PAPER = ValueType("PAPER", _read_paper, words=(*PAPERS, "fit"))


class StyleOptions(TypedDict, total=False):
    """How to draw. Where an option has no default, the layout decides."""

    title: Annotated[str, _text("The title, which stands above a picture.", "")]
    author: Annotated[str, _text("The author, for pictures, puzzle files and links.", "")]
    caption: Annotated[
        str | None, _text("The text below a picture. An empty one hides each figure's own.", needs="caption")
    ]
    style: Annotated[
        str, _picture(_STYLE, "Fills in colour, in grey, or none; or outlines to cut.", "colour")
    ]
    cell_size: Annotated[int | str | None, _picture(_SIDE, "A cell's side, in pixels or as 8mm or 0.5in.")]
    dpi: Annotated[int, _picture(number(10, 4800), "Pixels to the inch, in SVG and PDF too.", DEFAULT_DPI)]
    transparent: Annotated[bool, _picture(SWITCH, "No white background.")]
    font: Annotated[str | os.PathLike[str] | None, _picture(_FILE, "A TrueType font.", usual="DejaVu Sans")]
    colour_by: Annotated[
        str,
        _regions(
            _COLOURING,
            "What picks the fills.",
            "neighbours",
            usual="neighbours; for lozenges, orientation",
            flags=("--colour-by", "--color-by"),
        ),
    ]
    palette: Annotated[str | Iterable[Any] | None, _regions(_PALETTE, "The fills, such as gold,red,#77aadd.")]
    fills: Annotated[Any, _fills(_FILLS, "A colour for each region or cell.")]
    values: Annotated[Any, _fills(_VALUES, "A number for each region or cell.")]
    no_grid: Annotated[bool, _figures(SWITCH, "No lines between the cells of a region.")]
    labels: Annotated[
        str | Sequence[str], _figures(_LABEL, "Label each figure.", (), flags=("--label",), repeats=True)
    ]
    columns: Annotated[int | None, _figures(number(1, 20_000), "Figures side by side.", needs="columns")]
    paper: Annotated[str | None, _figures(_PAPER, "A PDF's pages, such as a4 or 6x9in, or fit for one.")]
    per_page: Annotated[int | None, _figures(number(1, 200), "Figures on each page of a PDF.")]
    solutions: Annotated[
        bool | None,
        _figures(
            ValueType("", SWITCH.read, bool),
            "Show the solutions.",
            usual="at the back of a booklet",
            flags=("--solutions/--no-solutions",),
            needs="solutions",
        ),
    ]


class Style(Settings):
    """The settings of `StyleOptions`, which are checked against each other."""

    # These are not options. The first two place one file among all the figures that are drawn together.
    first_number = 1  # the number of its first figure
    region_types: Any = None  # the numbering of the types of region
    colouring_is_chosen = False  # whether `colour_by` was given, even as its default

    def __init__(self, **options: Unpack[StyleOptions]) -> None:
        super().__init__(**vars(read_options(StyleOptions, options)))
        self.colouring_is_chosen = options.get("colour_by") is not None
        if self.cell_length and not 2 <= (self.cell_pixels or 0) <= MAX_CELL_PIXELS:
            limits = f"from 2 to {MAX_CELL_PIXELS:,} pixels"
            raise InputError(f"a cell of {self.cell_size} is not {limits} at this `dpi`")
        if self.per_page and self.paper == "fit":
            raise InputError("a number of figures per page needs a size of paper, not 'fit'")
        chosen = ["colour_by"] * (self.colour_by != "neighbours")
        chosen += [name for name in ("fills", "values", "palette") if getattr(self, name)]
        if chosen and self.style in ("line", "cut"):
            raise InputError(f"`style` {self.style} has no fills, so it does not go with `{chosen[0]}`")
        if len(chosen) > 1 and ("fills" in chosen or chosen[:2] == ["colour_by", "values"]):
            raise InputError(f"`{chosen[0]}` and `{chosen[1]}` both pick the fills: give one of them")

    @property
    def chosen(self) -> list[str]:
        """The names of the options that differ from their defaults."""
        options = declared(StyleOptions).items()
        return [name for name, option in options if getattr(self, name) != option.read(None, name)]

    @property
    def cell_length(self) -> float | None:
        """The side of a cell in millimetres, if it was given as a length."""
        if not isinstance(size := self.cell_size, str):
            return None
        match = re.fullmatch(rf"{_NUMBER}\s*{_UNIT}", size.strip().lower())
        if not match or not float(match[1]):
            raise InputError(f"`cell_size` must be a number of pixels or a length such as 8mm, not {size!r}")
        return float(match[1]) * MILLIMETRES[match[2]]

    @property
    def cell_pixels(self) -> float | None:
        """The side of a cell in pixels, if it was given. A length is not rounded, so that it stays true."""
        length = self.cell_length
        return self.cell_size if length is None else length * self.dpi / MILLIMETRES["in"]  # type: ignore[no-any-return]

    @property
    def has_backdrop(self) -> bool:
        """Whether a picture in vectors lies on a white rectangle, which a cutter would take for a part."""
        return not self.transparent and self.style != "cut"

    @property
    def heading(self) -> str:
        """The text above a picture."""
        return f"{self.title} by {self.author}".strip() if self.author else str(self.title)

    @property
    def wants_pages(self) -> bool:
        """Whether the options put the picture on pages of a given size."""
        return self.paper not in (None, "fit") or self.per_page is not None

    @property
    def page_size(self) -> tuple[float, float]:
        """The width and height of a page in millimetres, for a picture that goes on pages."""
        return paper_size(self.paper or "a4")
