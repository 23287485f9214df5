"""The font, and fitting users' text into a width."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tilery.model.errors import InputError
from tilery.render.scene.colours import INK
from tilery.render.scene.marks import Align, Colour, Text
from tilery.render.style import Style

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

BUNDLED_FONT = Path(__file__).parent / "fonts" / "DejaVuSans.ttf"
LEADING = 1.3  # the distance between lines, as a multiple of the font size
VIRAMA = 9  # its combining class in Unicode
_MEASURING_SIZE = 200


def font_path(style: Style) -> str:
    return os.fspath(style.font or BUNDLED_FONT)


@lru_cache(maxsize=64)
def load_font(path: str, size: float) -> FreeTypeFont:
    from PIL import ImageFont

    try:
        # The other layout engine depends on a system library, so its results vary between machines.
        return ImageFont.FreeTypeFont(path, size, layout_engine=ImageFont.Layout.BASIC)
    except OSError as error:
        cause = "it is not a TrueType font" if Path(path).is_file() else "there is no such file"
        raise InputError(f"cannot read the font {path}: {cause}") from error


def clean(text: str) -> str:
    """`text` on one line, with accents joined to their letters and without what XML cannot hold."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(
        c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs") and c not in "\ufffe\uffff"
    )


def check_letters(text: str, style: Style) -> None:
    """Refuse text that a PNG or PDF would get wrong: empty boxes, or letters in the wrong order."""
    if text.isascii() and style.font is None:
        return
    for index, letter in enumerate(whole := clean(text)):
        if letter == " ":
            continue
        text = whole[max(0, index - 30) : index + 30]  # A message quotes only a part of a long text.
        if unicodedata.bidirectional(letter) in ("R", "AL"):
            raise InputError(f"right-to-left text such as {text!r} can only be drawn in an SVG")
        # Indic scripts reorder and join letters at their vowel signs and viramas.
        if unicodedata.category(letter) == "Mc" or unicodedata.combining(letter) == VIRAMA:
            raise InputError(f"text whose letters are joined, such as {text!r}, can only be drawn in an SVG")
        if _glyph(font_path(style), letter) == _glyph(font_path(style), "\U0010ffff"):
            raise InputError(
                f"a PNG or PDF cannot show {letter!r} (U+{ord(letter):04X}) in {text!r}: "
                "change the text or write an SVG, or give `font` a TrueType file that has it"
            )


@lru_cache(maxsize=4096)
def _glyph(path: str, letter: str) -> tuple[float, bytes]:
    font = load_font(path, 24)
    return font.getlength(letter), bytes(font.getmask(letter))


def text_width(text: str, size: float, style: Style) -> float:
    return sum(_advance(font_path(style), letter) for letter in text) * size


@lru_cache(maxsize=4096)
def _advance(path: str, letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0  # in an SVG the viewer supplies these letters, a full em wide
    return load_font(path, _MEASURING_SIZE).getlength(letter) / _MEASURING_SIZE


class Paragraph(NamedTuple):
    lines: Sequence[str]
    size: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING

    def marks(self, x: float, top: float, align: Align = "centre", colour: Colour = INK) -> Iterator[Text]:
        for index, line in enumerate(self.lines):
            yield Text(line, x, top + self.size * (1 + index * LEADING), self.size, colour, align)


def fitted_size(texts: Sequence[str], size: float, width: float, style: Style) -> float:
    """`size`, made up to two fifths smaller if that keeps each text on one line."""
    widest = max((text_width(clean(text), size, style) for text in texts), default=0)
    return size if widest <= width else size * max(0.6, 0.999 * width / widest)


def wrap(text: str, size: float, width: float, style: Style) -> Paragraph:
    """Break `text` at spaces to fit `width`, and inside a word that is wider than that on its own."""
    lines: list[str] = []
    rest = clean(text)
    while rest:
        used, fits = 0.0, 0
        while fits < len(rest) and (used := used + text_width(rest[fits], size, style)) <= width:
            fits += 1
        if fits < len(rest) and " " in rest[: fits + 1]:
            fits = rest.rindex(" ", 0, fits + 1)
        fits = max(fits, 1)
        lines.append(rest[:fits])
        rest = rest[fits:].lstrip()
    return Paragraph(lines, size)


def paragraph(text: str, size: float, width: float, style: Style) -> Paragraph:
    return wrap(text, fitted_size([text], size, width, style), width, style)


def shortened(text: str, size: float, width: float, style: Style) -> str:
    """`text`, or as much of it as fits on one line with an ellipsis."""
    if text_width(clean(text), size, style) <= width:
        return clean(text)
    return wrap(text, size, width - size, style).lines[0] + "…"
