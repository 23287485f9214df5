"""Reading tilings from files and arrays. They come in batches, checked and with their regions renumbered."""

import io
import math
import re
import string
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilery.formats._formats import number_areas, read_labels
from tilery.formats.box_readers import BoxDrawing
from tilery.formats.cells import CellRows, counts_from_zero, index_labels, square
from tilery.formats.grids import TextGrid, joined, unpadded
from tilery.formats.headers import under_headers
from tilery.formats.items import TextItem, split_items
from tilery.formats.json_values import JsonObject, cell_rows, flag, name_list, refuse_unread_cells, word
from tilery.formats.staggered import unstaggered
from tilery.formats.text import at, decode
from tilery.formats.tiling_writers import LETTERS, spell_lines
from tilery.model.batch import SLICE_CELLS, Batch, Traits, slices
from tilery.model.board import MAX_CELLS, WRAPS, Board, Geometry, Labels, can_wrap
from tilery.model.errors import InputError, TileryError
from tilery.model.graph import Graph
from tilery.model.labels import as_labels, components, disconnected, not_connected, region_sizes, renumber
from tilery.model.lattices import LATTICES, SQUARE
from tilery.model.numbers import from_decimal

NPY_MARK = b"\x93NUMPY"
_OWN_LINE = re.compile(rb"[A.0][\w.,]*/[\w.,/]*\r?\n?")
_MEANINGS = np.array([f".{LETTERS}".find(chr(byte)) - 1 for byte in range(256)], np.int32)


class Asked(NamedTuple):
    """What the caller says of the board. It overrules what a file says."""

    wrap: str | None = None
    geometry: Geometry | None = None

    @property
    def terms(self) -> tuple[str | None, Geometry]:
        return self.wrap, self.geometry or SQUARE

    @property
    def traits(self) -> Traits:
        return Traits(wrap=self.wrap, geometry=self.geometry or SQUARE)

    @property
    def is_graph(self) -> bool:
        return isinstance(self.geometry, Graph)


def parse_tilings(data: bytes | str, asked: Asked) -> list[Batch]:
    """The tilings in the contents of a file; at least one."""
    if batches := array_tilings(data, asked):
        return batches
    return tilings_in(list(split_items(unstaggered(decode(data), asked.terms[1]))), asked)


def array_tilings(data: bytes | str, asked: Asked) -> list[Batch]:
    """The tilings of a file that can be read as one array, and none for any other file."""
    if isinstance(data, bytes) and data.startswith(NPY_MARK):
        return _some(_from_npy(data, asked))
    return _from_own_lines(data, asked)


def _from_own_lines(data: bytes | str, asked: Asked) -> list[Batch]:
    """The tilings of a file that is exactly what `spell_lines` writes, and none for any other file.

    Such files come with millions of lines. They are read as one array, which is checked by writing it again.
    """
    if not data.isascii():
        return []
    text = data.encode() if isinstance(data, str) else data
    first = text[: text.find(b"\n") + 1] or text
    if not _OWN_LINE.fullmatch(first):
        return []
    text = (text.replace(b"\r\n", b"\n") if b"\r" in first else text).rstrip(b"\n") + b"\n"
    rows = first.rstrip(b"/\r\n").count(b"/") + 1
    cols = len(read_labels(first, _MEANINGS).view(np.int32)) // rows
    try:
        batches = checked_batches(read_labels(text, _MEANINGS).view(np.int32).reshape(-1, rows, cols), asked)
    except (TileryError, ValueError):  # The reader of grids will say what is wrong, and on which line.
        return []
    return batches if b"".join(spell_lines(batch.labels) for batch in batches) == text else []


def tilings_in(items: Sequence[TextItem], asked: Asked) -> list[Batch]:
    batches: list[Batch] = []
    for form, run in groupby(items, type):
        alike: list[Any] = list(run)
        if form is TextGrid and asked.is_graph:
            batches += _from_rows(alike, asked)
            continue
        if form is TextGrid:
            batches += _from_grids(list(under_headers(unpadded(alike))), asked)
            continue
        for item in alike:
            with at(item.place):
                if form not in (BoxDrawing, JsonObject):
                    raise InputError("this is a puzzle, not a tiling")
                batches.append(_from_drawing(item, asked) if form is BoxDrawing else _from_json(item, asked))
    return _some(batches)


def _some(batches: list[Batch]) -> list[Batch]:
    if not batches:
        raise InputError("there is no tiling in the input")
    return batches


def checked_labels(regions: ArrayLike, asked: Asked) -> Labels:
    """Rows of integers, negative in holes, as a batch of one tiling."""
    try:
        grid = np.asarray(regions)
    except ValueError:
        raise InputError("the rows of the regions differ in length") from None
    return _checked(grid[None, None] if asked.is_graph and grid.ndim == 1 else grid[None], asked)


def _checked(grids: NDArray[Any], asked: Asked, names: Sequence[str] = ()) -> Labels:
    """The tilings of an (n, rows, cols) array. An error calls region k `names[k]`."""
    if grids.dtype.kind == "f" and np.isfinite(grids).all() and (np.abs(grids) < 2**31).all():
        grids = grids.astype(np.int64) if (grids == np.round(grids)).all() else grids
    if grids.ndim != 3 or grids.dtype.kind not in "iu" or 0 in grids.shape[1:]:
        raise InputError("the regions must be rows of whole numbers")
    _, rows, cols = grids.shape
    wrap, geometry = asked.terms
    Board(rows, cols, wrap=wrap, geometry=geometry)  # This refuses a board that is too large, or cannot wrap.
    if isinstance(geometry, Graph) and ((rows, cols) != (1, len(geometry.nodes)) or (grids < 0).any()):
        raise InputError(
            f"a tiling of this graph is one row, with a region for each of its {len(geometry.nodes):,} nodes"
        )
    if (grids < 0).all(axis=(1, 2)).any():
        raise InputError("the tiling has no cells")
    values = renumber(grids) if grids.dtype == np.uint64 else grids  # An int64 may not hold these.
    if geometry is SQUARE:
        areas, sound = number_areas(np.ascontiguousarray(values, np.int64), bool(wrap), wrap == "torus")
        labels = as_labels(areas.view(np.int32), grids.shape)
    else:
        labels = components(values, wrap, geometry)
        sound = int(np.append((labels != renumber(values)).any(axis=(1, 2)), True).argmax())
    for grid in grids[sound : sound + 1]:
        error = not_connected(
            [names[value] if names else value for value in disconnected(grid, wrap, geometry)]
        )
        raise InputError(f"{error}{_other_board(grid, asked)}")
    return labels


def _other_board(grid: NDArray[Any], asked: Asked) -> str:
    """Advice on a board on which the regions of `grid` would be connected, if there is one."""
    (wrap, geometry), (rows, cols) = asked.terms, grid.shape
    for other in WRAPS:
        if can_wrap(rows, cols, other, geometry) and not disconnected(grid, other, geometry):
            return f"; if the board is a {other}, say so with `wrap`"
    for lattice in () if asked.geometry else LATTICES.values():
        if can_wrap(rows, cols, wrap, lattice) and not disconnected(grid, wrap, lattice):
            return "; if its cells are not plain squares, say what they are with `lattice`"
    return ""


def checked_batches(grids: NDArray[Any], asked: Asked) -> list[Batch]:
    """The tilings of an (n, rows, cols) array."""
    return [Batch(_checked(grids[part], asked), traits=asked.traits) for part in slices(grids)]


def _from_npy(data: bytes, asked: Asked) -> list[Batch]:
    # The header is read apart from the data, so that a false shape cannot claim memory.
    file, npy = io.BytesIO(data), np.lib.format
    try:
        with warnings.catch_warnings(action="ignore"):
            read = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
            shape, fortran, item = read(file)
        if min(shape, default=0) < 0:
            raise ValueError(shape)
        flat = np.frombuffer(data, item, math.prod(shape), file.tell())
        array = flat.reshape(shape, order="F" if fortran else "C")
    except Exception:  # NumPy's header parser raises errors of many kinds.
        raise InputError("the .npy file is damaged, cut short or not an array of numbers") from None
    if asked.is_graph and array.ndim in (1, 2):
        array = array[..., None, :]
    if array.ndim not in (2, 3) or 0 in array.shape[-2:]:
        raise InputError(f"the .npy file has shape {array.shape}, not (rows, cols) or (n, rows, cols)")
    return checked_batches(array.reshape(-1, *array.shape[-2:]), asked)


def _from_drawing(drawing: BoxDrawing, asked: Asked) -> Batch:
    if asked.terms[1] is not SQUARE:
        raise InputError("a drawing in boxes is on the square lattice: leave out `lattice` and `graph`")
    labels, marks, shown = drawing.read()
    asked = Asked(asked.wrap or shown)
    numbered = any(map(any, marks))
    if numbered and marks != [[str(size or "") for size in row] for row in region_sizes(labels).tolist()]:
        raise InputError("this drawing holds a puzzle, not a tiling")
    return Batch(_checked(labels[None], asked), traits=Traits(numbered, asked.wrap))


def _from_json(item: JsonObject, asked: Asked) -> Batch:
    fields = item.fields
    if (wrap := asked.wrap or word(fields.get("wrap"))) not in (None, *WRAPS):
        raise InputError(f'"wrap" must be {" or ".join(WRAPS)}')
    lattice = word(fields.get("lattice")) or "square"
    if not asked.geometry and lattice not in LATTICES:
        graph = "this is a tiling of a graph: name the graph's file with `graph`"
        raise InputError(
            graph if lattice == Graph.name else f'"lattice" must be one of {", ".join(LATTICES)}'
        )
    asked = Asked(wrap, asked.geometry or LATTICES[lattice])
    regions: Any = fields.get("regions")
    top = regions[0] if isinstance(regions, list) and regions else None
    if asked.is_graph or isinstance(top, list) and not any(isinstance(cell, str) for cell in top):
        labels = checked_labels(regions, asked)
    else:
        labels = _from_labels(cell_rows(fields, "regions"), asked)
    refuse_unread_cells(fields)
    rank = word(fields.get("rank"))
    ranks = None if rank is None else [from_decimal(rank.removesuffix(".0"), "the rank")]
    pieces = name_list(fields, "pieces") or None
    if pieces and len(pieces) != labels.max() + 1:
        raise InputError(f'"pieces" has {len(pieces)} names, but there are {labels.max() + 1} regions')
    if pieces and (given := np.asarray(regions)).dtype.kind in "iuf":  # They follow the file's own numbers.
        order = np.unique(given[given >= 0], return_index=True)[1].argsort()
        pieces = tuple(pieces[index] for index in order)
    # The JSON of a solved puzzle is a numbered tiling if each cell of its solution is the size of its region.
    shows_sizes = "solution" in fields and fields["solution"] == region_sizes(labels[0]).tolist()
    numbered = flag(fields, "numbered") or shows_sizes
    traits = replace(asked.traits, numbered=bool(numbered), names=pieces)
    return Batch(labels, ranks, flag(fields, "exact") is not False, traits)


def _from_labels(rows: CellRows, asked: Asked) -> Labels:
    """The tiling in which cells with one label form one region, as a batch of one."""
    grid, names = index_labels(rows)
    words = [name for name in names if not name.isdecimal()]
    if len(words) == 1 < len(words[0]) and len(names) > 1:
        raise InputError(
            f"{words[0][:20]!r} stands among labels that are whole numbers: write a number, or . in a hole"
        )
    folded, capitals = index_labels(rows, upper=True)
    # Lower case names more regions once the capitals run out. Before that, it may be a typing mistake.
    if len(capitals) < len(names) and not set(string.ascii_uppercase) <= set(names):
        if disconnected(np.array(grid), *asked.terms):
            grid, names = folded, capitals
        elif not disconnected(np.array(folded), *asked.terms):
            small = next(name for name in names if name != name.upper() and name.upper() in capitals)
            raise InputError(f"{small} and {small.upper()} could be one region or two: use one letter case")
    return _checked(np.array([grid]), asked, names)


def _rejoined(grids: list[TextGrid], asked: Asked) -> list[TextGrid]:
    """The grids, unless a blank line between two of them may lie inside one tiling."""
    if len(grids) < 2 or any(grid.inline for grid in grids):
        return grids
    heights, firsts = {len(grid.rows) for grid in grids}, {grid.rows[0][0] for grid in grids}
    if len(heights) == len(firsts) == 1 and heights != {1}:
        return grids  # They have one height, and each starts its labels afresh.
    if (
        asked.terms[1] is not SQUARE
        and len({grid.shape for grid in grids}) == 1
        and all(grid.numbered_regions(*asked.terms) is not None for grid in grids)
    ):
        return grids  # Tilery writes Fillomino solutions on such a lattice in this way.
    own = all(map(_is_own_csv, grids))
    if own and all(
        len(a.rows) == len(b.rows) > 1 or b.lines[0] - a.lines[-1] > 2 for a, b in pairwise(grids)
    ):
        return grids
    if heights == {1} and len(firsts) > 1 and _could_be_one(grids, asked):
        return [joined(grids)]  # This is one grid with a blank line after each row.
    # Grids that each count from 0 are in doubt only if joining them makes them all alike, or one.
    shapes = Counter(grid.shape for grid in grids)
    pairs = [
        (a, b)
        for a, b in pairwise(grids)
        if not own or shapes[len(a.rows) + len(b.rows), a.shape[1]] == len(grids) - 2
    ]
    for run in [*pairs, grids]:
        if not run[1].title and not run[1].size and _could_be_one(run, asked):
            raise InputError(
                f"the gap before line {run[1].place} could separate two tilings or lie inside one: "
                "delete it, or write each tiling on one line, as in AAB/ACB"
            )
    return grids


def _could_be_one(grids: Sequence[TextGrid], asked: Asked) -> bool:
    """Whether the rows of these grids together are a tiling."""
    whole = joined(grids)
    if len(set(map(len, whole.rows))) > 1 or math.prod(whole.shape) > MAX_CELLS:
        return False
    return not disconnected(np.array(index_labels(whole.rows)[0]), *asked.terms)


def _is_own_csv(grid: TextGrid) -> bool:
    separated = not isinstance(grid.rows[0], str) or grid.shape[1] == 1
    return separated and counts_from_zero(grid.rows)


def _squares_by_line(grid: TextGrid) -> list[CellRows]:
    """The tilings of a grid that has n regions of n cells on each line, as the sudoku forums write them."""
    side = math.isqrt(grid.shape[1])
    if side < 3 or any(list(Counter(row).values()) != [side] * side or "." in row for row in grid.rows):
        return []
    return list(map(square, grid.rows))


def _from_rows(grids: list[TextGrid], asked: Asked) -> Iterator[Batch]:
    """The tilings of a graph, each of which is one row."""
    for grid in grids:
        for number, row in zip(grid.lines, grid.rows, strict=True):
            with at(number):
                yield Batch(_from_labels([row], asked), traits=asked.traits)


def _from_grids(grids: list[TextGrid], asked: Asked) -> Iterator[Batch]:
    for grid in grids:
        for number, row in zip(grid.lines, grid.checked().rows, strict=True):
            if not all(row):
                raise InputError(f"line {number} has an empty cell: write . in a hole")
    grids = _rejoined(grids, asked)
    for grid in (grid for grid in grids if grid.is_lone_line and not _is_own_csv(grid)):
        if not _squares_by_line(grid) or _could_be_one([grid], asked):
            grid.check_marked_whole()
    for shape, alike in groupby(grids, key=lambda grid: grid.shape):
        run = list(alike)
        step = max(1, SLICE_CELLS // math.prod(shape))
        for chunk in (run[i : i + step] for i in range(0, len(run), step)):
            # Grids in capital letters whose regions are all connected are checked together, for speed.
            stack, names = zip(*(index_labels(grid.rows) for grid in chunk), strict=True)
            labels = components(np.array(stack), *asked.terms)
            if all("".join(some).isupper() for some in names) and np.array_equal(labels, stack):
                yield from checked_batches(labels, asked)
                continue
            for grid in chunk:
                with at(f"the tiling at line {grid.place}"):
                    yield from _from_grid(grid, asked)


def _from_grid(grid: TextGrid, asked: Asked) -> list[Batch]:
    if (
        areas := grid.numbered_regions(*asked.terms)
    ) is not None:  # Such numbers repeat from region to region.
        return [Batch(_checked(areas[None], asked), traits=replace(asked.traits, numbered=True))]
    try:
        found = [_from_labels(grid.rows, asked)]
    except InputError:
        if not (found := [_from_labels(rows, asked) for rows in _squares_by_line(grid)]):
            raise
    return [Batch(labels, traits=asked.traits) for labels in found]
