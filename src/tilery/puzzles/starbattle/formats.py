"""The table of the formats of a Star Battle, and the writers of its plain grids."""

from string import ascii_uppercase

from tilery.formats.sites import puzzlink_signature
from tilery.puzzles.kind import PuzzleFormat, lazy_format
from tilery.puzzles.starbattle.puzzle import StarBattle
from tilery.puzzles.writing import puzzlekit_text


def _header(puzzle: StarBattle) -> str:
    return f"{puzzle.size} {puzzle.size} {puzzle.stars}"


def _write_grid(puzzle: StarBattle) -> str:
    rows = ("".join(ascii_uppercase[region] for region in row) for row in puzzle.regions.tolist())
    return "\n".join([_header(puzzle), *rows])


def _write_puzzlekit(puzzle: StarBattle) -> str:
    return puzzlekit_text(_header(puzzle), (puzzle.regions + 1).tolist())


_SMALL = {"cannot hold a Star Battle below 4x4": lambda p: p.size < 4}  # Its header would pass for a row.

FORMATS = {
    "grid": PuzzleFormat(_write_grid, limits=_SMALL, multiline=True),
    "puzzlekit": PuzzleFormat(_write_puzzlekit, limits=_SMALL, multiline=True),
    "puzzlink": lazy_format(puzzlink_signature("starbattle"), "starbattle.sites", "link"),
}
