"""`tilery jigsaw`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import click

from tilery.api.files import data_subject
from tilery.api.jigsaws import make_request
from tilery.api.options import GivenOptions, Question
from tilery.api.puzzle import Jigsaw
from tilery.api.puzzles import read_puzzles
from tilery.cli.messages import how_uniform
from tilery.cli.options import approximate_options, question_options, report_seed, seed_option, work_options
from tilery.cli.output import write_batches
from tilery.cli.puzzle_output import PuzzleOutput, diagonals_option, puzzle_output_options
from tilery.cli.wish_options import wish_options
from tilery.model.batch import Batch
from tilery.model.errors import InputError
from tilery.model.jigsaw import bare_layout, default_boxes
from tilery.model.puzzle import Grid
from tilery.model.ranges import parse_range
from tilery.model.symmetry import SYMMETRIES
from tilery.puzzles.jigsaw.attempts import MAX_EXACT
from tilery.puzzles.jigsaw.maker import SEARCH_SECONDS, Request, checked_size, draw_layouts, make_puzzles
from tilery.puzzles.jigsaw.shapes import Shapes
from tilery.puzzles.wishes import Wishes
from tilery.render.files import save_figures
from tilery.render.subjects import tilings_subject
from tilery.sampler.draw import new_seed
from tilery.system.resources import Resources

AS_TILINGS = ("text", "line", "jsonl", "json")  # the formats in which a bare layout is written as a tiling


def _side(_context: click.Context, _parameter: click.Parameter, text: str | None) -> int | None:
    """N, given as 9 or as 9x9."""
    if text is None:
        return None
    if not (side := re.fullmatch(r"\s*([-+]?[0-9]{1,18})\s*(?:[xX×*]\s*\1\s*)?", text)):
        raise InputError(f"a jigsaw is square: give its size as 9 or 9x9, not {text[:40]!r}")
    return int(side[1])


@click.command("jigsaw")
@click.argument("size", metavar="[N]", callback=_side, required=False)
@click.option("-n", "count", type=click.IntRange(min=0), default=1, metavar="COUNT", help="How many puzzles.")
@seed_option
@wish_options("easy or medium", "layout")
@diagonals_option
@click.option(
    "--symmetry",
    type=click.Choice(("none", *SYMMETRIES), case_sensitive=False),
    help="The symmetry of the layout.  [default: none]",
)
@click.option("--no-bars", is_flag=True, help="No region is a whole row or column.")
@click.option("--no-boxes", is_flag=True, help="No region is a square.")
@click.option("--no-cuts", is_flag=True, help="No straight wall cuts the board in two.")
@click.option("--perimeter", metavar="RANGE", help="The perimeter of every region, such as 14..18.")
@click.option("--walls", metavar="RANGE", help="The number of walls between cells. Fewer is more compact.")
@question_options(GivenOptions)
@click.option("--layout", metavar="FILE", help="Make COUNT puzzles on each layout in this file.")
@click.option("--layout-only", is_flag=True, help="Write fillable layouts, with no clues.")
@click.option(
    "--timeout",
    type=float,
    default=SEARCH_SECONDS,
    metavar="SECONDS",
    help=f"Give up if nothing has been found by then; inf for never.  [default: {SEARCH_SECONDS:g}]",
)
@approximate_options
@puzzle_output_options
@work_options
def command(
    size: int | None,
    question: Question,
    count: int,
    seed: int | None,
    no_bars: bool,
    no_boxes: bool,
    no_cuts: bool,
    perimeter: str | None,
    layout: str | None,
    layout_only: bool,
    output: PuzzleOutput,
    resources: Resources,
    wishes: Wishes,
    diagonals: bool,
    **options: Any,
) -> None:
    """Make NxN jigsaw sudoku that have exactly one solution. N is 9, or the size of a drawing.

    Every layout that can be filled is equally likely. From size 10 to 16 that holds only nearly.

    \b
    tilery jigsaw --difficulty hard --symmetry half-turn --clue-symmetry half-turn -o puzzle.png
    tilery jigsaw 6 -n 12 --no-bars -o booklet.pdf
    tilery jigsaw --given motif.txt --walls 52..58 -o puzzle.png
    """
    if layout_only and (layout or wishes != Wishes(distinct=wishes.distinct)):
        raise InputError(
            "--layout-only makes no clues, so it takes no --layout, --difficulty, --clues, "
            "--clue-places or --clue-symmetry"
        )
    if layout_only and output.is_page:
        raise InputError("a .html page plays puzzles, but --layout-only makes no clues")
    shapes = Shapes(no_bars, no_boxes, no_cuts, parse_range(perimeter, "perimeter"))
    layouts, diagonals = ([], diagonals) if layout is None else _read_layouts(layout, diagonals)
    request = make_request(
        size, question, layouts, shapes=shapes, wishes=wishes, diagonals=diagonals, **options
    )
    _check_output(output, request, count, layout_only)
    chosen = new_seed() if seed is None else seed
    if layout_only:
        batches = draw_layouts(request, count, chosen, resources)
    else:
        puzzles = make_puzzles(request, count, chosen, resources)
    if seed is None:  # only now, so that a refusal stands alone
        report_seed(chosen)
    if request.approximate and not request.layouts:
        resources.reporter.notice(
            "approximate: "
            + f"past size {MAX_EXACT}, " * (not options["approximate"])
            + f"the layouts are {how_uniform(request.sweeps)}"
        )
    if layout_only:
        _write_layouts(batches, diagonals, output)
    else:
        output.write(puzzles)


def _read_layouts(file: str, diagonals: bool) -> tuple[list[Grid], bool]:
    """The layouts, and whether their diagonals count, by the flag or by the file."""
    puzzles = [puzzle for puzzle in read_puzzles(file, kind="jigsaw") if isinstance(puzzle, Jigsaw)]
    rules = {diagonals or puzzle.diagonals for puzzle in puzzles}
    if len(rules) > 1:
        raise InputError(
            "only some of these layouts have diagonals: part the file in two, or add --diagonals"
        )
    return [puzzle.regions for puzzle in puzzles], any(rules)


def _check_output(output: PuzzleOutput, request: Request, count: int, layout_only: bool) -> None:
    """Refuse what could not be written before any table is built, by trying an empty grid of each size."""
    sizes = [checked_size(len(layout)) for layout in request.layouts] or [request.size]
    blank_of = {size: bare_layout(default_boxes(size), diagonals=request.diagonals) for size in set(sizes)}
    blanks = [blank_of[size] for size in sizes]
    if not layout_only:
        subject = None
    elif output.is_picture:
        subject = replace(tilings_subject(numbered=False), tolerates=frozenset())
        if request.approximate and "ranks" in output.style.labels:
            raise InputError("an approximate layout has no rank to label it with: leave out --label ranks")
    elif output.format in AS_TILINGS and not request.diagonals:
        subject = data_subject(output.format)
    elif output.style.solutions is not None:
        raise InputError("--layout-only makes no clues, so it takes no --solutions or --no-solutions")
    else:
        subject = None
    output.check_blanks(blanks, count * len(request.wishes.grades), subject)


def _write_layouts(batches: Iterator[Batch], diagonals: bool, output: PuzzleOutput) -> None:
    """As tilings, or as empty puzzles where a format holds nothing else or the diagonals count."""
    if output.path and output.is_picture:
        figures = (replace(figure, diagonals=diagonals) for batch in batches for figure in batch.figures())
        save_figures(figures, output.path, output.style)
    elif output.format in AS_TILINGS and not diagonals:
        write_batches(batches, output.path, output.format)
    else:
        output.write(bare_layout(batch.labels[0], batch.exact, diagonals) for batch in batches)
