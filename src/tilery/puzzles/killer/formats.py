"""The table of the formats of a Killer, and the writer of its plain grids."""

import numpy as np

from tilery.formats.sites import FPUZZLES, SUDOKUPAD, TATHAM
from tilery.puzzles.killer.puzzle import Killer
from tilery.puzzles.kind import PuzzleFormat, lazy_format
from tilery.puzzles.writing import puzzlekit_text


def _write_puzzlekit(puzzle: Killer) -> str:
    rows = puzzle._sum_grid().tolist() + (puzzle.cages + 1).tolist()
    return puzzlekit_text(f"{puzzle.size} {puzzle.size}", rows)


_WHOLE = {"needs every cell in a cage that shows its sum": lambda p: p.cages.min() < 0 or not all(p.sums)}
_PLAIN = {"holds a Killer only with the usual boxes and no clues": lambda p: not p._is_plain}
_SOLO = {
    "holds Killers up to 9x9": lambda p: p.size > 9,
    "cannot hold a cage of one cell": lambda p: np.bincount(p.cages.ravel()).min() == 1,
}
_EVERYTHING = ("credits", "solutions", "diagonals")

FORMATS = {
    "puzzlekit": PuzzleFormat(_write_puzzlekit, limits=_PLAIN | _WHOLE, multiline=True),
    "tatham": lazy_format(TATHAM, "killer.sites", "solo", holds=["diagonals"], limits=_WHOLE | _SOLO),
    "fpuzzles": lazy_format(FPUZZLES, "killer.sites", "fpuzzles", holds=_EVERYTHING),
    "sudokupad": lazy_format(SUDOKUPAD, "killer.sites", "sudokupad", holds=_EVERYTHING, solutions_up_to=9),
}
