"""The options that both commands that make puzzles take."""

from __future__ import annotations

import functools
from typing import Any

import click

from tilery.api.wishes import WishOptions, make_wishes
from tilery.cli.options import Command, Decorator, stacked
from tilery.model.puzzle import DIFFICULTIES
from tilery.puzzles.common import CLUE_SYMMETRIES


def wish_options(usual_grade: str, tiling: str) -> Decorator:
    """The grades and the clues, as `wishes: Wishes`. `tiling` is the word for what --distinct compares."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_wishes(**given: Any) -> Any:
            wishes = make_wishes(**{name: given.pop(name) for name in WishOptions.__annotations__})
            return command(wishes=wishes, **given)

        return stacked(
            with_wishes,
            click.option(
                "--difficulty",
                metavar="GRADES",
                help=f"{', '.join(DIFFICULTIES)}. With several, such as easy,hard, COUNT puzzles of each.  "
                f"[default: {usual_grade}]",
            ),
            click.option("--clues", metavar="RANGE", help="The number of clues, such as 24..28."),
            click.option(
                "--clue-symmetry",
                type=click.Choice(CLUE_SYMMETRIES, case_sensitive=False),
                help="Place the clues symmetrically.  [default: none]",
            ),
            click.option(
                "--clue-places", metavar="FILE", help="Clues stand exactly on the # of this drawing."
            ),
            click.option(
                "--distinct", is_flag=True, help=f"No two puzzles share a {tiling}, even turned or flipped."
            ),
        )

    return decorate
