"""Puzzles from the items of a file, and the choice between puzzles and tilings where either will do."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Annotated, Any

import numpy as np

from tilery.formats.box_readers import Drawing
from tilery.formats.box_writers import BLANK
from tilery.formats.cells import counts_from_zero, index_labels
from tilery.formats.detect import HEADING, READ, Code, Item, parse
from tilery.formats.grids import Grid, split_grids
from tilery.formats.json_values import JsonObject, cell_rows, flag, names, refuse_unread_cells, text_of, word
from tilery.formats.puzzle_cells import (
    FILLOMINO_MARKS,
    NO_CLUE,
    read_digits,
    read_fillomino,
    read_numbers,
    read_regions,
    resembles_layout,
    walled_layout,
)
from tilery.formats.puzzle_grids import read_grids
from tilery.formats.sites import fpuzzles
from tilery.formats.sudoku import plain_sudoku
from tilery.formats.text import at, decode
from tilery.formats.tiling_readers import checked_batches, tilings_in
from tilery.model.batch import Batch
from tilery.model.errors import InputError, TileryError
from tilery.model.labels import components, region_sizes
from tilery.model.options import Option, choice
from tilery.puzzles.fillomino.puzzle import HOLE, Fillomino
from tilery.puzzles.jigsaw.puzzle import Jigsaw, bare_layout
from tilery.puzzles.kind import puzzle_kinds
from tilery.puzzles.puzzle import Puzzle
from tilery.system.callers import public_call
from tilery.system.files import PathLike, name_of, read_bytes

KINDS = tuple(puzzle_kinds())
KIND_OPTION = Option(
    "Input", choice("kind of puzzle", KINDS), "What a plain grid is.", usual="told from its looks"
)


@public_call
def parse_puzzles(text: str | bytes, *, kind: Annotated[str | None, KIND_OPTION] = None) -> list[Puzzle]:
    """The puzzles in `text`, in any mix of the formats that `tilery solve` reads; at least one.

    `kind` says what a plain grid is. Without it, that is told from the grid's looks.

    >>> parse_puzzles("..43...1.2......AAABABBBCCDDCCDD")
    [<4x4 jigsaw, 4 clues>]
    """
    return puzzles_in(list(parse(decode(text))), kind)


@public_call
def read_puzzles(path: PathLike, *, kind: Annotated[str | None, KIND_OPTION] = None) -> list[Puzzle]:
    """The puzzles in a file, as `parse_puzzles` reads them. The path `-` is standard input."""
    data = read_bytes(path)
    with at(name_of(path)):
        return parse_puzzles(data, kind=kind)


def puzzles_in(items: Sequence[Item], kind: str | None) -> list[Puzzle]:
    if kind not in (None, *KINDS):
        raise InputError(f"unknown kind of puzzle {kind!r}: choose from {', '.join(KINDS)}")
    puzzles: list[Puzzle] = []
    for _, run in groupby(items, type):
        alike = list(run)
        read_grids([item for item in alike if isinstance(item, Grid)], kind, puzzles)
        for item in (item for item in alike if not isinstance(item, Grid)):
            with at(item.place if isinstance(item, JsonObject) else item.line):
                if isinstance(item, Drawing) and item.above == "solution:" and puzzles:
                    answer = _from_drawing(item, puzzles[-1].kind)
                    puzzles[-1] = replace(puzzles[-1], solution=np.maximum(answer.clues, 0))
                    continue
                found = (
                    [item.read()]
                    if isinstance(item, Code)
                    else [_from_drawing(item, kind)]
                    if isinstance(item, Drawing)
                    else list(_from_json(item, kind))
                )
                for other in {puzzle.kind for puzzle in found} - {kind} if kind else ():
                    raise InputError(f"this is a {other}, not a {kind}")
                puzzles += found
    if not puzzles:
        raise InputError(f"there is no puzzle in the input.\n{READ}.")
    return puzzles


def tilings_or_puzzles(items: Sequence[Item], wrap: str | None = None) -> tuple[list[Batch], list[Puzzle]]:
    """What the items hold, for a caller that takes either. One of the two lists is empty."""
    tilings, puzzles = readings(items, wrap)
    if not tilings or not puzzles or wrap or not all(map(_could_be_solved, puzzles)):
        return (tilings, []) if tilings else ([], puzzles)
    # Tilery writes a Fillomino with dots. Numbers that label a tiling would start at 0, or count up from 1.
    for grid in (item for item in items if isinstance(item, Grid)):
        labels = index_labels(grid.rows)[1]
        if "0" in labels or labels == list(map(str, range(1, len(labels) + 1))):
            raise InputError(
                f"line {grid.lines[0]} could start a tiling or a Fillomino: say which with `kind`"
            )
    return [], puzzles


def _could_be_solved(puzzle: Puzzle) -> bool:
    """Whether no group of equal clues is larger than its number."""
    return bool((region_sizes(components(puzzle.clues - 1)) <= puzzle.clues).all())


def readings(items: Sequence[Item], wrap: str | None = None) -> tuple[list[Batch], list[Puzzle]]:
    """The items as tilings and as puzzles. Both lists are filled if a few clues also pass for labels."""
    if any(map(_says_puzzle, items)):
        return [], puzzles_in(items, None)
    try:
        tilings = tilings_in(items, wrap)
    except InputError as error:
        try:
            puzzles = puzzles_in(items, None)
        except InputError as other:  # a puzzle with a mistake in it no longer looks like one
            if str(other) == str(error):
                raise
            raise InputError(f"{error}\nRead as puzzles instead: {other}") from None
        # Layouts with gaps among their rows are put together only by the reader of puzzles.
        layouts = [p.regions for p in puzzles if isinstance(p, Jigsaw) and not p.clues.any()]
        cells = sum(len(row) for item in items if isinstance(item, Grid) for row in item.rows)
        if len(layouts) == len(puzzles) and cells == sum(layout.size for layout in layouts):
            return [batch for layout in layouts for batch in checked_batches(layout[None], wrap)], []
        return [], puzzles
    if any(isinstance(item, Grid) and _may_be_clues(item) for item in items):
        try:
            puzzles = puzzles_in(items, None)
        except TileryError:
            return tilings, []
        if any(
            puzzle.clues.any() if puzzle.kind == "jigsaw" else puzzle.clues.min() < 0 for puzzle in puzzles
        ):
            return [], puzzles
        return tilings, [puzzle for puzzle in puzzles if puzzle.clues.any() and not puzzle.clues.all()]
    return tilings, []


def _says_puzzle(item: Item) -> bool:
    if isinstance(item, JsonObject):
        return "clues" in item.fields or "regions" not in item.fields
    if isinstance(item, Drawing):  # a jigsaw with no clues is a layout, and so a tiling
        return bool(HEADING.fullmatch(item.above)) and " jigsaw, 0 clues" not in item.above
    return isinstance(item, Code)


def _may_be_clues(grid: Grid) -> bool:
    """Clues can pass for labels, unless they are all letters or count up from 0 as Tilery's tilings do."""
    if not re.search("[0-9?]", "".join(map("".join, grid.rows))):
        return False
    return not counts_from_zero(cell for row in grid.rows for cell in row)


def _from_drawing(drawing: Drawing, kind: str | None) -> Puzzle:
    labels, marks, wrap = drawing.read()
    if wrap:
        raise InputError("this drawing has a gap in a wall")
    heading = HEADING.fullmatch(drawing.above)
    kind = heading["kind"] if heading else kind
    cells = [
        ["x" if hole else mark.replace(BLANK, "") for mark, hole in zip(*row, strict=True)]
        for row in zip(marks, labels < 0, strict=True)
    ]
    sizes = region_sizes(labels)
    puzzle: Puzzle
    if (
        kind == "jigsaw"
        or not kind
        and len(labels) > 1
        and labels.shape[0] == labels.shape[1]
        and (sizes == len(labels)).all()
    ):
        puzzle = Jigsaw(
            regions=walled_layout(labels),
            clues=read_digits(cells),
            diagonals=bool(heading and heading["diagonals"]),
        )
    else:
        puzzle = read_fillomino(cells)
        # Walls between cells are a part of the answer, so every number must be given too.
        if components(np.minimum(labels, 0)).max() < labels.max() and not np.array_equal(
            np.maximum(puzzle.clues, 0), sizes
        ):
            raise InputError("this drawing is neither a jigsaw nor a Fillomino without walls")
    if not heading:
        return puzzle
    needs = tuple(heading["needs"].split(", ")) if heading["needs"] else ()
    return replace(
        puzzle,
        title=heading["title"],
        author=heading["author"],
        chains=tuple(map(int, re.findall("[0-9]+", heading["chains"] or ""))),
        difficulty=heading["grade"],
        techniques=needs,
        exact=False if heading["chain"] else None,
    )


def _from_json(item: JsonObject, kind: str | None) -> Iterator[Puzzle]:
    """Our own object, that of f-puzzles, or a puzzlekit collection: {"name": {"problem": "<text>"}, ...}."""
    fields = item.fields
    if "grid" in item.value:
        yield fpuzzles.read_fields(item.value)
    elif "clues" in fields or "regions" in fields:
        fpuzzles.refuse_rules(key for key, value in fields.items() if value and key != "diagonals")
        refuse_unread_cells(fields)
        question = _question(fields, word(fields.get("kind")) or kind)
        if flag(fields, "diagonals"):
            question = question._with_rules({"diagonals": True})
        # One of several solutions is not "the" solution that a link may check a player's against.
        solved = fields.get("solution") is not None and word(fields.get("status")) in (None, "unique")
        yield replace(
            question,
            solution=read_numbers(cell_rows(fields, "solution"), NO_CLUE, "of the solution is no number")
            if solved
            else None,
            difficulty=word(fields.get("difficulty")),
            techniques=names(fields, "techniques"),
            exact=flag(fields, "exact"),
            title=text_of(fields, "title"),
            author=text_of(fields, "author"),
            chains=fields.get("chains") or (),
        )
    else:
        problems = {
            name: entry.get("problem") for name, entry in item.value.items() if isinstance(entry, dict)
        }
        if not problems or not all(isinstance(text, str) for text in problems.values()):
            keys = ", ".join(repr(key[:20]) for key in list(item.value)[:5]) or "none"
            raise InputError(f'this JSON has no "clues", "regions" or "grid": its keys are {keys}')
        for name, text in problems.items():
            with at(f"the problem {name[:40]!r}"):
                found: list[Puzzle] = []
                read_grids(list(split_grids(decode(str(text)))), kind, found)
            yield from (replace(puzzle, title=name) for puzzle in found)


def _question(fields: dict[str, Any], kind: str | None) -> Puzzle:
    if kind not in (None, *KINDS):
        raise InputError(f'"kind" must be one of {", ".join(KINDS)}')
    clues = None if fields.get("clues") is None else cell_rows(fields, "clues")
    if clues and (kind == "fillomino" or kind is None and fields.get("regions") is None):
        return plain_sudoku(clues, kind) or read_fillomino(
            clues, marks=FILLOMINO_MARKS | {"-1": -1, "-2": HOLE}
        )
    regions = cell_rows(fields, "regions")
    if clues:
        return Jigsaw(regions=read_regions(regions), clues=read_digits(clues))
    if kind == "jigsaw" or kind is None and resembles_layout(regions):
        return bare_layout(read_regions(regions))
    # Any other tiling can only be a Fillomino solution, with every number given.
    tiling = components(np.array(index_labels(regions)[0]))
    sizes = region_sizes(tiling)
    if components(sizes - 1).max() != tiling.max():
        raise InputError("this tiling is neither a jigsaw layout nor a Fillomino solution")
    return Fillomino(np.where(sizes, sizes, HOLE))
