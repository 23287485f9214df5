"""Rules: which tilings of a board belong to a family."""

from __future__ import annotations

from dataclasses import dataclass

from .board import Cell
from .ranges import Sizes

# A free polyomino: the least of its eight turned and flipped copies, each as sorted cells from (0, 0).
Piece = tuple[Cell, ...]


@dataclass(frozen=True)
class Rule:
    """Every field is a further condition on a tiling; the default allows any connected regions."""

    sizes: Sizes = Sizes()
    regions: int | None = None
    fillomino: bool = False
    pieces: tuple[Piece, ...] = ()
    once: bool = False
    symmetry: str | None = None  # a key of symmetry.MAPS
