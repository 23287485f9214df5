"""What the solvers and the makers of both kinds of puzzle share."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from tilery.model.deduction import Deduction
from tilery.model.errors import InputError
from tilery.model.numbers import whole_number
from tilery.model.puzzle import DIFFICULTIES, Grid
from tilery.model.symmetry import MAPS, SYMMETRIES
from tilery.sampler.draw import Seed, bit_generator, raw_words

Status = Literal["unique", "multiple", "none", "unknown"]

CLUE_SYMMETRIES = ("none", *SYMMETRIES)


@dataclass(frozen=True, eq=False)
class Outcome:
    """What a solver found. The public `Verdict` is this together with its puzzle."""

    status: Status
    solution: Grid | None = None
    second: Grid | None = None
    difficulty: str | None = None
    techniques: tuple[str, ...] = ()
    reason: str | None = None
    chains: tuple[int, ...] = ()  # the length of each chain on the solving path
    steps: tuple[Deduction, ...] | None = None  # that path, if it was asked for


def whole_seed(seed: Seed) -> int:
    """`seed` as a number. Batches read ahead, and how far must not show in a caller's generator."""
    if seed is None or isinstance(seed, np.random.Generator | np.random.SeedSequence):
        return int(raw_words(bit_generator(seed), 1)[0])
    return whole_number(seed, "the seed", least=0)


def seed_for_grade(seed: int, difficulty: str | None) -> int:
    """A seed of its own for each grade, so that a book of several grades repeats no layout or solution."""
    if difficulty is None:
        return seed
    return int(
        np.random.SeedSequence(seed, spawn_key=[DIFFICULTIES.index(difficulty)]).generate_state(1, np.uint64)[
            0
        ]
    )


def check_timeout(timeout: float | None) -> None:
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout!r}")


def clue_orbits(rows: int, cols: int, symmetry: str | None) -> list[list[int]]:
    """The groups of cells, as indices in reading order, that are all given or all blank."""
    if symmetry is not None and symmetry not in CLUE_SYMMETRIES:
        raise InputError(f"unknown clue symmetry {symmetry!r}: choose from {', '.join(CLUE_SYMMETRIES)}")
    cells = np.arange(rows * cols).reshape(rows, cols)
    move = MAPS["identity" if symmetry in (None, "none") else str(symmetry)]
    if move(cells).shape != cells.shape:
        raise InputError(f"{symmetry} clue symmetry needs a square board, not {rows}x{cols}")
    # Four steps of any of these maps lead back to the start.
    images = np.stack([cells, move(cells), move(move(cells)), move(move(move(cells)))]).reshape(4, -1)
    return [sorted(set(orbit)) for orbit in images.T.tolist() if orbit[0] == min(orbit)]
