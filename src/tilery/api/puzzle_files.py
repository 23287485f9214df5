"""Puzzles in files: streams of text, pictures and pages. Solutions are found here when a file needs them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from tilery.api.files import PICTURE_FORMATS, format_of_file
from tilery.api.puzzle_checks import (
    check_puzzles,
    check_subject,
    checked_at_end,
    puzzle_subject,
    shows_solutions,
)
from tilery.api.puzzle_pages import page_texts
from tilery.formats.documents import json_document
from tilery.formats.puzzle_writers import FORMATS, MANY_LINES, described_drawing, playable_link, write_puzzle
from tilery.model.errors import TileryError
from tilery.model.figure import Figure
from tilery.model.puzzle import PuzzleRecord
from tilery.puzzles.solve import solve
from tilery.render.files import save_figures
from tilery.render.style import Style, StyleOptions, make_style
from tilery.system.files import Destination, atomic_write
from tilery.system.numbered import each_file, is_pattern

Record = TypeVar("Record", bound=PuzzleRecord)

PUZZLE_FORMATS = (*FORMATS, "json", "html")
SOLVE_SECONDS = 60.0  # what the commands allow each puzzle unless told otherwise
RECHECK_SECONDS = 10.0  # and where solving is only a check


def with_solution(puzzle: PuzzleRecord, seconds: float = SOLVE_SECONDS) -> PuzzleRecord:
    """`puzzle` with its solution and grade, if it has just one."""
    if puzzle.solution is None and (found := solve(puzzle, seconds)).status == "unique":
        return replace(
            puzzle,
            solution=found.solution,
            difficulty=found.difficulty,
            techniques=found.techniques,
            chains=found.chains,
        )
    return puzzle


def rechecked(puzzles: Iterable[PuzzleRecord], warn: Callable[[str], None]) -> Iterator[PuzzleRecord]:
    """The puzzles, each solved again if it claims a grade or a solution: its clues may have been edited."""
    for number, puzzle in enumerate(puzzles, 1):
        name = f"warning: puzzle {number}" + (f" ({puzzle.title[:40]!r})" if puzzle.title else "")
        if puzzle.solution is None and not (puzzle.difficulty or puzzle.techniques):
            yield puzzle
        elif (found := solve(puzzle, RECHECK_SECONDS)).status in ("multiple", "none"):
            fault = "several solutions" if found.status == "multiple" else "no solution"
            warn(f"{name} has {fault}, so the grade and the solution in its file are left out")
            yield replace(puzzle, solution=None, difficulty=None, techniques=(), chains=())
        elif puzzle.difficulty and found.difficulty not in (None, puzzle.difficulty):
            warn(f"{name} is {found.difficulty}, not {puzzle.difficulty} as its file says")
            yield replace(
                puzzle, difficulty=found.difficulty, techniques=found.techniques, chains=found.chains
            )
        elif found.difficulty and (puzzle.techniques or puzzle.chains):
            # An edit may keep the grade and still change the solving path.
            yield replace(puzzle, techniques=found.techniques, chains=found.chains)
        else:
            if found.status == "unknown" or (puzzle.difficulty and not found.difficulty):
                warn(f"{name} could not be checked in {RECHECK_SECONDS:g} s")
            yield puzzle


def puzzle_text(puzzle: PuzzleRecord, format: str) -> str:
    # Tatham's Filling cannot hold a region above 9, and only the solution shows whether there is one.
    needs_solution = (puzzle.kind, format) == ("fillomino", "tatham")
    return write_puzzle(with_solution(puzzle, RECHECK_SECONDS) if needs_solution else puzzle, format)


def item_format(format: str) -> str:
    """The format of each item in a file of this format."""
    return "jsonl" if format == "json" else format


def credited(puzzle: Record, style: Style) -> Record:
    """`puzzle` with the title and the author that the options give it."""
    if not (style.title or style.author):
        return puzzle
    return replace(puzzle, title=style.title or puzzle.title, author=style.author or puzzle.author)


def puzzle_texts(puzzles: Iterable[PuzzleRecord], format: str, style: Style) -> Iterator[str]:
    """The text of a file of `puzzles`, one string for each."""
    for number, given in enumerate(puzzles, 1):
        puzzle = credited(with_solution(given) if style.solutions else given, style)
        if style.solutions is False:
            puzzle = replace(puzzle, solution=None)
        try:
            text = (
                described_drawing(puzzle, bool(style.solutions))
                if format == "text"
                else puzzle_text(puzzle, item_format(format))
            )
        except TileryError as error:
            raise type(error)(f"puzzle {number}: {error}") from None
        yield "\n" * (number > 1 and format in MANY_LINES) + text + "\n"


def puzzle_figure(puzzle: PuzzleRecord, book_title: str = "") -> Figure:
    """The puzzle's picture. Its link carries the title of the book, if it has none of its own."""
    caption = puzzle.title or ""
    return replace(
        puzzle._drawing(False),
        caption=caption,
        grade=puzzle.difficulty or "",
        link=playable_link(replace(puzzle, title=book_title) if book_title and not caption else puzzle),
        puzzle=True,
        solution=None if puzzle.solution is None else replace(puzzle._drawing(True), caption=caption),
    )


def draw_puzzles(puzzles: Iterable[PuzzleRecord], path: Destination, style: Style, format: str) -> None:
    """Draw a picture, a sheet or a booklet, finding the solutions first if it shows them."""
    booklet = format == "pdf" and style.paper != "fit"
    if shows_solutions(style, format):
        puzzles = map(with_solution, puzzles)
    if style.author:
        puzzles = (replace(puzzle, author=style.author) for puzzle in puzzles)
    save_figures((puzzle_figure(puzzle, style.title * booklet) for puzzle in puzzles), path, style, format)


def save_puzzles(
    puzzles: Iterable[PuzzleRecord], path: Destination, format: str | None, options: StyleOptions
) -> None:
    """Write `puzzles` in the format that the extension of `path` names; a .txt file takes any `format`."""
    style = make_style(options)
    chosen = format_of_file(path, format, (*PUZZLE_FORMATS, *PICTURE_FORMATS))
    if isinstance(puzzles, list):
        check_subject(path, chosen, style, puzzle_subject(chosen, style, puzzles))
        check_puzzles(puzzles, 1, path, chosen, style)
    else:
        check_subject(path, chosen, style, puzzle_subject(chosen, style))
        if not is_pattern(path):  # the files of a pattern appear one by one, so a late refusal is of no use
            puzzles = checked_at_end(puzzles, chosen, style)
    if chosen in PICTURE_FORMATS:
        draw_puzzles(puzzles, path, style, chosen)
    elif chosen == "html":
        store_texts(page_texts(puzzles, style, SOLVE_SECONDS, singly=is_pattern(path)), path, chosen)
    else:
        store_texts(puzzle_texts(puzzles, chosen, style), path, chosen)


def file_parts(texts: Iterable[str], format: str) -> Iterable[str]:
    """What to write, for a file of items with these texts."""
    return json_document(texts) if format == "json" else texts


def store_texts(texts: Iterable[str], path: Destination, format: str) -> None:
    """Write the texts in one file, or each in its own if `path` is a pattern."""
    singles = ([text.lstrip("\n")] for text in texts)
    for part, target in each_file(singles, path) if is_pattern(path) else [(texts, path)]:
        with atomic_write(target) as file:
            file.writelines(text.encode() for text in file_parts(part, format))
