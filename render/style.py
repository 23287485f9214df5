"""The options that every picture takes."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypedDict

from tilery.model.errors import InputError
from tilery.render.scene.marks import Colour
from tilery.render.scene.paints import Painting, read_fills, read_palette, read_values

if TYPE_CHECKING:
    from tilery.render.figures.region_types import Kind

STYLES = ("colour", "grey", "line")
SPELLINGS = {
    "color": "colour",
    "gray": "grey",
    "greyscale": "grey",
    "grayscale": "grey",
    "neighbors": "neighbours",
}
COLOURINGS = ("neighbours", "shape", "orientation", "size")
LABELS = ("sizes", "ranks", "numbers", "grades")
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
MAX_TEXT = 1000
MAX_CELL_PIXELS = 20_000  # for a cell that is given as a length
RANGES = {"cell_size": (2, 5000), "dpi": (10, 4800), "columns": (1, 20_000), "per_page": (1, 200)}


class StyleOptions(TypedDict, total=False):
    """The fields of `Style`, for functions that take them as keywords."""

    style: str
    colour_by: str
    palette: str | Iterable[Any] | None
    fills: Any
    values: Any
    no_grid: bool
    cell_size: int | str | None
    dpi: int
    transparent: bool
    title: str
    author: str
    caption: str | None
    labels: str | Sequence[str]
    columns: int | None
    paper: str | None
    per_page: int | None
    solutions: bool | None
    font: str | os.PathLike[str] | None


@dataclass(frozen=True, kw_only=True)
class Style:
    """How to draw. None leaves a choice to the layout."""

    style: str = "colour"
    colour_by: str = "neighbours"
    palette: str | Iterable[Any] | None = None
    fills: Any = field(default=None, compare=False)  # a colour for each region or cell
    values: Any = field(default=None, compare=False)  # a number for each region or cell
    no_grid: bool = False
    cell_size: int | str | None = None  # pixels, or a length such as "8mm"
    dpi: int = DEFAULT_DPI  # pixels to the inch, which gives SVG and PDF their size too
    transparent: bool = False
    title: str = ""
    author: str = ""
    caption: str | None = None  # under the whole picture; "" also hides the figures' own captions
    labels: str | Sequence[str] = ()
    columns: int | None = None
    paper: str | None = None
    per_page: int | None = None
    solutions: bool | None = None  # by default a booklet has them and a picture does not
    font: str | os.PathLike[str] | None = None
    # These are no options. They say how a file stands among all the figures that are drawn together: the
    # number of its first figure, and the numbering of the kinds of region.
    first_number: int = 1
    kinds: Mapping[Kind, int] | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        self._check_fills()
        if isinstance(self.cell_size, str) and self.cell_size.strip().isdecimal():
            object.__setattr__(self, "cell_size", int(self.cell_size))
        labels = self.labels.replace(",", " ").split() if isinstance(self.labels, str) else self.labels
        object.__setattr__(self, "labels", tuple(_one_of("label", label, LABELS) for label in labels))
        object.__setattr__(self, "title", self.title or "")
        object.__setattr__(self, "author", self.author or "")
        if self.paper is not None:
            object.__setattr__(self, "paper", str(self.paper).strip().lower())
            if self.paper != "fit":
                paper_size(str(self.paper))
        for name, (low, high) in RANGES.items():
            value = getattr(self, name)
            if (value is None and name != "dpi") or (name == "cell_size" and self.cell_length):
                continue
            if not isinstance(value, Integral) or not low <= int(value) <= high:
                what = name.replace("_", " ")
                raise InputError(f"{what} must be a whole number from {low} to {high:,}, not {value!r}")
            object.__setattr__(self, name, int(value))
        if self.cell_length and not 2 <= (self.cell_pixels or 0) <= MAX_CELL_PIXELS:
            raise InputError(
                f"a cell of {self.cell_size} is not from 2 to {MAX_CELL_PIXELS:,} pixels at this `dpi`"
            )
        for name, text in (("title", self.title), ("author", self.author), ("caption", self.caption or "")):
            if not isinstance(text, str) or len(text) > MAX_TEXT:
                raise InputError(f"the {name} must be text of at most {MAX_TEXT:,} characters")
        if self.per_page and self.paper == "fit":
            raise InputError("a number of figures per page needs a size of paper, not 'fit'")

    def _check_fills(self) -> None:
        object.__setattr__(self, "style", _one_of("style", self.style, STYLES))
        object.__setattr__(self, "colour_by", _one_of("`colour_by`", self.colour_by, COLOURINGS))
        if self.palette is not None:  # as codes, so that reading them again gives the same colours
            codes = tuple("#{:02x}{:02x}{:02x}".format(*colour) for colour in read_palette(self.palette))
            object.__setattr__(self, "palette", codes)
        chosen = self.fill_options
        if chosen and self.style == "line":
            raise InputError(f"`style` line has no fills, so it does not go with `{chosen[0]}`")
        if len(chosen) > 1 and ("fills" in chosen or chosen[:2] == ["colour_by", "values"]):
            raise InputError(f"`{chosen[0]}` and `{chosen[1]}` both pick the fills: give one of them")

    @property
    def fill_options(self) -> list[str]:
        """The names of the options given that say how regions are filled."""
        given = {
            "colour_by": self.colour_by != "neighbours",
            "fills": self.given_fills,
            "values": self.given_values,
            "palette": self.palette,
        }
        return [name for name, value in given.items() if value]

    @cached_property
    def colours(self) -> tuple[Colour, ...]:
        """The user's palette, if any."""
        return () if self.palette is None else read_palette(self.palette)

    @cached_property
    def given_fills(self) -> Painting[Colour] | None:
        return None if self.fills is None else read_fills(self.fills)

    @cached_property
    def given_values(self) -> Painting[float] | None:
        return None if self.values is None else read_values(self.values)

    @property
    def cell_length(self) -> float | None:
        """The side of a cell in millimetres, if it was given as a length."""
        if not isinstance(self.cell_size, str):
            return None
        match = re.fullmatch(rf"{_NUMBER}\s*{_UNIT}", self.cell_size.strip().lower())
        if not match or not float(match[1]):
            raise InputError(
                f"cell size must be a whole number of pixels or a length such as 8mm, not {self.cell_size!r}"
            )
        return float(match[1]) * MILLIMETRES[match[2]]

    @property
    def cell_pixels(self) -> float | None:
        """The side of a cell, if it was given. A length is not rounded, so that it stays true."""
        if isinstance(self.cell_size, str):
            return (self.cell_length or 0) * self.dpi / MILLIMETRES["in"]
        return self.cell_size

    @property
    def heading(self) -> str:
        """The text above a picture."""
        return f"{self.title} by {self.author}".strip() if self.author else self.title

    @property
    def wants_pages(self) -> bool:
        """Whether the options put the picture on pages of a given size."""
        return self.paper not in (None, "fit") or self.per_page is not None

    @property
    def page_size(self) -> tuple[float, float]:
        """The width and height of a page in millimetres, for a picture that goes on pages."""
        return paper_size(self.paper or "a4")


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
    width, height = (
        float(match[1]) * MILLIMETRES[match[2] or match[4]],
        float(match[3]) * MILLIMETRES[match[4]],
    )
    least, most = PAPER_SIDES
    if not (least <= width <= most and least <= height <= most):
        raise InputError(f"each side of the paper must be from {least} to {most:,} mm, which {paper} is not")
    return width, height


def make_style(options: StyleOptions) -> Style:
    """The style that a user's keywords ask for."""
    known = list(StyleOptions.__annotations__)
    for name in options:
        if name not in known:
            raise InputError(f"unknown picture option {name!r}: choose from {', '.join(known)}")
    return Style(**options)


def _one_of(what: str, value: str, choices: Sequence[str]) -> str:
    name = str(value).lower()
    name = SPELLINGS.get(name, name)
    if name not in choices:
        raise InputError(f"unknown {what} {value!r}: choose from {', '.join(choices)}")
    return name
