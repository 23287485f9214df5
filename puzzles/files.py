"""Puzzles in files: streams of text, and pictures."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Unpack

from ..formats.box_writers import text_drawing
from ..model.errors import InputError, TileryError
from ..model.figure import Figure
from ..render.files import PICTURE_FORMATS, is_picture, save_figures
from ..render.style import Style, StyleOptions, make_style
from ..system.files import Destination, atomic_write, suffix_of
from .base import Puzzle
from .drawn import SOLUTION
from .exchange import playable_link, write_puzzle

SOLVE_SECONDS = 60.0  # what the commands allow each puzzle unless told otherwise

_JSON_SUFFIXES = {".json": "jsonl", ".jsonl": "jsonl"}
_MANY_LINES = ("text", "grid", "puzzlekit")


def with_solution(puzzle: Puzzle, seconds: float = SOLVE_SECONDS) -> Puzzle:
    """`puzzle` with its solution and grade, if it has just one."""
    if puzzle.solution is None and (verdict := puzzle.solve(timeout=seconds)).status == "unique":
        return verdict.solved
    return puzzle


def heading(puzzle: Puzzle) -> str:
    """One line about `puzzle`."""
    return _printable(f"{puzzle.title}: {puzzle._summary()}" if puzzle.title else puzzle._summary())


def _printable(text: str) -> str:
    """Control characters from a file must not reach a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def puzzle_texts(puzzles: Iterable[Puzzle], format: str, style: Style) -> Iterator[str]:
    """The text of a file of `puzzles`, one piece for each."""
    for number, given in enumerate(puzzles, 1):
        puzzle = with_solution(given) if style.solutions else given
        if style.solutions is False:
            puzzle = replace(puzzle, solution=None)
        if style.title:
            puzzle = replace(puzzle, title=style.title)
        try:
            text = _drawing(puzzle, style) if format == "text" else write_puzzle(puzzle, format)
        except TileryError as error:
            raise type(error)(f"puzzle {number}: {error}") from None
        yield "\n" * (number > 1 and format in _MANY_LINES) + text + "\n"


def _drawing(puzzle: Puzzle, style: Style) -> str:
    needs = f" ({', '.join(puzzle.techniques)})" if puzzle.techniques else ""
    lines = [heading(puzzle) + _printable(needs) + ", approximate" * (puzzle.exact is False), str(puzzle)]
    if style.solutions and puzzle.solution is not None:
        lines += [SOLUTION, text_drawing(puzzle._drawing(True))]
    return "\n".join(lines)


def draw_puzzles(
    puzzles: Iterable[Puzzle], path: Destination, style: Style, format: str | None = None
) -> None:
    """Draw a picture, a sheet or a booklet, finding the solutions first if it shows them."""
    booklet = (format or suffix_of(path)[1:]) == "pdf" and style.paper != "fit"
    wanted = booklet if style.solutions is None else style.solutions

    def figure(puzzle: Puzzle) -> Figure:
        puzzle = with_solution(puzzle) if wanted else puzzle
        if style.title and not puzzle.title and booklet:
            return replace(puzzle._figure(), link=playable_link(replace(puzzle, title=style.title)))
        return puzzle._figure()

    save_figures(map(figure, puzzles), path, style, format)


def save_puzzles(
    puzzles: Iterable[Puzzle],
    path: Destination,
    *,
    format: str | None = None,
    **options: Unpack[StyleOptions],
) -> None:
    """Write `puzzles` in the format that the extension of `path` names; a .txt file takes any `format`."""
    style = make_style(options)
    suffix = suffix_of(path)
    implied = suffix[1:] if is_picture(path) else _JSON_SUFFIXES.get(suffix)
    if implied and format not in (None, implied):
        raise InputError(f"the {format} format does not go with a {suffix} file")
    if (implied or format) in PICTURE_FORMATS:
        draw_puzzles(puzzles, path, style, format)
    elif implied or format or suffix in ("", ".txt"):
        with atomic_write(path) as file:
            file.writelines(
                text.encode() for text in puzzle_texts(puzzles, implied or format or "text", style)
            )
    else:
        raise InputError(f"cannot save puzzles in {path}: use .png, .svg, .pdf, .txt or .jsonl")
