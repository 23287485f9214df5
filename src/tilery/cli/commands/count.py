"""`tilery count`."""

from __future__ import annotations

import json
from dataclasses import replace
from pathlib import Path

import click

from tilery.api.family import Family
from tilery.api.options import Question
from tilery.cli.options import board_argument, rule_options, work_options
from tilery.cli.output import PICTURE_FORMATS, choose_picture_or_text, open_output, output_options
from tilery.cli.pictures import diagram_options
from tilery.model.board import Board
from tilery.model.errors import InputError
from tilery.model.numbers import decimal
from tilery.render.style import Style
from tilery.system.budget import BEYOND_ANY_MACHINE, Estimate, byte_size
from tilery.system.resources import Resources

FORMATS = ("text", "csv", "json")
LONGEST_SECONDS = 100 * 365 * 86400  # an estimate of more is put in words


@click.command("count")
@board_argument
@rule_options
@click.option(
    "--by", metavar="WHAT", help="A count for each number of: walls, regions, or a piece such as T4."
)
@click.option("--up-to-symmetry", is_flag=True, help="Count turned and flipped copies as one.")
@click.option("--estimate", is_flag=True, help="Do not count; say what counting would need.")
@click.option("--scheduler", metavar="ADDRESS", help="Count on the Dask cluster at this address.")
@output_options(*FORMATS)
@diagram_options
@work_options
def command(
    board: Board,
    question: Question,
    by: str | None,
    up_to_symmetry: bool,
    estimate: bool,
    scheduler: str | None,
    output: Path | None,
    format: str | None,
    style: Style,
    resources: Resources,
) -> None:
    """Print the exact number of tilings of BOARD.

    BOARD is ROWSxCOLS, or a file that draws cells as # and holes as dots.
    With --by, the result is a table, or a chart with -o FILE.png, .svg, .pdf or .tex.
    """
    chosen = choose_picture_or_text(output, format, FORMATS, style)
    family = Family(*question.on(board), replace(resources, scheduler=scheduler))
    if estimate and up_to_symmetry:
        raise InputError("--estimate covers the plain count only: leave out --up-to-symmetry")
    if estimate and scheduler:
        raise InputError("--estimate is for a count on this machine: leave out --scheduler")
    if output is not None and chosen in PICTURE_FORMATS:
        if estimate:
            raise InputError("--estimate has no chart: write a .txt, .csv or .json file")
        if by is None:
            raise InputError("one count makes no chart: add --by walls, --by regions or --by PIECE")
        from tilery.render.figures.chart import blank_chart_diagram

        blank_chart_diagram()._check(output, style)
        family.chart(by, up_to_symmetry=up_to_symmetry).write(output, style)
        return
    if family._why_empty:
        resources.reporter.notice(f"There is no tiling: {family._why_empty}.")
    if estimate:
        need = family.estimate(by)
        if need.remark:
            resources.reporter.notice(need.remark)
        lines = _estimate_lines(need, chosen)
    elif by is None:
        count = decimal(family.count_up_to_symmetry() if up_to_symmetry else family.count)
        lines = {"text": [count], "csv": ["count", count], "json": [json.dumps({"count": count})]}[chosen]
    else:
        counts = family.count_by(by, up_to_symmetry=up_to_symmetry)
        if not counts and not family._why_empty:  # or there would be no output at all
            resources.reporter.notice("There is no tiling.")
        lines = _count_lines(counts, by, chosen)
    with open_output(output) as out:
        out.writelines(f"{line}\n" for line in lines)


def _count_lines(counts: dict[int, int], by: str, format: str) -> list[str]:
    texts = {value: decimal(count) for value, count in counts.items()}
    if format == "json":
        return [json.dumps({"by": by, "count": decimal(sum(counts.values())), "counts": texts})]
    if format == "csv":
        return ["value,count", *(f"{value},{count}" for value, count in texts.items())]
    return [f"{value} {count}" for value, count in texts.items()]


def _estimate_lines(need: Estimate, format: str) -> list[str]:
    fields = {"states": need.states, "memory": need.memory, "disk": need.disk, "seconds": need.seconds}
    absurd = max(need.memory, need.disk) >= BEYOND_ANY_MACHINE or need.seconds > LONGEST_SECONDS
    words = "out of reach" if absurd else "" if need.known else "unknown"
    if format == "json":
        return [json.dumps({**dict.fromkeys(fields), "verdict": words} if words else fields)]
    if format == "csv":
        return [",".join(fields), ",".join(words or str(figure) for figure in fields.values())]
    if words:
        return [f"{name}: {words}" for name in ("states", "memory", "disk", "time")]
    states = f"{need.states:,}" if need.states < 10**15 else f"{need.states:.3g}"
    return [
        f"states: {states}",
        f"memory: {byte_size(need.memory)}",
        f"disk: {byte_size(need.disk)}",
        f"time: {duration(need.seconds)}",
    ]


def duration(seconds: float) -> str:
    for unit, length in (("years", 365 * 86400), ("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.3g} {unit}"
    return f"{seconds:.3g} seconds"
