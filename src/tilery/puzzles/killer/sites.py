"""Killers in other programs: Solo, f-puzzles and SudokuPad. Each adds cages to its format for a sudoku."""

import re
from dataclasses import fields as fields_of
from typing import Any

import numpy as np

from tilery.formats.runs import tatham_cells, write_runs
from tilery.formats.sites import tatham_body
from tilery.model.board import cell_name
from tilery.model.errors import InputError
from tilery.puzzles.jigsaw import fpuzzles, sudokupad
from tilery.puzzles.jigsaw.puzzle import Jigsaw, has_boxes
from tilery.puzzles.jigsaw.sites import read_walls, solo_sudoku, write_walls
from tilery.puzzles.killer.cells import sums_by_cage
from tilery.puzzles.killer.puzzle import Killer, usual_boxes
from tilery.puzzles.reader import extra_rules

CAGES = "killercage"  # the key in the JSON of f-puzzles


def _caged(sudoku: Jigsaw, cages: Any, sums: list[int]) -> Killer:
    return Killer(cages, sums, **{field.name: getattr(sudoku, field.name) for field in fields_of(sudoku)})


def read_solo(game_id: re.Match[str]) -> Killer | None:
    """An ID with the flag k. After its sudoku come the walls of the cages, and a grid of their sums."""
    if "k" not in game_id["flags"].lower():
        return None
    *parts, walls, sums = ["", "", *tatham_body(game_id).split(",")]
    if len(parts) != 3 + ("j" in game_id["flags"].lower()) or not (sudoku := solo_sudoku(game_id, parts[2:])):
        raise InputError(
            "a Solo Killer ID ends with the walls of its cages and their sums, each after a comma"
        )
    cages = read_walls(walls, sudoku.size)
    return _caged(sudoku, cages, sums_by_cage(cages, tatham_cells(sums, cages.shape, "[0-9]{1,9}_?")))


def write_solo(puzzle: Killer) -> str:
    size, parts = puzzle.size, [write_runs(puzzle.clues, between="_")]
    if has_boxes(size) and np.array_equal(puzzle.regions, usual_boxes(size)):
        height = puzzle.regions[:, 0].tolist().count(0)
        shape = f"{height}x{size // height}{'x' * puzzle.diagonals}"
    else:
        shape = f"{size}j{'x' * puzzle.diagonals}"
        parts.append(write_walls(puzzle.regions))
    parts += write_walls(puzzle.cages), write_runs(puzzle._sum_grid(), between="_")
    return f"{shape}k:{','.join(parts)}"


def read_fields(fields: dict[str, Any]) -> Killer | None:
    """The Killer in the JSON of f-puzzles, or None if that has no cages."""
    if not (listed := fields.get(CAGES)):
        return None
    sudoku = fpuzzles.read_fields({key: value for key, value in fields.items() if key != CAGES})
    cages, sums = np.full_like(sudoku.regions, -1), list[int]()
    for cage in listed if isinstance(listed, list) else [None]:
        if not isinstance(cage, dict) or not isinstance(cage.get("cells"), list):
            raise InputError(f'"{CAGES}" must be a list of cages, each with its "cells"')
        if not cage["cells"]:
            continue
        for cell in {_cell(name, sudoku.size) for name in cage["cells"]}:
            if cages[cell] >= 0:
                raise extra_rules(f"cages that overlap in {cell_name(cell)}")
            cages[cell] = len(sums)
        sums.append(total := fpuzzles.as_number(cage.get("value") or 0))
        if type(total) is not int:
            raise extra_rules(f"a cage that shows {total!r:.30} in place of a sum")
    return _caged(sudoku, cages, sums)


def _cell(name: Any, size: int) -> tuple[int, int]:
    place = re.fullmatch("(?i)r([1-9][0-9]?)c([1-9][0-9]?)", str(name))
    if not place or max(int(place[1]), int(place[2])) > size:
        raise InputError(f"a cage has {name!r:.30}, which is no cell of the grid")
    return int(place[1]) - 1, int(place[2]) - 1


def read_fpuzzles(code: re.Match[str]) -> Killer | None:
    return read_fields(fpuzzles.link_fields(code))


def read_sudokupad(code: re.Match[str]) -> Killer | None:
    return read_fields(sudokupad.link_fields(code)) if code["scl"] else None


def _cage_fields(puzzle: Killer) -> dict[str, Any]:
    cages = [
        {"cells": [cell_name(divmod(cell, puzzle.size)).upper() for cell in cage.cells]}
        | ({"value": str(total)} if total else {})
        for cage, total in zip(puzzle._cages(), puzzle.sums, strict=True)
    ]
    return {CAGES: cages}


def write_fpuzzles(puzzle: Killer) -> str:
    return fpuzzles.write_link(puzzle, **_cage_fields(puzzle))


def write_sudokupad(puzzle: Killer) -> str:
    return sudokupad.write_link(puzzle, **_cage_fields(puzzle))
