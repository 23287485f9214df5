"""The table of the formats of a jigsaw, and the writers of its plain grids."""

from functools import partial
from string import ascii_uppercase

from tilery.formats.sites import FPUZZLES, SUDOKUPAD, TATHAM
from tilery.puzzles.jigsaw.puzzle import Jigsaw
from tilery.puzzles.kind import PuzzleFormat, lazy_format
from tilery.puzzles.writing import puzzlekit_text


def _write_letters(puzzle: Jigsaw, gap: str) -> str:
    """The clues and then the regions, one character to a cell, with a `gap` after each row."""
    digits = "." + ("123456789" if puzzle.size <= 9 else ascii_uppercase)
    grids = ((digits, puzzle.clues), (ascii_uppercase, puzzle.regions))
    return (2 * gap).join(
        gap.join("".join(marks[n] for n in row) for row in grid.tolist()) for marks, grid in grids
    )


def _write_puzzlekit(puzzle: Jigsaw) -> str:
    rows = puzzle.clues.tolist() + (puzzle.regions + 1).tolist()
    return puzzlekit_text(f"{puzzle.size} {puzzle.size}", rows)


_LETTERS = {"has one letter for each digit, so sizes up to 26: use puzzlekit or jsonl": lambda p: p.size > 26}
_NINE = {"holds only 9x9 jigsaws": lambda p: p.size != 9}
_EVERYTHING = ("credits", "solutions", "diagonals")
_SUDOKUWIKI = r"(?i)(?:https?://)?(?:www\.)?sudokuwiki\.org/(?P<page>[^?]*)\??(?P<query>[^#]*).*"
_SUMOCUE = "(?i)sumocue(?P<version>..)(?P<body>.*)"

FORMATS = {
    "line": PuzzleFormat(partial(_write_letters, gap=""), limits=_LETTERS),
    "grid": PuzzleFormat(partial(_write_letters, gap="\n"), limits=_LETTERS, multiline=True),
    "puzzlekit": PuzzleFormat(_write_puzzlekit, multiline=True),
    "tatham": lazy_format(TATHAM, "jigsaw.sites", "solo", holds=["diagonals"]),
    "fpuzzles": lazy_format(FPUZZLES, "jigsaw.fpuzzles", "link", holds=_EVERYTHING),
    # SudokuPad reads a stored digit above 9 as "?", and would then reject the right answer.
    "sudokupad": lazy_format(SUDOKUPAD, "jigsaw.sudokupad", "link", holds=_EVERYTHING, solutions_up_to=9),
    "sudokuwiki": lazy_format(_SUDOKUWIKI, "jigsaw.sites", "sudokuwiki", limits=_NINE),
    "sumocue": lazy_format(_SUMOCUE, "jigsaw.sites", "sumocue", holds=["diagonals"], limits=_NINE),
}
