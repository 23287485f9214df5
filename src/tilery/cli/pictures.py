"""The options shared by every command that can draw a picture."""

from __future__ import annotations

from dataclasses import fields
from functools import wraps
from typing import Any

import click

from tilery.cli.options import Command, stacked
from tilery.render.style import COLOURINGS, DEFAULT_DPI, LABELS, STYLES, Style


def _names(choices: tuple[str, ...]) -> str:
    return f"[{'|'.join(choices)}]"


# Every picture takes these.
_COMMON = (
    click.option(
        "--style", default="colour", metavar=_names(STYLES), help="Picture: fills (default colour)."
    ),
    click.option(
        "--cell-size", metavar="SIDE", help="Picture: the side of a cell, in pixels or as 8mm or 0.5in."
    ),
    click.option("--dpi", type=int, default=DEFAULT_DPI, help="Picture: pixels to the inch (default 300)."),
    click.option("--transparent", is_flag=True, help="Picture: no white background."),
    click.option("--title", default="", help="Picture: text above it."),
    click.option(
        "--author", default="", help="Who made it: goes with the title, into puzzle files and links too."
    ),
    click.option("--caption", help="Picture: text below it."),
    click.option("--font", metavar="FILE", help="Picture: a TrueType font to use instead of DejaVu Sans."),
)
# These have a meaning only for tilings and puzzles.
_OF_FIGURES = (
    click.option(
        "--colour-by",
        "--color-by",
        default="neighbours",
        metavar=_names(COLOURINGS),
        help="Picture: what picks a region's fill (default neighbours).",
    ),
    click.option("--palette", metavar="COLOURS", help="Picture: the fills, such as gold,tomato,#77aadd."),
    click.option("--no-grid", is_flag=True, help="Picture: no lines between the cells of a region."),
    click.option(
        "--label", "labels", multiple=True, metavar=_names(LABELS), help="Picture: label each figure."
    ),
    click.option("--columns", type=int, metavar="N", help="Sheet or booklet: figures side by side."),
    click.option(
        "--paper", metavar="PAPER", help="PDF: pages of a4, letter, a5, 6x9in, 150x230mm and so on; or fit."
    ),
    click.option("--per-page", type=int, metavar="N", help="Booklet: figures on a page."),
    click.option(
        "--solutions/--no-solutions",
        default=None,
        help="Show the puzzles' solutions. A booklet has them at the back by default.",
    ),
)


def diagram_options(command: Command) -> Command:
    """Add the options of every picture to `command`, which gets them as one argument, `style`."""
    return stacked(_with_style(command), *_COMMON)


def picture_options(command: Command) -> Command:
    """The same, with the options for sheets and booklets of figures."""
    return stacked(_with_style(command), *_COMMON, *_OF_FIGURES)


def _with_style(command: Command) -> Command:
    @wraps(command)
    def with_style(**arguments: Any) -> None:
        arguments["labels"] = ",".join(arguments.get("labels", ()))
        given = {field.name: arguments.pop(field.name) for field in fields(Style) if field.name in arguments}
        command(style=Style(**given), **arguments)

    return with_style
