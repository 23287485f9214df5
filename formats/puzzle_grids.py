"""Puzzles typed as plain grids, which name neither their kind nor where one ends and the next begins.

The one landmark is a jigsaw layout: n labels on n cells each, in clumps. A square beside a layout is its
givens, and any other grid is a Fillomino.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from ..model.errors import InputError
from ..model.jigsaw import MAX_SIZE, JigsawRecord, bare_layout
from ..model.labels import components, region_sizes
from ..model.puzzle import PuzzleRecord
from .base import BLANKS, Found, at_line
from .fillomino import read_rows
from .grids import Grid, split_grids
from .jigsaw import NO_LABEL, NUMBER, Rows, read_givens, read_regions, resembles_layout, square
from .puzzle_boxes import take_drawings

# From this many characters on, a line that looks like a whole jigsaw is no row of some wider grid.
_LONG = 32
_SEPARATORS = re.compile(r"[\s,;|\"'“”‘’\[\]]+")
_REMARK = re.compile(r"\s(?:#|//|ED=).*")
_HEADER = re.compile(r"[\s,;\"']*([0-9]{1,6})[\s,;\"']+([0-9]{1,6})[\s,;\"']*")
_CAPTION = re.compile(r"\W*(?:givens|clues|digits|regions|layout|boxes|problem|puzzle)\W*", re.IGNORECASE)
_KIND_HINT = " (if this is a Fillomino, add --kind fillomino)"


@dataclass(frozen=True)
class _Part:
    """A grid that may be a whole puzzle or half of a jigsaw."""

    lines: list[int]  # where each row stands in the input
    rows: list[list[str]]
    role: str = "unknown"  # or "layout", or "givens" when a layout is sure to follow

    @property
    def line(self) -> int:
        return self.lines[0]

    @property
    def is_square(self) -> bool:
        return 1 < len(self.rows) == len(self.rows[0])


def read_typed(lines: list[str], kind: str | None) -> list[Found]:
    lines = ["" if _CAPTION.fullmatch(line) else line for line in lines]
    found = take_drawings(lines, kind)
    parts = [] if kind == "fillomino" else _take_side_by_side(lines) + _take_long_lines(lines)
    headers = _take_headers(lines)
    grids = split_grids("\n".join(map(_join_halves, lines)), empty=".", ragged=True)
    for grid in _rejoined(grids, headers, kind):
        parts += _parts_of(
            grid if kind == "fillomino" else _without_gap(grid), headers.get(grid.lines[0]), kind
        )
    parts.sort(key=lambda part: part.line)
    return sorted([*found, *_pair_up(parts, kind)], key=lambda item: item[0])


def _tokens(line: str) -> list[str]:
    return [token for token in _SEPARATORS.split(line) if token]


def _flat(cells: list[str], line: int) -> list[_Part]:
    """The layout, or the givens and the layout, that these cells spell in reading order."""
    half = len(cells) // 2
    givens, layout = square(cells[:half]), square(cells[half:])
    if givens and layout and resembles_layout(layout):
        return [_Part([line] * len(givens), givens, "givens"), _Part([line] * len(layout), layout, "layout")]
    layout = square(cells)
    return [_Part([line] * len(layout), layout, "layout")] if layout and resembles_layout(layout) else []


def _long_cells(line: str) -> list[str]:
    """The characters of a long line that has one for each cell, however they are grouped."""
    if not _LONG <= len(line) <= 10 * MAX_SIZE**2 or "/" in line:
        return []
    tokens = _tokens(_REMARK.sub("", line).replace("…", "..."))
    if len(tokens) > 2 and (len(set(map(len, tokens))) > 1 or len(tokens[0]) == 2):
        return []
    cells = list("".join(tokens))
    return cells if len(cells) >= _LONG else []


def _take_side_by_side(lines: list[str]) -> list[_Part]:
    """Jigsaws with each row of givens beside its row of regions, as in `..43 AAAB`."""
    parts = []
    halves = [(index, line.split(None, 2)) for index, line in enumerate(lines)]
    for size, group in groupby(halves, lambda line: len(line[1]) == 2 and len(line[1][0])):
        run = list(group)
        layout = [list(words[1]) for _, words in run] if size == len(run) > 3 else []
        if resembles_layout(layout):
            numbers = [index + 1 for index, _ in run]
            parts += [_Part(numbers, [list(words[0]) for _, words in run], "givens")]
            parts += [_Part(numbers, layout, "layout")]
            lines[numbers[0] - 1 : numbers[-1]] = [""] * size
    return parts


def _take_long_lines(lines: list[str]) -> list[_Part]:
    parts: list[_Part] = []
    last = 0  # the last line with anything on it
    for index, line in enumerate(lines):
        if line.lstrip().startswith("#"):
            continue
        if flat := _flat(_long_cells(line), index + 1):
            givens = square(_long_cells(lines[last])) if len(flat) == 1 and last < index else None
            if givens and len(givens) == len(flat[0].rows):
                parts.append(_Part([last + 1] * len(givens), givens, "givens"))
                lines[last] = ""
            parts += flat
            lines[index] = ""
        if line.strip(" \t,;"):
            last = index
    return parts


def _take_headers(lines: list[str]) -> dict[int, tuple[int, int]]:
    """Remove puzzlekit's `<rows> <columns>` lines; gives those shapes by the line of the grid's first row."""
    headers = {}
    filled = [index for index, line in enumerate(lines) if line.strip(" \t,;")]
    for at, index in enumerate(filled[:-1]):
        if not (header := _HEADER.fullmatch(lines[index])):
            continue
        rows, cols = int(header[1]), int(header[2])
        first = filled[at + 1]
        if len(tokens := _tokens(lines[first])) == 2:
            # It could as well be the top row of a grid two wide, so the rest must fit it exactly.
            if cols != 2 or (index and lines[index - 1].strip()):
                continue
            end = next(i for i in range(first, len(lines) + 1) if i == len(lines) or not lines[i].strip())
            if end - first not in (rows, 2 * rows) or "." in "".join(lines[first:end]):
                continue
        elif cols not in (len(tokens), len("".join(tokens))) or _has_gaps(lines[index], lines[first]):
            continue
        headers[first + 1] = rows, cols
        lines[index] = ""
    return headers


def _has_gaps(*lines: str) -> bool:
    """Whether these are rows of a table whose blank cells are empty."""
    tables = [re.split("[,;\t]", line.rstrip(" \t,;")) for line in lines]
    return any(not field.strip() for fields in tables for field in fields)


def _join_halves(line: str) -> str:
    """Close the gap between the givens and the regions of a small jigsaw, which would pass for words."""
    halves = line.split()
    if len(halves) != 2 or len(halves[0]) != len(halves[1]):
        return line
    if halves[0].count("/") == halves[1].count("/") > 0:
        return "/".join(halves)
    return "".join(halves) if _flat(list("".join(halves)), 0) and len(halves[0]) >= 9 else line


def _rejoined(grids: list[Grid], headers: dict[int, tuple[int, int]], kind: str | None) -> Iterator[Grid]:
    """Put together the grids that blank lines have broken, where a layout or a header shows it."""
    for run in _runs(grids, headers):
        rows, width = [row for grid in run for row in grid.rows], run[0].shape[1]
        if header := headers.get(run[0].lines[0]):
            broken = len(run[0].rows) < header[0]
        else:
            uneven = any(len(grid.rows) % width for grid in run)
            broken = uneven and kind != "fillomino" and _ends_in_layout(rows)
        if len(run) == 1 or all(_flat(row, 0) for row in rows):
            yield from run
        elif broken:
            yield Grid(rows, [line for grid in run for line in grid.lines])
        elif not (kind or header) and (lone := [grid for grid in run if len(grid.rows) == 1 < width]):
            raise InputError(
                f"line {lone[0].lines[0]} could be a puzzle of one row, or a row that a blank line has cut "
                "off: remove the blank line, or add --kind fillomino"
            )
        else:
            yield from run


def _runs(grids: list[Grid], headers: dict[int, tuple[int, int]]) -> list[list[Grid]]:
    """The grids in groups of one width that only blank lines part."""
    runs: list[list[Grid]] = []
    for last, grid in zip([None, *grids], grids, strict=False):
        stands_alone = grid.inline or grid.title or grid.lines[0] in headers
        if last is None or last.inline or stands_alone or last.shape[1] != grid.shape[1]:
            runs.append([])
        runs[-1].append(grid)
    return runs


def _without_gap(grid: Grid) -> Grid:
    """A spreadsheet's givens and regions, less an empty row or column between them."""
    rows, (height, width) = grid.rows, grid.shape
    if height == 2 * width + 1 and set(rows[width]) <= NO_LABEL and resembles_layout(rows[width + 1 :]):
        return Grid(rows[:width] + rows[width + 1 :], grid.lines[:width] + grid.lines[width + 1 :])
    if width == 2 * height + 1 > 7 and resembles_layout([row[height + 1 :] for row in rows]):
        gap = {row[height] for row in rows}
        return (
            Grid([row[:height] + row[height + 1 :] for row in rows], grid.lines) if gap <= NO_LABEL else grid
        )
    return grid


def _ends_in_layout(rows: Rows) -> bool:
    size = len(rows[0])
    return len(rows) % size == 0 and resembles_layout(rows[-size:])


def _ungrouped(rows: list[list[str]]) -> list[list[str]]:
    """Split cells typed in groups, as in `4.. ... 7..`, if that makes the shape of a jigsaw."""
    characters = [list("".join(row)) for row in rows]
    width = len(characters[0])
    grouped = all(len(cell) > 1 for row in rows for cell in row) and len(rows[0]) * 2 <= width
    fits = len(rows) in (width, 2 * width, width / 2) and all(len(row) == width for row in characters)
    # As they stand, the cells may be numbers above 9 or long labels.
    fits_already = len(rows) in (len(rows[0]), 2 * len(rows[0]))
    if len(rows[0]) == 2 and not all(cell.isdecimal() for row in rows for cell in row):
        fits_already = False
    return characters if grouped and fits and not fits_already else rows


def _parts_of(grid: Grid, header: tuple[int, int] | None, kind: str | None) -> list[_Part]:
    line = grid.lines[0]
    rows = [["".join(row)] for row in grid.rows] if header and header[1] == 1 else _ungrouped(grid.rows)
    if kind != "fillomino" and not header and not _ends_in_layout(rows) and (flats := _flats(grid)):
        return flats
    width = header[1] if header else len(rows[0])
    for number, (row, at) in enumerate(zip(rows, grid.lines, strict=True), 1):
        if len(row) != width:
            raise InputError(f"line {at}: row {number} has {len(row)} cells, not {width}")
    if header and len(rows) != header[0] and not len(rows) == 2 * header[0] == 2 * width:
        raise InputError(f"line {line}: the grid has {len(rows)} rows, but its header says {header[0]}")
    if kind == "fillomino":
        return [_Part(grid.lines, rows)]
    sure = kind == "jigsaw" or bool(header and len(rows) != header[0])
    if len(rows) > width and len(rows) % width == 0:
        squares = [
            _role(grid.lines[top : top + width], rows[top : top + width], None)
            for top in range(0, len(rows), width)
        ]
        if len(squares) == 2 and squares[0].role != "layout" and (sure or _has_letters(squares[1].rows)):
            return [replace(squares[0], role="givens"), replace(squares[1], role="layout")]
        if (width > 3 or sure) and 2 * sum(part.role == "layout" for part in squares) >= len(squares):
            return squares
    if width == 2 * len(rows) > 6 and resembles_layout(right := [row[len(rows) :] for row in rows]):
        left = [row[: len(rows)] for row in rows]
        return [_Part(grid.lines, left, "givens"), _Part(grid.lines, right, "layout")]
    return [_role(grid.lines, rows, kind)]


def _flats(grid: Grid) -> list[_Part]:
    """The small jigsaws of a block that has each on one line, or on two."""
    parts: list[_Part] = []
    for index, (row, line) in enumerate(zip(grid.rows, grid.lines, strict=True)):
        if grid.lines[0] == grid.lines[-1] and len(grid.rows) > 1:  # rows parted by slashes
            return []
        after = grid.rows[index + 1] if index + 1 < len(grid.rows) else []
        if flat := _flat(row, line):
            parts += flat
        elif len(row) == len(after) > 4 and (givens := square(row)) and _flat(after, line):
            parts.append(_Part([line] * len(givens), givens, "givens"))
        else:
            return []
    return parts


def _has_letters(rows: Rows) -> bool:
    cells = {cell for row in rows for cell in row} - {"x", "X"}
    return any(any(map(str.isalpha, cell)) and not NUMBER.fullmatch(cell) for cell in cells)


def _is_finished_fillomino(rows: Rows) -> bool:
    if not all(re.fullmatch("[1-9][0-9]?", cell) for row in rows for cell in row):
        return False
    numbers = np.array(rows, int)
    return np.array_equal(region_sizes(components(numbers)), numbers)


def _role(lines: list[int], rows: list[list[str]], kind: str | None) -> _Part:
    if resembles_layout(rows) and (kind == "jigsaw" or not _is_finished_fillomino(rows)):
        return _Part(lines, rows, "layout")
    return _Part(lines, rows)


def _pair_up(parts: list[_Part], kind: str | None) -> Iterator[Found]:
    def matched(at: int) -> bool:
        return at + 1 < len(parts) and parts[at].is_square and len(parts[at].rows) == len(parts[at + 1].rows)

    def is_layout(at: int) -> bool:
        # Letters, or the caller's word, vouch for a layout that is too damaged to be recognised.
        rows = parts[at].rows
        full = not any(cell in NO_LABEL for row in rows for cell in row)
        return parts[at].role == "layout" or (full and (kind == "jigsaw" or not kind and _has_letters(rows)))

    at = 0
    while at < len(parts):
        part = parts[at]
        if part.role == "givens" or (part.role != "layout" and matched(at) and is_layout(at + 1)):
            yield part.line, _jigsaw(part, parts[at + 1], kind)
            at += 1
        elif part.role == "layout" and matched(at) and len(parts) == 2 and not is_layout(at + 1):
            yield part.line, _jigsaw(parts[at + 1], part, kind)
            at += 1
        elif at + 1 < len(parts) and _is_misshapen_givens(part, parts[at + 1]):
            yield part.line, _jigsaw(_trimmed(part, parts[at + 1]), parts[at + 1], kind)
            at += 1
        else:
            yield part.line, _jigsaw(None, part, kind) if is_layout(at) else _fillomino(part, kind)
        at += 1


def _is_misshapen_givens(part: _Part, after: _Part) -> bool:
    """Whether a grid is too like the layout after it to be a puzzle of its own."""
    size = len(after.rows)
    return part.role != "layout" and after.role == "layout" and size in (len(part.rows), len(part.rows[0]))


def _trimmed(givens: _Part, layout: _Part) -> _Part:
    """The givens without a spreadsheet's empty columns, if those can only be on the right."""
    size, (rows, cols) = len(layout.rows), (len(givens.rows), len(givens.rows[0]))
    used = [col for col in range(cols) if any(row[col] not in BLANKS for row in givens.rows)]
    if rows != size or cols < size or used[:1] != [0] or used[-1] >= size:
        raise InputError(
            f"line {givens.line}: the givens are {rows}x{cols}, but the regions at line {layout.line} "
            f"are {size}x{size}"
        )
    return replace(givens, rows=[row[:size] for row in givens.rows])


def _jigsaw(givens: _Part | None, layout: _Part, kind: str | None) -> JigsawRecord:
    with at_line(layout.line):
        _check_single_row(layout.rows, "")
        try:
            regions = read_regions(layout.rows)
        except InputError as error:
            doubtful = not (givens or kind or _has_letters(layout.rows)) and "needs" in str(error)
            raise InputError(f"{error}{_KIND_HINT * doubtful}") from None
    if givens is None:
        return bare_layout(regions)
    clues = read_givens(givens.rows, givens.lines)
    with at_line(givens.line):
        return JigsawRecord(clues, regions)


def _fillomino(part: _Part, kind: str | None) -> PuzzleRecord:
    with at_line(part.line):
        cells = part.rows[0]
        # A long run of blanks and then none is a jigsaw with a character too many or too few.
        lopsided = NO_LABEL & set(cells) and not NO_LABEL & set(cells[-len(cells) * 2 // 5 :])
        if kind == "jigsaw" or not kind and (lopsided or len(cells) == 81 and BLANKS & set(cells)):
            _check_single_row(part.rows, "" if kind else _KIND_HINT)
        if kind == "jigsaw":
            raise InputError(f"these {len(part.rows)}x{len(cells)} givens have no grid of regions to match")
    return read_rows(part.rows, part.lines)


def _check_single_row(rows: Rows, hint: str) -> None:
    if len(rows) == 1 and len(rows[0]) > 15:
        raise InputError(
            f"these {len(rows[0])} characters are no jigsaw, which has n*n givens and then n*n region "
            f"labels, each label n times{hint}"
        )
