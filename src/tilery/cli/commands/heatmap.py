"""`tilery heatmap`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

import click

from tilery.api.family import Family
from tilery.api.options import Question
from tilery.cli.messages import notice
from tilery.cli.options import board_argument, rule_options, work_options
from tilery.cli.output import PICTURE_FORMATS, choose_picture_or_text, open_output, output_options
from tilery.cli.pictures import picture_options
from tilery.model.board import Board
from tilery.model.numbers import decimal
from tilery.render.style import Style
from tilery.system.resources import Resources

FORMATS = ("text", "json", "csv")
SIDES = ("right", "below")


@click.command("heatmap")
@board_argument
@rule_options
@output_options(*FORMATS)
@picture_options
@work_options
def command(
    board: Board,
    question: Question,
    output: Path | None,
    format: str | None,
    style: Style,
    resources: Resources,
) -> None:
    """Show each edge's exact chance of being a wall in a uniform tiling of BOARD.

    The result is numbers, or a heat map with -o FILE.png, .svg, .pdf or .tex.
    """
    chosen = choose_picture_or_text(output, format, FORMATS, style)
    family = Family(*question.on(board), resources)
    if output is not None and chosen in PICTURE_FORMATS:
        from tilery.render.figures.heat import blank_heat_diagram

        blank_heat_diagram(family._board)._check(output, style)
        family.heat_map().write(output, style, warn=notice)
        return
    lines = list({"text": _as_text, "json": _as_json, "csv": _as_csv}[chosen](family))
    with open_output(output) as out:
        out.writelines(f"{line}\n" for line in lines)


def _as_text(family: Family) -> Iterator[str]:
    names = (("to the right of", "column"), ("below", "row"))
    for (side, line), chances in zip(names, family.wall_chances(), strict=True):
        if chances.size:
            wraps = chances.shape == family.shape
            yield f"Chance of a wall {side} each cell" + f" (the last {line} meets the first)" * wraps
            yield from (" ".join(f"{chance:.4f}" for chance in row) for row in chances)


def _as_json(family: Family) -> Iterator[str]:
    walls = zip(SIDES, family.wall_counts(), strict=True)
    fields = {side: [[decimal(int(count)) for count in row] for row in counts] for side, counts in walls}
    wrap = {"wrap": family._board.wrap} if family._board.wrap else {}
    yield json.dumps({"count": decimal(family.count), **wrap, **fields})


def _as_csv(family: Family) -> Iterator[str]:
    yield "row,col,side,tilings,chance"
    for side, counts in zip(SIDES, family.wall_counts(), strict=True):
        for row, line in enumerate(counts.tolist()):
            for col, count in enumerate(line):
                yield f"{row},{col},{side},{decimal(count)},{count / family.count}"
