"""The kinds of puzzle, as a printed page names them."""

from __future__ import annotations

from tilery.model.figure import Figure

JIGSAW, DIAGONAL_JIGSAW, FILLOMINO = "Jigsaw sudoku", "Diagonal jigsaw sudoku", "Fillomino"


def kind_name(puzzle: Figure) -> str:
    """The name of an unsolved puzzle's kind."""
    if puzzle.regions is None:
        return FILLOMINO
    return DIAGONAL_JIGSAW if puzzle.diagonals else JIGSAW
