"""What a page holds, and how much. Every puzzle command loads this file, so it imports little."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tilery.model.deduction import Deduction
from tilery.model.errors import LimitError
from tilery.model.puzzle import PuzzleRecord

# A solving path takes some hundreds of bytes a cell, and a browser reads the whole file before it starts.
MAX_PUZZLES = 1_000
MAX_CELLS = 200_000


@dataclass(frozen=True)
class Playable:
    """A puzzle as the page gets it. Its `solution`, if it has one, was found from the clues."""

    puzzle: PuzzleRecord
    status: str  # the solver's verdict
    reason: str | None = None  # why there is no solution
    steps: Sequence[Deduction] = ()
    section: str = ""  # the title of its section in a book
    section_text: str = ""


def check_page(count: int, cells: int) -> None:
    """Refuse more puzzles, or more cells in all, than a page holds."""
    if count > MAX_PUZZLES or cells > MAX_CELLS:
        raise LimitError(
            f"one page holds at most {MAX_PUZZLES:,} puzzles and {MAX_CELLS:,} cells: "
            "write fewer, or one page for each with a name such as p-{n}.html"
        )
