"""`tilery table`."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from tilery.api.options import Question
from tilery.api.strips import Shape, count_shapes, means_columns, table_shapes
from tilery.cli.options import Command, rule_options, work_options
from tilery.cli.output import choose_format, open_output, output_options
from tilery.model.errors import InputError
from tilery.model.numbers import decimal
from tilery.system.resources import Resources

FORMATS = ("text", "csv", "bfile")


def _size_may_be_n(command: Command) -> Command:
    """Take `--size n` out of the rule before that is read, and pass it on as `size_is_n`."""

    @functools.wraps(command)
    def with_size(size: str | None, **given: Any) -> Any:
        size_is_n = means_columns(size)
        return command(size=None if size_is_n else size, size_is_n=size_is_n, **given)

    return with_size


@click.command("table")
@_size_may_be_n
@rule_options
@click.option("--rows", required=True, metavar="RANGE", help="Numbers of rows: 5, 1..10 or 2,4,6.")
@click.option("--cols", metavar="RANGE", help="Numbers of columns.  [default: square boards only]")
@click.option("--up-to-symmetry", is_flag=True, help="Count turned and flipped copies as one.")
@output_options(*FORMATS)
@work_options
def command(
    question: Question,
    size_is_n: bool,
    rows: str,
    cols: str | None,
    up_to_symmetry: bool,
    output: Path | None,
    format: str | None,
    resources: Resources,
) -> None:
    """Count the tilings of many rectangles. One pass gives all the lengths of a width.

    With --size n, each board's regions have as many cells as it has columns.
    """
    chosen = choose_format(output, format, FORMATS)
    shapes = table_shapes(rows, cols)
    heights, widths = (sorted(set(sides)) for sides in zip(*shapes, strict=True))
    is_sequence = len(shapes) == max(len(heights), len(widths))
    if chosen == "bfile" and not is_sequence:
        raise InputError(
            "a b-file is one sequence: give one number for --rows or --cols, or leave out --cols"
        )
    counts = count_shapes(shapes, question, resources, up_to_symmetry, size_is_n)
    if chosen == "bfile":
        index = 1 if len(widths) > 1 else 0
        lines = [f"{shape[index]} {decimal(count)}" for shape, count in counts.items()]
    elif chosen == "csv":
        lines = [
            "rows,cols,count",
            *(f"{row},{col},{decimal(count)}" for (row, col), count in counts.items()),
        ]
    elif cols is None:
        lines = list(_aligned([[f"{row}x{col}", decimal(count)] for (row, col), count in counts.items()]))
    else:
        lines = list(_aligned(_grid(heights, widths, counts)))
    with open_output(output) as out:
        out.writelines(f"{line}\n" for line in lines)


def _grid(heights: list[int], widths: list[int], counts: dict[Shape, int]) -> list[list[str]]:
    body = [
        [str(row), *(decimal(counts[row, col]) if (row, col) in counts else "-" for col in widths)]
        for row in heights
    ]
    return [["rows\\cols", *map(str, widths)], *body]


def _aligned(cells: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True))
