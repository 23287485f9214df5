"""Puzzles typed as plain grids, which name neither their kind nor where one ends and the next begins.

The one landmark is a jigsaw layout: n labels on n cells each, in clumps. A square beside a layout is its
clues, and any other grid is a Fillomino.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..model.errors import InputError
from ..model.jigsaw import JigsawRecord, bare_layout
from ..model.labels import components, region_sizes
from ..model.puzzle import PuzzleRecord
from .cells import BLANKS
from .grids import Grid, Rows, joined
from .puzzle_cells import read_digits, read_fillomino, read_regions, resembles_layout, square
from .text import at

Part = tuple[str, Grid]  # a "layout", the "clues" of the layout that follows, or a grid as yet "unknown"
Shape = tuple[int, int]
_KIND_HINT = " (if this is a Fillomino, say so with `kind`)"


def puzzles_in_grids(grids: list[Grid], kind: str | None) -> Iterator[PuzzleRecord]:
    headed = [piece for grid in _joined_to_headers(grids) for piece in _cut_at_headers(grid)]
    parts = [part for grid, shape in _rejoined(headed, kind) for part in _parts(grid, shape, kind)]

    def is_layout(index: int) -> bool:
        # Letters, or the caller's word, vouch for a layout that is too damaged to be recognised.
        role, grid = parts[index]
        full = not any(cell in BLANKS for row in grid.rows for cell in row)
        return (
            role == "layout"
            or full
            and (kind == "jigsaw" or not kind and _has_letters(grid.rows) and len(grid.rows) == grid.shape[1])
        )

    index = 0
    while index < len(parts):
        (role, grid), (next_role, after) = parts[index], parts[min(index + 1, len(parts) - 1)]
        paired = after is not grid and 1 < len(grid.rows) == grid.shape[1] == len(after.rows)
        if role != "layout" and (
            role == "clues"
            or paired
            and is_layout(index + 1)
            or next_role == "layout"
            and len(after.rows) in grid.shape
        ):
            yield _jigsaw(grid, after)
        elif role == "layout" and paired and len(parts) == 2 and not is_layout(index + 1):
            yield _jigsaw(after, grid)
        else:
            yield _alone(grid, is_layout(index), kind)
            index -= 1
        index += 2


def _header(rows: Rows, index: int) -> tuple[Shape, int] | None:
    """The shape that a line `<rows> <columns>`, or two lines, state at `index`, and the index of its grid."""
    first = [cell for cell in rows[index] if cell] if not isinstance(rows[index], str) else [str(rows[index])]
    start = index + (1 if len(first) == 2 else 2)
    numbers = first if len(first) == 2 else [*first, "".join(rows[index + 1])] if start < len(rows) else []
    if (
        start >= len(rows)
        or len(numbers) != 2
        or not all(re.fullmatch("[1-9][0-9]{0,5}", n) for n in numbers)
    ):
        return None
    height, width = map(int, numbers)
    body = rows[start:]
    if width == 1 and all(isinstance(row, str) for row in body) and len(first) == 2:
        return ((height, 1), start) if index == 0 else None
    if len(rows[index]) != len(body[0]):
        return ((height, width), start) if width in (len(body[0]), len("".join(body[0]))) else None
    # It could as well be the top row of the grid, so the rest must fit it exactly and have no blank like it.
    cells = {cell for row in body for cell in row if index == 0}
    fits = (
        index == 0
        and len(first) == 2
        and len(body) in (height, 2 * height)
        and width == len(body[0])
        and "." not in cells
    )
    return ((height, width), start) if fits and ("" not in cells) and list(rows[0][:2]) == first else None


def _joined_to_headers(grids: list[Grid]) -> list[Grid]:
    """The grids, with a header that stands apart put back on top of its own."""
    result: list[Grid] = []
    for grid in grids:
        apart = result and result[-1].shape == (1, 2) and result[-1].start != "inline" and grid.shape[1] != 2
        result.append(
            joined([result.pop(), grid]) if apart and _header([*result[-1].rows, *grid.rows], 0) else grid
        )
    return result


def _cut_at_headers(grid: Grid) -> Iterator[tuple[Grid, Shape | None]]:
    headers = {}
    index = 0
    while index < len(grid.rows) and grid.start != "inline":
        header = (
            _header(grid.rows, index)
            if index == 0 or len(grid.rows[index]) == 2 != len(grid.rows[index - 1])
            else None
        )
        if header:
            headers[index] = header
        index = header[1] + 1 if header else index + 1
    ends = [*headers, len(grid.rows)]
    pieces = [
        (grid[: ends[0]], None),
        *(
            (replace(grid[start:end], start="heading"), shape)
            for (shape, start), end in zip(headers.values(), ends[1:], strict=True)
        ),
    ]
    for piece, shape in pieces:
        cells = {cell for row in piece.rows for cell in row} - {""}
        # In a table of clues alone, with no other mark for a blank, the empty fields around them are blanks.
        sparse = (
            all(cell.isdecimal() and cell != "0" for cell in cells) and len(set(map(len, piece.rows))) == 1
        )
        trimmed = piece.unpadded() if cells else []
        if sparse and not all(
            resembles_layout(part.rows) or _is_finished(part.rows) or part.shape == shape for part in trimmed
        ):
            trimmed = [piece]
        yield from ((part, None if number else shape) for number, part in enumerate(trimmed))


def _rejoined(
    grids: list[tuple[Grid, Shape | None]], kind: str | None
) -> Iterator[tuple[Grid, Shape | None]]:
    """Put together the grids that blank lines have broken, where a layout or a header shows it."""
    runs: list[list[tuple[Grid, Shape | None]]] = []
    for grid, shape in grids:
        last = runs[-1][-1][0] if runs else None
        if (
            not last
            or last.start == "inline"
            or grid.start not in ("blank", "spaces")
            or last.shape[1] != grid.shape[1]
        ):
            runs.append([])
        runs[-1].append((grid, shape))
    for run in runs:
        pieces, shape = [grid for grid, _ in run], run[0][1]
        whole, width = joined(pieces), pieces[0].shape[1]
        uneven = len(run) > 1 and any(len(grid.rows) % width for grid in pieces) and not _flat_parts(whole)
        spaced = [grid for grid in pieces[1:] if grid.start == "spaces"]
        if (
            len(pieces[0].rows) < shape[0]
            if shape
            else uneven
            and (kind != "fillomino" and _ends_in_layout(whole.rows) or spaced and len(whole.rows) == width)
        ):
            yield whole, shape
        elif (
            uneven
            and not shape
            and (doubtful := spaced or [grid for grid in pieces if len(grid.rows) == 1 and not kind])
        ):
            raise InputError(
                f"line {doubtful[0].lines[0]} could start a puzzle, or go on with one after a gap: "
                + (
                    "delete the line of spaces above it, or its spaces"
                    if spaced
                    else "remove the blank line" + _KIND_HINT
                )
            )
        else:
            yield from run


def _ends_in_layout(rows: Rows) -> bool:
    size = len(rows[0])
    return len(rows) % size == 0 and resembles_layout(rows[-size:])


def _flat_parts(grid: Grid) -> list[Part]:
    """The jigsaws of a grid that has each on one line, or on two. A long line that is none is refused."""
    parts: list[Part] = []
    texts = ["".join(row) if min(map(len, row), default=0) > 2 else row for row in grid.rows]
    for index, (cells, line) in enumerate(zip(texts, grid.lines, strict=True)):
        half = len(cells) // 2
        if square(cells[:half]) and resembles_layout(square(cells[half:])):
            halves = [("clues", cells[:half]), ("layout", cells[half:])]
        elif resembles_layout(square(cells)):
            halves = [("layout", cells)]
        elif len(cells) > 4 and any(
            len(after) == len(cells) and resembles_layout(square(after))
            for after in texts[index + 1 : index + 2]
        ):
            halves = [("clues", cells)]
        elif parts and len(texts[0]) >= 32:
            halves = [("unknown", cells)]
        else:
            return []
        for role, flat in halves:
            rows = [flat] if role == "unknown" else square(flat)
            parts.append((role, Grid(rows, [line] * len(rows))))
    return parts


def _parts(grid: Grid, shape: Shape | None, kind: str | None) -> list[Part]:
    if shape and shape[1] == 1:
        grid = replace(grid, rows=[["".join(row)] for row in grid.rows])
    elif all(len(cell) > 1 for row in grid.rows for cell in row):
        # Cells typed in groups, as in `003 020 600`, unless they make a square as numbers or long labels.
        touching = ["".join(row) for row in grid.rows]
        as_typed = len(touching) in (grid.shape[1], 2 * grid.shape[1]) and (
            grid.shape[1] > 2 or "".join(touching).isdecimal()
        )
        if (
            not as_typed
            and not shape
            and kind != "fillomino"
            and len(set(map(len, touching))) == 1
            and len(touching[0]) in (len(touching), len(touching) / 2, 2 * len(touching))
        ):
            grid = replace(grid, rows=touching)
    lone = len(grid.rows) == 1 or grid.start != "inline"
    if (
        kind != "fillomino"
        and not shape
        and lone
        and not _ends_in_layout(grid.rows)
        and (flat := _flat_parts(grid))
    ):
        return flat
    rows, (height, width) = grid.rows, grid.checked().shape
    if shape and (width != shape[1] or height != shape[0] and not height == 2 * shape[0] == 2 * width):
        raise InputError(
            f"line {grid.lines[0]}: the grid is {height}x{width}, but its header says {shape[0]}x{shape[1]}"
        )
    if kind == "fillomino":
        return [("unknown", grid)]
    # A spreadsheet may have an empty row or column between the clues and the regions.
    if (
        width // 2 == height > 3
        and resembles_layout(right := [row[-height:] for row in rows])
        and all(set(row[height:-height]) <= BLANKS for row in rows)
    ):
        return [
            ("clues", replace(grid, rows=[row[:height] for row in rows])),
            ("layout", replace(grid, rows=right)),
        ]
    if height == 2 * width + 1 and set(rows[width]) <= BLANKS and resembles_layout(rows[-width:]):
        return [("clues", grid[:width]), ("layout", grid[-width:])]
    sure = kind == "jigsaw" or bool(shape and height != shape[0])
    if height > width and height % width == 0:
        squares = [_part(grid[top : top + width], None) for top in range(0, height, width)]
        if len(squares) == 2 and squares[0][0] != "layout" and (sure or _has_letters(squares[1][1].rows)):
            return [("clues", squares[0][1]), ("layout", squares[1][1])]
        if (width > 3 or sure) and 2 * sum(role == "layout" for role, _ in squares) >= len(squares):
            return squares
    return [_part(grid, kind)]


def _part(grid: Grid, kind: str | None) -> Part:
    is_layout = resembles_layout(grid.rows) and (kind == "jigsaw" or not _is_finished(grid.rows))
    return "layout" if is_layout else "unknown", grid


def _has_letters(rows: Rows) -> bool:
    """Whether most cells are letters, which no Fillomino's are."""
    cells = [cell for row in rows for cell in row]
    return 2 * sum(cell[:1].isalpha() and cell not in "xX" for cell in cells) > len(cells)


def _is_finished(rows: Rows) -> bool:
    """Whether this is a Fillomino with every number given."""
    if len(set(map(len, rows))) > 1 or not all(
        re.fullmatch("[1-9][0-9]?", cell) for row in rows for cell in row
    ):
        return False
    numbers = np.array([list(row) for row in rows], int)
    return np.array_equal(region_sizes(components(numbers)), numbers)


def _jigsaw(clues: Grid, layout: Grid) -> JigsawRecord:
    size, rows = len(layout.rows), clues.rows
    if len(rows) == size and any(row[0] for row in rows) and not any(any(row[size:]) for row in rows):
        rows = [row[:size] for row in rows]  # a spreadsheet's empty columns, which can only be on the right
    if (len(rows), len(rows[0])) != (size, size):
        raise InputError(
            f"line {clues.lines[0]}: the clues are {len(rows)}x{len(rows[0])}, but the regions at line "
            f"{layout.lines[0]} are {size}x{size}"
        )
    with at(layout.lines[0]):
        regions = read_regions(layout.rows)
    return JigsawRecord(read_digits(rows, clues.lines), regions)


def _alone(grid: Grid, is_layout: bool, kind: str | None) -> PuzzleRecord:
    """A bare layout or a Fillomino."""
    cells, (height, width) = grid.rows[0], grid.shape
    hint = "" if kind or _has_letters(grid.rows) else _KIND_HINT
    # A long run of blanks and then none is a jigsaw with a character too many or too few.
    lopsided = (
        BLANKS & set(cells)
        and not BLANKS & set(cells[-width * 2 // 5 :])
        or width == 81
        and {".", "0"} & set(cells)
    )
    with at(grid.lines[0]):
        if (
            height == 1
            and width > 15
            and kind != "fillomino"
            and (kind or lopsided or _has_letters(grid.rows))
        ):
            raise InputError(
                f"these {width} characters are no jigsaw, which has n*n clues and then n*n region labels, "
                f"each label n times{hint}"
            )
        if is_layout:
            try:
                return bare_layout(read_regions(grid.rows))
            except InputError as error:
                raise InputError(f"{error}{hint}") from None
        if kind == "jigsaw":
            raise InputError(f"these {height}x{width} clues have no grid of regions to match")
    return read_fillomino(grid.rows, grid.lines)
