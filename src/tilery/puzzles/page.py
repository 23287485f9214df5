"""Puzzles as a web page that plays them. The page cannot solve, so every answer and hint is found here."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tilery.model.board import cell_name
from tilery.model.deduction import Deduction
from tilery.model.errors import LimitError
from tilery.puzzles.kind import puzzle_kind
from tilery.saving.drawing import gather

if TYPE_CHECKING:
    from tilery.puzzles.puzzle import Puzzle, Verdict
    from tilery.render.style import Style
    from tilery.saving.output import Output

# A solving path takes some hundreds of bytes a cell, and a browser reads the whole file before it starts.
MAX_PUZZLES = 1_000
MAX_CELLS = 200_000
# Each of these takes one more run of the solver. After them, a hint shows a number without a reason.
MAX_SEARCH_HINTS = 10
MOTIF_FILL = 3  # the number of its colour


def check_page(count: int, cells: int) -> None:
    """Refuse more puzzles, or more cells in all, than a page holds."""
    if count > MAX_PUZZLES or cells > MAX_CELLS:
        raise LimitError(
            f"one page holds at most {MAX_PUZZLES:,} puzzles and {MAX_CELLS:,} cells: "
            "write fewer, or one page for each with a name such as p-{n}.html"
        )


def page_texts(puzzles: Iterable[Puzzle], output: Output, seconds: float) -> Iterator[str]:
    """One page of all the puzzles, or a page for each if the output is a pattern. Each gets `seconds`."""

    def solved() -> Iterator[dict[str, Any]]:
        # Too many puzzles for one page are refused before any is solved.
        chosen = puzzles if output.singly else gather(puzzles, lambda each: each.clues.size, check_page)
        for place, puzzle in enumerate(chosen, 1):
            verdict = solved_for_page(puzzle, seconds)
            if verdict.status != "unique":
                output.reporter.alert(
                    f"warning: puzzle {place} {verdict._fault(seconds)}, and its page says so"
                )
            elif verdict._regraded:
                output.reporter.alert(f"warning: puzzle {place} {verdict._regraded}")
            yield page_data(verdict, secret=output.style.solutions is False)

    return (page_text(list(some), output.style) for some, _ in output.files(solved()))


def page_text(puzzles: Sequence[dict[str, Any]], style: Style) -> str:
    """The page for some results of `page_data`. It includes the rules of their kinds, and of no others."""
    from tilery.render.player.page import player_html

    kinds = sorted({puzzle["kind"] for puzzle in puzzles})
    rules = [(Path(__file__).with_name(kind) / "rules.js").read_text("utf-8") for kind in kinds]
    used = {(puzzle["kind"], step["technique"]) for puzzle in puzzles for step in puzzle["steps"]}
    taught = sorted((kind, name) for kind, name in used if name in puzzle_kind(kind).techniques)
    return player_html(puzzles, [_lesson(*each) for each in taught], rules, style)


@cache
def _lesson(kind: str, technique: str) -> dict[str, str]:
    """The `Lesson` of puzzle.js."""
    hint = puzzle_kind(kind).example_step(technique)
    example = {"picture": hint.svg(caption="", cell_size=40), "reason": hint.step.text} if hint else {}
    return {
        "kind": kind,
        "technique": technique,
        "text": puzzle_kind(kind).techniques[technique].text,
    } | example


def solved_for_page(puzzle: Puzzle, seconds: float) -> Verdict:
    """The verdict on a puzzle, with a solving path whose every step makes a good hint.

    A path may end in a search that fills the whole grid, which is of no use as a hint. That step is cut down
    to one cell, and the path goes on from there by the techniques again.
    """
    deadline = time.monotonic() + seconds
    verdict = puzzle._solve(seconds, steps=True)
    steps = list(verdict.steps or ())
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
        steps += replace(puzzle, clues=clues, solution=None)._solve(seconds, steps=True).steps or ()
    return replace(verdict, steps=tuple(steps))


def page_data(verdict: Verdict, secret: bool = False, section: str = "", text: str = "") -> dict[str, Any]:
    """The `Puzzle` of puzzle.js. If the solution is `secret`, everything that reveals it is left out."""
    from tilery.render.figures.fills import own_colours
    from tilery.render.figures.grid import enclosed_holes
    from tilery.render.figures.neighbours import colour_regions

    puzzle = replace(verdict.solved, solution=None) if secret else verdict.solved
    figure, regions = puzzle._drawing(False), puzzle._regions()
    fills = None if puzzle.motif is None else np.where(puzzle.motif, MOTIF_FILL, -1)
    colours = own_colours(len(puzzle.clues)) if figure.stars and fills is None else []
    if fills is None and regions is not None:
        fills = regions if colours else colour_regions(regions, spread=True)
    steps = [
        step.as_json() | {"candidates": step.candidates, "walls": step.walls, "restsOn": step.rests_on}
        for step in (() if secret else verdict.steps or ())
    ]
    return {
        "kind": puzzle.kind,
        "name": figure.kind_name,
        "title": puzzle.title or "",
        "author": puzzle.author or "",
        "grade": puzzle.difficulty or "",
        "section": section,
        "sectionText": text,
        "rules": figure.rules,
        "clues": puzzle.clues.tolist(),
        "hatched": np.argwhere(enclosed_holes(figure.labels)).tolist(),
        "regions": None if figure.regions is None else figure.regions.tolist(),
        "diagonals": figure.diagonals,
        "status": verdict.status,
        "reason": verdict.reason or "",
        "solution": None if puzzle.solution is None else puzzle.solution.tolist(),
        "fills": None if fills is None else fills.tolist(),
        "colours": ["#{:02x}{:02x}{:02x}".format(*colour) for colour in colours],
        "steps": steps,
        **puzzle._player_data(verdict),
    }
