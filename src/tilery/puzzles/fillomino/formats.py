"""The table of the formats of a Fillomino, and the writers of its plain grids."""

from functools import partial

from tilery.formats.sites import TATHAM, puzzlink_signature
from tilery.model.figure import UNKNOWN
from tilery.puzzles.fillomino.puzzle import HOLE, Fillomino
from tilery.puzzles.kind import PuzzleFormat, lazy_format
from tilery.puzzles.writing import puzzlekit_text


def _hides_header(puzzle: Fillomino) -> bool:
    """Whether a header would look like a row of this puzzle, and so its first row like a header."""
    return puzzle.clues.shape[1] == 2 and bool((puzzle.clues > 0).all())


def _is_long_column(puzzle: Fillomino) -> bool:
    """Whether a number such as 12 stands alone in its row, where it would be read back as two cells."""
    return puzzle.clues.shape[1] == 1 and bool(puzzle.clues.max() > 9)


def _write_grid(puzzle: Fillomino, one_line: bool = False) -> str:
    clues = puzzle.clues.tolist()
    one_line = one_line or _hides_header(puzzle) and clues[0] == [len(clues) - 1, 2]
    marks, width = {0: ".", UNKNOWN: "?", HOLE: "x"}, len(str(max(puzzle.clues.max(), 0)))
    rows = [[marks.get(clue) or str(clue) for clue in row] for row in clues]
    if one_line:
        text = "/".join((" " if width > 1 else "").join(row) for row in rows)
    else:
        text = "\n".join(" ".join(cell.rjust(width) for cell in row) for row in rows)
    # Without its slash, a puzzle of one row could be read back as a row of a larger one.
    return f"{len(rows)} 1\n{text}" if _is_long_column(puzzle) else text + "/" * (len(rows) == 1)


def _write_puzzlekit(puzzle: Fillomino) -> str:
    header = "{} {}".format(*puzzle.clues.shape) + "\n" * _hides_header(puzzle)
    return puzzlekit_text(header, puzzle.clues.tolist())


_LONG_COLUMN = {"cannot hold a single column with a clue above 9": _is_long_column}
_HOLES = {"cannot hold a board with holes": lambda p: HOLE in p.clues}
_MARKS = _HOLES | {'cannot hold a "?" clue': lambda p: UNKNOWN in p.clues}

FORMATS = {
    "line": PuzzleFormat(partial(_write_grid, one_line=True), limits=_LONG_COLUMN),
    "grid": PuzzleFormat(_write_grid, multiline=True),
    "puzzlekit": PuzzleFormat(_write_puzzlekit, limits=_MARKS, multiline=True),
    "tatham": lazy_format(TATHAM, "fillomino.sites", "filling", limits=_MARKS),
    "puzzlink": lazy_format(puzzlink_signature("fillomino(?:01)?"), "fillomino.sites", "link", limits=_HOLES),
}
