"""Making Fillomino puzzles: draw a uniform solution, then take clues away while it stays the only one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypedDict, Unpack

import numpy as np

from ...api.options import make_rule
from ...formats.boards import BoardLike, parse_board
from ...model.board import Board
from ...model.errors import InputError, TileryError
from ...model.labels import region_sizes
from ...model.numbers import whole_number
from ...model.ranges import RangeLike
from ...sampler.draw import Draws, Seed, bit_generator, draw_tilings, raw_words
from ...system.resources import Resources, make_resources
from ..base import DIFFICULTIES, check_difficulty, clue_orbits
from . import _fillomino
from .puzzle import HOLE, Fillomino, check_shape, from_kernel, to_kernel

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
    size: RangeLike = DEFAULT_SIZES
    difficulty: str | None = None
    clue_symmetry: str | None = None
    clue_every_region: bool = False
    approximate: bool = False
    sweeps: int | None = None


def generate(request: Request, count: int, seed: Seed, resources: Resources) -> Iterator[Fillomino]:
    """The first `count` puzzles of `seed`. A bad request is refused at once; the puzzles come as needed."""
    count = whole_number(count, "the number of puzzles", least=0)
    check_shape(request.board.rows, request.board.cols)
    check_difficulty(request.difficulty)
    orbits = _orbits(request.board, request.clue_symmetry)
    rule = make_rule(size=request.size, fillomino=True)
    if seed is None or isinstance(seed, np.random.Generator | np.random.SeedSequence):
        seed = int(raw_words(bit_generator(seed), 1)[0])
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
) -> Iterator[Fillomino]:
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
) -> Iterator[Fillomino | None]:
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
        yield Fillomino(
            from_kernel(clues, cols, hole=HOLE),
            solution=from_kernel(solution, cols, hole=0),
            difficulty=DIFFICULTIES[level],
            techniques=tuple(techniques),
            exact=draws.exact,
        )


class _Options(TypedDict, total=False):
    seed: Seed
    size: RangeLike
    difficulty: str | None
    clue_symmetry: str | None
    clue_every_region: bool
    approximate: bool
    sweeps: int | None
    threads: int | None
    memory: str | int | None
    cache: bool


def fillominoes(
    count: int,
    board: BoardLike | int,
    cols: int | None = None,
    /,
    *,
    seed: Seed = None,
    size: RangeLike = DEFAULT_SIZES,
    difficulty: str | None = None,
    clue_symmetry: str | None = None,
    clue_every_region: bool = False,
    approximate: bool = False,
    sweeps: int | None = None,
    threads: int | None = None,
    memory: str | int | None = None,
    cache: bool = True,
) -> Iterator[Fillomino]:
    """`count` Fillomino puzzles, each with exactly one solution; they do not depend on `threads`.

    The board is rows and columns, "ROWSxCOLS", a file or a mask. Each solution is drawn uniformly from those
    whose regions have an allowed `size`: exactly, or on a large board by a chain if `approximate`.
    `difficulty` is easy, medium, hard or expert; without it, a search removes what clues it can.
    `clue_symmetry` is half-turn, quarter-turn, mirror or diagonal. `clue_every_region` leaves no region
    without a clue.
    """
    if cols is None and isinstance(board, int):
        raise InputError(f"give the columns as well as the rows, as in fillomino({board}, {board})")
    shape = parse_board(board if cols is None else (whole_number(board, "rows"), cols))  # type: ignore[arg-type]
    request = Request(shape, size, difficulty, clue_symmetry, clue_every_region, approximate, sweeps)
    return generate(request, count, seed, make_resources(threads=threads, memory=memory, cache=cache))


def fillomino(board: BoardLike | int, cols: int | None = None, /, **options: Unpack[_Options]) -> Fillomino:
    """One Fillomino puzzle: the first of `fillominoes` with the same options.

    >>> fillomino(10, 10, seed=1, difficulty="hard", clue_symmetry="half-turn", approximate=True).difficulty
    'hard'
    """
    return next(fillominoes(1, board, cols, **options))
