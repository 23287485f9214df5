"""Puzzles as text, in every format."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, cast

from tilery.formats.box_writers import text_drawing
from tilery.model.deduction import needs_text
from tilery.model.errors import InputError, TileryError
from tilery.model.figure import UNKNOWN
from tilery.saving.subjects import PICTURE_FORMATS

if TYPE_CHECKING:
    from tilery.puzzles.fillomino.puzzle import Fillomino
    from tilery.puzzles.jigsaw.puzzle import Jigsaw
    from tilery.puzzles.puzzle import Puzzle

HOLE = -2


def _site(path: str) -> Callable[[Any], str]:
    module, name = path.split(".")
    return lambda puzzle: getattr(import_module(f"tilery.formats.sites.{module}"), name)(puzzle)


def _in_letters(puzzle: Jigsaw, gap: str) -> str:
    """The clues and then the regions, one character to a cell, with a `gap` after each row."""
    if puzzle.size > 26:
        raise TileryError(
            "this format has one letter for each digit, so sizes up to 26: use puzzlekit or jsonl"
        )
    digits = "." + ("123456789" if puzzle.size <= 9 else ascii_uppercase)
    grids = ((digits, puzzle.clues), (ascii_uppercase, puzzle.regions))
    return (2 * gap).join(
        gap.join("".join(marks[n] for n in row) for row in grid.tolist()) for marks, grid in grids
    )


def _hides_header(puzzle: Puzzle) -> bool:
    """Whether a header would look like a row of this puzzle, and so its first row like a header."""
    return puzzle.kind == "fillomino" and puzzle.clues.shape[1] == 2 and bool((puzzle.clues > 0).all())


def _puzzlekit(puzzle: Puzzle) -> str:
    from tilery.formats.puzzle_cells import check_writable

    check_writable(puzzle, "puzzlekit text")
    rows = puzzle.clues.tolist() + (
        (cast("Jigsaw", puzzle).regions + 1).tolist() if puzzle.kind == "jigsaw" else []
    )
    header = "{} {}".format(*puzzle.clues.shape) + "\n" * _hides_header(puzzle)
    return "\n".join([header, *(" ".join(str(n or "-") for n in row) for row in rows)])


def _fillomino(puzzle: Fillomino, one_line: bool) -> str:
    one_line = one_line or _hides_header(puzzle) and puzzle.clues[0].tolist() == [len(puzzle.clues) - 1, 2]
    marks, width = {0: ".", UNKNOWN: "?", HOLE: "x"}, len(str(max(puzzle.clues.max(), 0)))
    rows = [
        [(marks.get(n) or str(n)).rjust(0 if one_line else width) for n in row]
        for row in puzzle.clues.tolist()
    ]
    text = ("/" if one_line else "\n").join(
        (" " if width > 1 or not one_line else "").join(row) for row in rows
    )
    if len(rows[0]) == 1 and width > 1:  # a lone number such as 12 would read back as two cells
        if one_line:
            raise TileryError("the line format cannot hold a single column with a clue above 9")
        return f"{len(rows)} 1\n{text}"
    return text + "/" * (len(rows) == 1)  # or puzzles of one row could read back as the rows of one puzzle


WRITERS: dict[str, dict[str, Callable[[Any], str]]] = {
    "jigsaw": {
        "line": partial(_in_letters, gap=""),
        "grid": partial(_in_letters, gap="\n"),
        "puzzlekit": _puzzlekit,
        "tatham": _site("tatham.write_solo"),
        "fpuzzles": _site("fpuzzles.write"),
        "sudokupad": _site("sudokupad.write"),
        "sudokuwiki": _site("sudokuwiki.write"),
        "sumocue": _site("sumocue.write"),
    },
    "fillomino": {
        "line": partial(_fillomino, one_line=True),
        "grid": partial(_fillomino, one_line=False),
        "puzzlekit": _puzzlekit,
        "tatham": _site("tatham.write_filling"),
        "puzzlink": _site("puzzlink.write"),
    },
}
FORMATS = ("text", "jsonl", *{**WRITERS["jigsaw"], **WRITERS["fillomino"]})
MANY_LINES = ("text", "grid", "puzzlekit")  # the formats in which a blank line separates two puzzles
WITH_DIAGONALS = ("text", "jsonl", "tatham", "fpuzzles", "sudokupad", "sumocue")


def puzzle_formats(kind: str | None = None) -> tuple[str, ...]:
    """The formats in which puzzles of this kind can be saved, or those of any kind."""
    own = WRITERS[kind] if kind else FORMATS[2:]
    return "text", "jsonl", "json", "html", *own, *PICTURE_FORMATS


def details_held(format: str, puzzles: Sequence[Puzzle] = ()) -> frozenset[str]:
    """Which of "credits" and "solutions" a text format holds, for some of these puzzles if any are given."""
    if format not in ("text", "jsonl", "json", "fpuzzles", "sudokupad"):
        return frozenset()
    if format == "sudokupad" and puzzles and all(len(each.clues) > 9 for each in puzzles):
        return frozenset({"credits"})
    return frozenset({"credits", "solutions"})


def check_format(kind: str, format: str) -> None:
    known = ["text", "jsonl", *WRITERS[kind]]
    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}: choose from {', '.join(known)}")
    if format not in known:
        raise TileryError(f"the {format} format has no {kind} puzzles: choose from {', '.join(known)}")


def write_puzzle(puzzle: Puzzle, format: str) -> str:
    """`puzzle` in `format`, with no final newline."""
    check_format(puzzle.kind, format)
    diagonals = getattr(puzzle, "diagonals", False)
    if diagonals and format not in WITH_DIAGONALS:
        raise TileryError(
            f"the {format} format cannot say that the diagonals count: "
            f"choose from {', '.join(WITH_DIAGONALS)}"
        )
    if (puzzle.kind, format) == ("fillomino", "tatham") and puzzle.solution is None:
        # Tatham's Filling cannot hold a region above 9, and only the solution shows whether there is one.
        verdict = puzzle._solve(10)
        puzzle = verdict.solved if verdict.status == "unique" else puzzle
    if format == "text":  # box characters cannot draw the diagonals, so a heading names them
        return f"{heading(puzzle)}\n" * diagonals + text_drawing(puzzle._drawing(False))
    if format == "jsonl":
        return json.dumps(puzzle.as_json(), separators=(",", ":"))
    return WRITERS[puzzle.kind][format](puzzle)


def playable_link(puzzle: Puzzle) -> str:
    """Where `puzzle` can be played on the web; empty if the site cannot hold it."""
    try:
        return write_puzzle(puzzle, puzzle.site_format)
    except TileryError:
        return ""


def heading(puzzle: Puzzle, details: str = "") -> str:
    """One line about `puzzle`."""
    title, author = (
        f"{puzzle.title}: " if puzzle.title else "",
        f", by {puzzle.author}" if puzzle.author else "",
    )
    return _printable(title + puzzle._summary() + details + author)


def _printable(text: str) -> str:
    """Control characters from a file must not reach a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def described_drawing(puzzle: Puzzle, with_solution: bool) -> str:
    needs = needs_text(puzzle.techniques, puzzle.chains) + ", approximate" * (puzzle.exact is False)
    lines = [heading(puzzle, needs), text_drawing(puzzle._drawing(False))]
    if with_solution and puzzle.solution is not None:
        lines += ["solution:", text_drawing(puzzle._drawing(True))]
    return "\n".join(lines)
