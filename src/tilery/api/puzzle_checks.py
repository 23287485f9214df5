"""What a file of puzzles can hold, and the refusals that come before any puzzle is made or solved."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from tilery.model.puzzle import KINDS, PuzzleRecord
from tilery.render.files import check_picture
from tilery.render.player.contents import check_page
from tilery.render.style import LABELS, Style
from tilery.render.subjects import (
    NEEDS_PICTURE,
    PAGE,
    PICTURE_FORMATS,
    Subject,
    Warn,
    check_options,
    puzzles_subject,
)
from tilery.system.files import Destination, check_writable
from tilery.system.numbered import is_pattern

# The text formats that hold more than the clues and the regions: a title, an author and a solution.
_DESCRIBED = ("text", "jsonl", "json", "fpuzzles", "sudokupad")
_SUDOKUPAD_SOLUTIONS = 9  # the largest size whose link has its solution
_TOLERATED_IN_TEXT = frozenset(
    {"style", "cell_size", "dpi", "transparent", "caption", "columns", "solutions", *LABELS}
)


def holds_claims(format: str) -> bool:
    """Whether this format repeats the grade or the solution that a puzzle came with. A page finds its own."""
    return format in (*_DESCRIBED, *PICTURE_FORMATS)


def shows_solutions(style: Style, format: str) -> bool:
    """Whether a picture has the solutions, as a booklet does by default."""
    return format == "pdf" and style.paper != "fit" if style.solutions is None else style.solutions


def puzzle_subject(format: str, style: Style, puzzles: Collection[PuzzleRecord] | None = None) -> Subject:
    """What a file of `puzzles` in this format shows. If they are not known yet, they may be of any kind."""
    if format in PICTURE_FORMATS:
        kinds = KINDS if puzzles is None else {puzzle.kind for puzzle in puzzles}
        return puzzles_subject(kinds, shows_solutions(style, format))
    if format == "html":
        return PAGE
    name = f"the {format} format"
    if format not in _DESCRIBED:
        return Subject(name, advice="that format holds only the grid and its clues")
    subject = Subject(name, frozenset({"title", "author", "solutions"}), advice=NEEDS_PICTURE)
    if format == "sudokupad" and puzzles and all(len(each.clues) > _SUDOKUPAD_SOLUTIONS for each in puzzles):
        advice = f"past size {_SUDOKUPAD_SOLUTIONS}, its link takes only `title` and `author`"
        return replace(subject.without("solutions"), advice=advice)
    return replace(subject, tolerates=_TOLERATED_IN_TEXT) if format == "text" else subject


def check_subject(
    path: Destination | None, format: str, style: Style, subject: Subject, warn: Warn | None = None
) -> None:
    """Refuse the options that have no effect on `subject`, and the text and font of a picture that fail."""
    if path is not None and format in PICTURE_FORMATS:
        check_picture(path, style, subject, format, warn)
    else:
        check_options(style, subject, warn=warn)


def check_puzzles(
    puzzles: Sequence[PuzzleRecord],
    copies: int,
    path: Destination | None,
    format: str,
    style: Style,
    as_puzzles: bool = True,
) -> None:
    """Refuse a file that has no room for so many `copies` of each of these puzzles.

    A picture may show their layouts, verdicts or hints instead, and then does not draw them `as_puzzles`.
    """
    if path is not None and format in PICTURE_FORMATS:
        from tilery.render.preflight import blank_puzzle, blank_tiling, check_figures

        blanks = [blank_puzzle(each) if as_puzzles else blank_tiling(each.clues.shape) for each in puzzles]
        check_figures(blanks, copies, path, style, format)
    elif format == "html" and not is_pattern(path):
        check_page(copies * len(puzzles), copies * sum(puzzle.clues.size for puzzle in puzzles))
    elif path is not None:
        check_writable(path, copies * len(puzzles))


def checked_at_end(puzzles: Iterable[PuzzleRecord], format: str, style: Style) -> Iterator[PuzzleRecord]:
    """Puzzles that are still to come. Only after the last is it known which options had no effect on any."""
    examples = {}
    for puzzle in puzzles:
        examples[puzzle.kind, puzzle.clues.shape] = puzzle
        yield puzzle
    check_options(style, puzzle_subject(format, style, examples.values()), format)
