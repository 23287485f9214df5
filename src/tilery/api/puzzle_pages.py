"""Puzzles as a web page that plays them. The page cannot solve, so every answer and hint is found here."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain

from tilery.model.board import cell_name
from tilery.model.deduction import Deduction
from tilery.model.errors import TileryError
from tilery.model.puzzle import PuzzleRecord
from tilery.puzzles.solve import solve
from tilery.render.player.contents import Playable, check_page
from tilery.render.style import Style

# Each of these takes one more run of the solver. After them, a hint shows a number without a reason.
MAX_SEARCH_HINTS = 10


def playable(puzzle: PuzzleRecord, seconds: float) -> Playable:
    """The puzzle with what its clues really lead to, whatever it claims."""
    deadline = time.monotonic() + seconds
    found = solve(puzzle, seconds, steps=True)
    solved = replace(puzzle, solution=found.solution, difficulty=found.difficulty)
    return Playable(solved, found.status, found.reason, _past_searches(puzzle, found.steps or (), deadline))


def _past_searches(puzzle: PuzzleRecord, path: Iterable[Deduction], deadline: float) -> list[Deduction]:
    """A Fillomino's path may end in a search that fills the whole grid, which is no use as a hint.

    That step is cut down to one cell, and the path goes on from there by the techniques again.
    """
    steps = list(path)
    for searches in range(MAX_SEARCH_HINTS + 1):
        if not steps or steps[-1].technique != "search":
            break
        row, col, number = entry = steps.pop().placed[0]
        if searches == MAX_SEARCH_HINTS or (seconds := deadline - time.monotonic()) <= 0:
            break
        text = f"No technique goes further. A search shows that {cell_name((row, col))} is {number}."
        steps.append(Deduction("trial and error", text, (entry,)))
        clues = puzzle.clues.copy()
        for row, col, number in chain.from_iterable(step.placed for step in steps):
            clues[row, col] = number
        steps += solve(replace(puzzle, clues=clues, solution=None), seconds, steps=True).steps or ()
    return steps


def page_texts(
    puzzles: Iterable[PuzzleRecord],
    style: Style,
    seconds: float,
    *,
    singly: bool,
    warn: Callable[[str], None] = lambda _text: None,
) -> Iterator[str]:
    """One page of all the puzzles, or `singly` a page for each. Each gets `seconds` to be solved."""
    from tilery.render.player.page import page_text

    if not singly:
        puzzles = _gathered(puzzles)
    playables = _playables(puzzles, seconds, warn)
    for page in ([each] for each in playables) if singly else [list(playables)]:
        yield page_text(page, style)


def _gathered(puzzles: Iterable[PuzzleRecord]) -> list[PuzzleRecord]:
    """Read `puzzles` only as far as the limits, so that too many are refused before any is solved."""
    chosen, cells = [], 0
    for puzzle in puzzles:
        chosen.append(puzzle)
        check_page(len(chosen), cells := cells + puzzle.clues.size)
    if not chosen:
        raise TileryError("there is no puzzle to put on the page")
    return chosen


def _playables(
    puzzles: Iterable[PuzzleRecord], seconds: float, warn: Callable[[str], None]
) -> Iterator[Playable]:
    faults = {
        "multiple": "has several solutions",
        "none": "has no solution",
        "unknown": f"could not be solved in {seconds:g} s",
    }
    for number, puzzle in enumerate(puzzles, 1):
        found = playable(puzzle, seconds)
        if found.status in faults:
            warn(f"warning: puzzle {number} {faults[found.status]}, and its page says so")
        elif puzzle.difficulty and (grade := found.puzzle.difficulty) not in (None, puzzle.difficulty):
            warn(f"warning: puzzle {number} is {grade}, not {puzzle.difficulty} as its file says")
        yield found
