"""Reading a file that may hold tilings or puzzles, and deciding which it holds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Annotated

import numpy as np

from tilery.families.options import LatticeName, Wrap
from tilery.families.reading import GraphOption, read_batches
from tilery.families.tiling import TilingStream, asked_for
from tilery.formats.box_readers import BoxDrawing
from tilery.formats.cells import counts_from_zero, index_labels
from tilery.formats.grids import TextGrid
from tilery.formats.items import SiteCode, TextItem
from tilery.formats.json_values import JsonObject, word
from tilery.formats.text import at, decode
from tilery.formats.tiling_readers import NPY_MARK, Asked, array_tilings, checked_batches, tilings_in
from tilery.model.batch import Batch
from tilery.model.board import WRAPS
from tilery.model.errors import InputError, TileryError
from tilery.model.options import choice
from tilery.puzzles.kind import puzzle_kinds
from tilery.puzzles.puzzle import Puzzle
from tilery.puzzles.reading import KIND_OPTION, heading_of, items_of, puzzles_in, readers
from tilery.puzzles.stream import PuzzleStream
from tilery.saving.drawing import check_amount
from tilery.system.callers import public_call
from tilery.system.files import PathLike, name_of, read_bytes

WRAP_WITH_PUZZLES = "`wrap` is for tilings, but these are puzzles"
_Found = tuple[list[Batch], list[Puzzle]]
ItemKind = Annotated[str | None, KIND_OPTION.but(type=choice("kind", ("tiling", *puzzle_kinds())))]


@public_call
def read(
    path: PathLike,
    *,
    kind: ItemKind = None,
    wrap: Wrap = None,
    lattice: LatticeName = None,
    graph: GraphOption = None,
    for_picture: bool = False,
) -> TilingStream | PuzzleStream[Puzzle]:
    """The tilings or the puzzles in a file, whichever it holds. The path `-` is standard input.

    When the puzzles are saved, the grades and solutions that they claim are checked first. With
    `for_picture`, the reading stops as soon as there are more than a picture can hold.
    """
    if (asked := asked_for(wrap, lattice, graph)).geometry:
        if kind not in (None, "tiling"):
            raise InputError(f"`{'lattice' if lattice else 'graph'}` is for tilings, but not for puzzles")
        return TilingStream.of(read_batches(path, asked))
    data = read_bytes(path)
    with at(name_of(path)):
        batches, puzzles = contents(data, kind, wrap, for_picture)
        if puzzles and wrap:
            raise InputError(WRAP_WITH_PUZZLES)
    return PuzzleStream.of(puzzles, recheck=True) if puzzles else TilingStream.of(batches)


def contents(
    data: bytes | str,
    kind: str | None = None,
    wrap: str | None = None,
    for_picture: bool = False,
    allow_both: bool = False,
) -> _Found:
    """The tilings and the puzzles in a file. Unless `allow_both` is true, one of the two lists is empty."""
    if kind in (None, "tiling") and (tilings := array_tilings(data, Asked(wrap))):
        return tilings, []
    if isinstance(data, bytes) and data.startswith(NPY_MARK):
        raise InputError(f"a .npy file holds tilings, so it takes no `kind` {kind}")
    found = items_of(decode(data))
    items = list(_within_a_picture(found) if for_picture else found)
    if kind != "tiling" and (kind or any(map(_says_puzzle, items))):
        return [], puzzles_in(items, kind)
    if kind or any(isinstance(item, JsonObject) and "lattice" in item.fields for item in items):
        return tilings_in(items, Asked(wrap)), []
    grids = [item for item in items if isinstance(item, TextGrid)]
    tilings, puzzles = _both_readings(items, grids, wrap)
    if allow_both or not tilings or not puzzles:
        return tilings, puzzles
    if wrap or not all(readers()[puzzle.kind].is_plausible(puzzle) for puzzle in puzzles):
        return tilings, []
    for grid in grids:  # Numbers that label a tiling would include 0, or count up from 1.
        labels = index_labels(grid.rows)[1]
        if "0" in labels or labels == list(map(str, range(1, len(labels) + 1))):
            name = puzzles[0]._drawing(False).kind_name
            raise InputError(f"line {grid.place} could start a tiling or a {name}: say which with `kind`")
    return [], puzzles


def _within_a_picture(items: Iterable[TextItem]) -> Iterator[TextItem]:
    """The items, with an error as soon as they are sure to be more than one picture can hold."""
    figures = cells = 0
    for count, item in enumerate(items, 1):
        yield item
        # The clues or the solution of a puzzle may be an item of their own, so some items count only half.
        if isinstance(item, TextGrid):
            cells += len(item.rows) * len(item.rows[0])
            figures += all("".join(row).isalpha() for row in item.rows)
        else:
            figures += not (isinstance(item, BoxDrawing) and item.is_solution)
        check_amount(max(figures, count // 2), cells // 2)


def _says_puzzle(item: TextItem) -> bool:
    if isinstance(item, JsonObject):
        reader = readers().get(word(item.fields.get("kind")) or "")
        return (
            "clues" in item.fields or "regions" not in item.fields or bool(reader and not reader.has_layouts)
        )
    if isinstance(item, BoxDrawing):
        heading, kind = heading_of(item)
        return bool(heading and kind and not (heading["amount"] == "0" and readers()[kind].has_layouts))
    return isinstance(item, SiteCode)


def _both_readings(items: Sequence[TextItem], grids: list[TextGrid], wrap: str | None) -> _Found:
    """The items as tilings and as puzzles. Both lists are filled if a few clues also pass for labels."""
    try:
        tilings = tilings_in(items, Asked(wrap))
    except InputError as error:
        try:
            puzzles = puzzles_in(items, None)
        except InputError as other:  # A puzzle with a mistake in it no longer looks like one.
            if str(other) == str(error):
                raise
            raise InputError(f"{error}\nRead as puzzles instead: {other}") from None
        # Only the reader of puzzles can join the rows of a layout that has gaps among them.
        layouts = [puzzle._regions() for puzzle in puzzles if _has_layout(puzzle) and not puzzle.clues.any()]
        cells = sum(len(row) for grid in grids for row in grid.rows)
        if len(layouts) == len(puzzles) and cells == sum(puzzle.clues.size for puzzle in puzzles):
            if not wrap and any(_are_tilings(items, other) for other in WRAPS):
                raise  # Its message names the wrap, under which the same grid is one whole tiling.
            batches = (checked_batches(np.array([layout]), Asked(wrap)) for layout in layouts)
            return list(chain.from_iterable(batches)), []
        return [], puzzles
    # Labels that are all letters, or that count up from 0 as in Tilery's own tilings, are not clues.
    if not any(
        re.search("[0-9?]", "".join(grid.marks)) and not counts_from_zero(grid.rows) for grid in grids
    ):
        return tilings, []
    try:
        puzzles = puzzles_in(items, None)
    except TileryError:
        return tilings, []
    # Clues beside a layout, and marks such as "?", are not labels.
    if any(puzzle.clues.any() if _has_layout(puzzle) else puzzle.clues.min() < 0 for puzzle in puzzles):
        return [], puzzles
    return tilings, [puzzle for puzzle in puzzles if puzzle.clues.any() and not puzzle.clues.all()]


def _are_tilings(items: Sequence[TextItem], wrap: str) -> bool:
    try:
        return bool(tilings_in(items, Asked(wrap)))
    except InputError:
        return False


def _has_layout(puzzle: Puzzle) -> bool:
    return readers()[puzzle.kind].has_layouts
