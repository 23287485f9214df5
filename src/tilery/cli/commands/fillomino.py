"""`tilery fillomino`."""

from __future__ import annotations

import functools
from pathlib import Path

import click
import numpy as np

from tilery.cli.messages import how_uniform
from tilery.cli.options import approximate_options, report_seed, seed_option, work_options
from tilery.cli.puzzle_output import PuzzleOutput, puzzle_output_options
from tilery.cli.wish_options import wish_options
from tilery.formats.boards import parse_board
from tilery.formats.puzzle_writers import WRITERS
from tilery.model.fillomino import HOLE, FillominoRecord
from tilery.model.ranges import parse_range
from tilery.puzzles.fillomino.maker import DEFAULT_SIZES, Request, generate
from tilery.puzzles.wishes import Wishes
from tilery.sampler.draw import new_seed
from tilery.system.resources import Resources


@click.command("fillomino")
@click.argument("board")
@click.option("-n", "count", type=click.IntRange(min=0), default=1, metavar="COUNT", help="How many puzzles.")
@seed_option
@click.option(
    "--size", default=DEFAULT_SIZES, show_default=True, metavar="SIZES", help="Region sizes in the solution."
)
@wish_options("any, with as few clues as an expert one", "solution")
@click.option("--clue-every-region", is_flag=True, help="Leave at least one clue in each region.")
@approximate_options
@functools.partial(puzzle_output_options, formats=("text", "jsonl", "json", "html", *WRITERS["fillomino"]))
@work_options
def command(
    board: str,
    count: int,
    seed: int | None,
    size: str,
    wishes: Wishes,
    clue_every_region: bool,
    approximate: bool,
    sweeps: int | None,
    output: PuzzleOutput,
    resources: Resources,
) -> None:
    """Make Fillomino puzzles that have exactly one solution.

    BOARD is ROWSxCOLS, the side of a square, or a file with # for a cell and . for a hole. Past about 5x5 the
    solution is shaped for a good puzzle, and is no longer uniform.

    \b
      tilery fillomino 10x10 --difficulty medium --clue-symmetry half-turn
    """
    shape = parse_board(f"{board}x{board}" if board.isdecimal() and not Path(board[:99]).is_file() else board)
    request = Request(shape, parse_range(size), wishes, clue_every_region, approximate, sweeps)
    output.check_blanks([FillominoRecord(np.where(shape.mask, 0, HOLE))], count * len(wishes.grades))
    chosen = new_seed() if seed is None else seed
    puzzles = generate(request, count, chosen, resources)
    if seed is None:  # only now, so that a refusal stands alone
        report_seed(chosen)
    if approximate:
        resources.reporter.notice(f"approximate: the solutions are {how_uniform(sweeps)}")
    elif request.shaped:
        resources.reporter.notice(
            "not exact: on a board this large, solutions come from a Markov chain and are shaped for good "
            "puzzles; --approximate keeps them nearly uniform"
        )
    output.write(puzzles)
