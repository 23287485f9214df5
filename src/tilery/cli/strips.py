"""The commands for many boards at once."""

import json
from collections.abc import Iterator

import click

import tilery
from tilery.cli.flags import Invocation, command

STATES_FEATURES = tilery.Diagram.features | {"columns"}


@command(tilery.count_table, formats=("text", "csv", "bfile"))
def table_command(call: Invocation) -> None:
    """Count the tilings of many rectangles. One pass gives all the lengths of a width.

    With --size n, each board's regions have as many cells as it has columns.
    """
    format, shapes = call.output.format, tilery.table_shapes(call.given["rows"], call.given.get("cols"))
    heights, widths = (sorted(set(sides)) for sides in zip(*shapes, strict=True))
    if format == "bfile" and len(shapes) > max(len(heights), len(widths)):
        raise tilery.InputError(
            "a b-file is one sequence: give one number for --rows or --cols, or no --cols"
        )
    counts = call(tilery.count_table)
    if format == "bfile":
        lines = [f"{shape[len(widths) > 1]} {count}" for shape, count in counts.items()]
    elif format == "csv":
        lines = ["rows,cols,count", *(f"{row},{col},{count}" for (row, col), count in counts.items())]
    elif "cols" not in call.given:
        lines = _aligned([[f"{row}x{col}", count] for (row, col), count in counts.items()])
    else:
        body = [[row, *(counts.get((row, col), "-") for col in widths)] for row in heights]
        lines = _aligned([["rows\\cols", *widths], *body])
    call.output.write_lines(lines)


def _aligned(table: list[list[str | int]]) -> list[str]:
    cells = [list(map(str, row)) for row in table]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)) for row in cells]


@command(tilery.recurrence, tilery.recurrence_diagram, formats=("text", "json"), features=STATES_FEATURES)
@click.argument("width", type=click.IntRange(min=1))
def recurrence_command(call: Invocation, width: int) -> None:
    """Show the slice states of boards WIDTH cells wide, and the steps from row to row."""
    if not call.output.is_picture:
        call.output.write_lines(_recurrence_lines(call, width))
    elif call.given.keys() & {"minimal", "count_states"}:
        raise tilery.InputError("--minimal and --count-states give text or JSON, not a picture")
    else:
        call.output.write(call(tilery.recurrence_diagram, width))


def _recurrence_lines(call: Invocation, width: int) -> Iterator[str]:
    if "states" in call.given:
        raise tilery.InputError("--states needs -o with a .png, .svg, .pdf or .tex file")
    found = call(tilery.recurrence, width)
    if isinstance(found, int):
        yield str(found)  # A bare number is JSON too.
    else:
        yield json.dumps(found.as_json()) if call.output.format == "json" else found.equations().rstrip("\n")
