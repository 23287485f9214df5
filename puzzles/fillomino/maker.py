"""Making Fillomino puzzles: draw a uniform solution, then take clues away while it stays the only one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...model.board import Board
from ...model.errors import InputError, TileryError
from ...model.fillomino import HOLE, FillominoRecord, check_shape
from ...model.labels import region_sizes
from ...model.numbers import whole_number
from ...model.puzzle import DIFFICULTIES, check_difficulty
from ...model.ranges import Range
from ...model.rule import Rule
from ...sampler.draw import Draws, Seed, draw_tilings, raw_words
from ...system.resources import Resources
from ..common import clue_orbits, seed_for_grade, whole_seed
from . import _fillomino
from .solver import from_kernel, to_kernel

DEFAULT_SIZES = "1..9"
# Orders of removal tried on a solution before it is passed over for missing the grade. A large board seldom
# misses, so it gets only as many as have TRY_CELLS cells in all.
MOST_TRIES, TRY_CELLS = 30, 3_000
# The search for a grade ends after passing over, in a row, solutions with so many cells in all.
PATIENCE_CELLS = 5_000


@dataclass(frozen=True)
class Request:
    """Everything but the seed that decides which puzzles are made."""

    board: Board
    sizes: Range
    difficulty: str | None = None
    clue_symmetry: str | None = None
    clue_every_region: bool = False
    approximate: bool = False
    sweeps: int | None = None


def generate(request: Request, count: int, seed: Seed, resources: Resources) -> Iterator[FillominoRecord]:
    """The first `count` puzzles of `seed`. A bad request is refused at once; the puzzles come as needed."""
    count = whole_number(count, "the number of puzzles", least=0)
    check_shape(request.board.rows, request.board.cols)
    check_difficulty(request.difficulty)
    orbits = _orbits(request.board, request.clue_symmetry)
    rule = Rule(sizes=request.sizes, fillomino=True)
    seed = whole_seed(seed)
    if (
        request.approximate
    ):  # exact solutions are promised to be those that `sample` draws from the seed itself
        seed = seed_for_grade(seed, request.difficulty)
    draws = draw_tilings(request.board, rule, resources, seed, request.approximate, request.sweeps)
    # The removals have a stream of their own, so that the solutions are just those that `sample` draws.
    removals = np.random.PCG64(seed).jumped()
    return _puzzles(request, count, orbits, draws, removals, resources)


def _orbits(board: Board, symmetry: str | None) -> list[list[int]]:
    inside = board.mask.ravel()
    orbits = [orbit for orbit in clue_orbits(board.rows, board.cols, symmetry) if inside[orbit].any()]
    if sum(map(len, orbits)) != board.area:
        raise InputError(f"{symmetry} clue symmetry needs a board whose holes have that symmetry too")
    return orbits


def _puzzles(
    request: Request,
    count: int,
    orbits: list[list[int]],
    draws: Draws,
    removals: np.random.BitGenerator,
    resources: Resources,
) -> Iterator[FillominoRecord]:
    # The k-th attempt depends on the seed alone, and attempts are read in order: batching changes nothing.
    patience = max(10, PATIENCE_CELLS // request.board.area)
    batch_limit = resources.threads * max(1, 800 // request.board.area)
    made = misses = 0
    while made < count:
        batch = min(batch_limit, count - made + misses)
        for puzzle in _attempts(request, batch, orbits, draws, removals, resources.threads):
            misses = 0 if puzzle else misses + 1
            if misses == patience:
                raise TileryError(
                    f"found no {request.difficulty} puzzle on the board {request.board} in {patience:,} "
                    "solutions: try another difficulty, a larger board or more region sizes"
                )
            if puzzle:
                made += 1
                resources.reporter.progress("Making puzzles", made, count)
                yield puzzle
                if made == count:
                    return


def _attempts(
    request: Request,
    n: int,
    orbits: list[list[int]],
    draws: Draws,
    removals: np.random.BitGenerator,
    threads: int,
) -> Iterator[FillominoRecord | None]:
    """For each of the next `n` solutions its puzzle, or None if it gave none of the grade."""
    cols = request.board.cols
    solutions = [to_kernel(region_sizes(labels), labels < 0) for labels in draws.take(n).labels]
    seeds = raw_words(removals, n).tolist()
    grade = None if request.difficulty is None else DIFFICULTIES.index(request.difficulty)
    tries = min(MOST_TRIES, max(4, TRY_CELLS // request.board.area))
    results = _fillomino.dig(
        cols, solutions, seeds, orbits, grade, bool(request.clue_every_region), tries, threads
    )
    for solution, result in zip(solutions, results, strict=True):
        if result is None:
            yield None
            continue
        clues, (level, techniques) = result
        yield FillominoRecord(
            from_kernel(clues, cols, hole=HOLE),
            solution=from_kernel(solution, cols, hole=0),
            difficulty=DIFFICULTIES[level],
            techniques=tuple(techniques),
            exact=draws.exact,
        )
