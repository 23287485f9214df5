"""`tilery recurrence`."""

from __future__ import annotations

import json
from pathlib import Path

import click

from tilery.api.options import Question
from tilery.api.strips import recurrence_diagram, recurrence_of
from tilery.cli.messages import notice
from tilery.cli.options import rule_options, work_options
from tilery.cli.output import PICTURE_FORMATS, choose_picture_or_text, open_output, output_options
from tilery.cli.pictures import picture_options
from tilery.counting.reference.recurrence import Recurrence
from tilery.model.errors import InputError
from tilery.render.style import Style
from tilery.system.resources import Resources

FORMATS = ("text", "json")


@click.command("recurrence")
@click.argument("width", type=click.IntRange(min=1))
@rule_options
@click.option("--minimal", is_flag=True, help="The shortest linear recurrence of the counts.")
@click.option("--count-states", is_flag=True, help="Only the number of slice states.")
@click.option("--states", is_flag=True, help="Picture: the states alone, without the steps.")
@output_options(*FORMATS)
@picture_options
@work_options
def command(
    width: int,
    question: Question,
    minimal: bool,
    count_states: bool,
    states: bool,
    output: Path | None,
    format: str | None,
    style: Style,
    resources: Resources,
) -> None:
    """Show the slice states of boards WIDTH cells wide, and the steps from row to row."""
    chosen = choose_picture_or_text(output, format, FORMATS, style)
    if states and chosen not in PICTURE_FORMATS:
        raise InputError("--states needs -o with a .png, .svg, .pdf or .tex file")
    if (minimal or count_states) and chosen in PICTURE_FORMATS:
        raise InputError("--minimal and --count-states give text or JSON, not a picture")
    if output is not None and chosen in PICTURE_FORMATS:
        from tilery.render.figures.method import blank_states_diagram

        blank_states_diagram(width)._check(output, style)
    found = recurrence_of(width, question, resources, minimal, count_states)
    if output is not None and chosen in PICTURE_FORMATS and isinstance(found, Recurrence):
        recurrence_diagram(found, states=states).write(output, style, warn=notice)
        return
    if isinstance(found, int):
        text = str(found)  # a bare number is JSON too
    else:
        text = json.dumps(found.as_json()) if chosen == "json" else found.equations().rstrip("\n")
    with open_output(output) as out:
        print(text, file=out)
