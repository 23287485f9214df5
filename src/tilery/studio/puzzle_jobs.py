"""The jobs about puzzles: making one, and writing it to a file."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

import numpy as np

import tilery
from tilery.studio.channel import Answer, file_answer, saved
from tilery.studio.command_lines import command_line
from tilery.studio.drawings import board_text, grid_text, mask_of, options_of
from tilery.studio.requests import Make, PuzzleFile
from tilery.studio.scratch import MEMORY

JIGSAW_OPTIONS = ("symmetry", "walls", "given", "begun", "wall", "no_wall")
SITES = {"jigsaw": "sudokupad", "fillomino": "puzzlink"}


def make(request: Make) -> Answer:
    wishes = {"difficulty": request.difficulty, "seed": int(request.seed)}
    puzzle, command = (_jigsaw if request.kind == "jigsaw" else _fillomino)(request, wishes)
    return {**described(puzzle, request.title), "command": command}


def _jigsaw(request: Make, wishes: dict[str, Any]) -> tuple[tilery.Puzzle, str]:
    mask, options = mask_of(request.drawing), options_of(request.drawing)
    side = len(mask)
    if mask.shape != (side, side) or not mask.all() or "wrap" in options:
        raise tilery.InputError("a jigsaw needs a square board that has no holes and does not wrap")
    if request.layout is not None:
        layout = tilery.Tiling(request.layout).regions
        puzzle = tilery.jigsaw(layout=layout, **wishes)
        command = command_line("jigsaw", layout="-", **wishes, title=request.title)
        return puzzle, f"echo {grid_text(layout)} | {command}"
    if options.pop("size", None) != str(side):
        raise tilery.InputError(f"a {side}x{side} jigsaw has regions of {side} cells: set the size to {side}")
    if others := [name for name in options if name not in JIGSAW_OPTIONS]:
        raise tilery.InputError(f"to make a jigsaw under `{others[0]}`, first open one of the tilings")
    puzzle = tilery.jigsaw(side, **options, **wishes, memory=MEMORY)
    return puzzle, command_line("jigsaw", str(side), **options, **wishes, title=request.title)


def _fillomino(request: Make, wishes: dict[str, Any]) -> tuple[tilery.Puzzle, str]:
    mask, options = mask_of(request.drawing), options_of(request.drawing)
    if "wrap" in options:
        raise tilery.InputError("a Fillomino needs a board that does not wrap")
    # The sizes of another rule, such as the one size of a jigsaw, would seldom make a Fillomino.
    sizes = {"size": options["size"]} if "fillomino" in options and "size" in options else {}
    puzzle = tilery.fillomino(mask, **sizes, **wishes, memory=MEMORY)
    return puzzle, command_line("fillomino", board_text(mask), **sizes, **wishes, title=request.title)


def described(puzzle: tilery.Puzzle, title: str = "") -> Answer:
    """What the page keeps of a puzzle. `text` and `title` come back with each request for a file."""
    try:
        link = {"link": replace(puzzle, title=title or puzzle.title).convert(SITES[puzzle.kind])}
    except tilery.TileryError as error:
        link = {"noLink": str(error)}
    return {
        "text": json.dumps(puzzle.as_json()),
        "title": title,
        "kind": puzzle.kind,
        "clues": puzzle.clues.tolist(),
        "regions": puzzle.regions.tolist() if isinstance(puzzle, tilery.Jigsaw) else None,
        "clueCount": int(np.count_nonzero(puzzle.clues > 0)),
        "difficulty": puzzle.difficulty,
        "exact": puzzle.exact,
        **link,
    }


def puzzle_file(request: PuzzleFile) -> Answer:
    puzzle, *others = tilery.parse_puzzles(request.puzzle)
    if others:
        raise tilery.InputError(f"a file is made of one puzzle, not {len(others) + 1}")
    return file_answer(puzzle.kind, request.format, saved(puzzle, request.format, title=request.title))
