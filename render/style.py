"""The options that every picture takes."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from numbers import Integral
from typing import TypedDict

from ..model.errors import InputError

STYLES = ("colour", "grey", "line")
SPELLINGS = {"color": "colour", "gray": "grey", "greyscale": "grey", "grayscale": "grey"}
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
RANGES = {"cell_size": (2, 5000), "dpi": (10, 4800), "columns": (1, 20_000), "per_page": (1, 200)}


class StyleOptions(TypedDict, total=False):
    """The fields of `Style`, for functions that take them as keywords."""

    style: str
    cell_size: int | None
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
    cell_size: int | None = None  # pixels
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

    def __post_init__(self) -> None:
        labels = self.labels.replace(",", " ").split() if isinstance(self.labels, str) else self.labels
        object.__setattr__(self, "labels", tuple(_one_of("label", label, LABELS) for label in labels))
        object.__setattr__(self, "style", _one_of("style", self.style, STYLES))
        object.__setattr__(self, "title", self.title or "")
        object.__setattr__(self, "author", self.author or "")
        if self.paper is not None:
            object.__setattr__(self, "paper", str(self.paper).strip().lower())
            if self.paper != "fit":
                paper_size(str(self.paper))
        for name, (low, high) in RANGES.items():
            value = getattr(self, name)
            if value is None and name != "dpi":
                continue
            if not isinstance(value, Integral) or not low <= int(value) <= high:
                what = name.replace("_", " ")
                raise InputError(f"{what} must be a whole number from {low} to {high:,}, not {value!r}")
            object.__setattr__(self, name, int(value))
        for name, text in (("title", self.title), ("author", self.author), ("caption", self.caption or "")):
            if not isinstance(text, str) or len(text) > MAX_TEXT:
                raise InputError(f"the {name} must be text of at most {MAX_TEXT:,} characters")
        if self.per_page and self.paper == "fit":
            raise InputError("a number of figures per page needs a size of paper, not 'fit'")

    @property
    def heading(self) -> str:
        """The text above a picture."""
        return f"{self.title} by {self.author}".strip() if self.author else self.title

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
    known = [field.name for field in fields(Style)]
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
