"""Quick tests that show, without counting, that a family is empty. An empty family may pass them all."""

from collections import Counter
from math import gcd

import numpy as np

from tilery.model.board import Board, Labels, cell_name
from tilery.model.chessboard import why_colours_forbid
from tilery.model.errors import NoTilingError
from tilery.model.forms import forms_of
from tilery.model.labels import joined_across
from tilery.model.pieces import at_origin, piece_name
from tilery.model.ranges import Range
from tilery.model.rule import Rule
from tilery.model.words import counted, listed


def no_tiling(board: Board, reason: str | None = None) -> NoTilingError:
    message = f"the board {board} has no tiling under this rule"
    return NoTilingError(f"{message}: {reason}" if reason else message)


def why_empty(board: Board, rule: Rule) -> str | None:
    """Why `board` has no tiling under `rule`, as a phrase to follow a colon, if a reason is found."""
    ranges = (
        rule.sizes,
        rule.regions,
        rule.walls,
        rule.seats,
        rule.weights and rule.weights.sums,
        *rule.copies,
    )
    if any(not numbers.spans for numbers in ranges if numbers):
        return "its conditions exclude each other"
    if reason := _wrong_box_area(board.area, rule):
        return reason
    piece_sizes = Range.of(*map(len, rule.pieces))
    sizes = (piece_sizes if rule.pieces else rule.sizes).up_to(board.area)
    if not sizes:
        return f"every allowed region is larger than the board's {counted(board.area, 'cell')}"
    return (
        _no_sum_of_sizes(board.area, sizes)
        or _impossible_regions(board.area, rule, sizes)
        or _impossible_weights(board, rule)
        or _impossible_givens(board, rule, sizes)
        or _impossible_islands(board, rule, sizes)
        or _impossible_walls(board, rule, sizes)
        or why_colours_forbid(board, rule)
    )


def _wrong_box_area(area: int, rule: Rule) -> str | None:
    if not rule.copies:
        return None
    box = rule.box
    least = sum(len(piece) * copies.least for piece, copies in box.items())
    most = sum(
        len(piece) * (area + 1 if copies.most is None else copies.most) for piece, copies in box.items()
    )
    if not least <= area <= most:
        bound = "" if least == most else "at least " if least > area else "at most "
        cells = counted(least if least > area else most, "cell")
        return f"the pieces cover {bound}{cells}, but the board has {area:,}"
    if area > 10_000:  # the subset sums below would be too slow
        return None
    totals = 1  # bit n says that the pieces so far can cover n cells
    for piece, copies in box.items():
        before, totals = totals, 0
        for number in copies.up_to(area // len(piece)):
            totals |= before << number * len(piece)
        totals &= (2 << area) - 1
    return None if totals >> area else f"no allowed choice of the pieces covers {counted(area, 'cell')}"


def _no_sum_of_sizes(area: int, sizes: list[int]) -> str | None:
    """Why `sizes` cannot add up to `area`: it is not divisible, or lies between two numbers of regions."""
    if area % (step := gcd(*sizes)):
        return f"{area} is no multiple of {step}"
    if area // sizes[0] * sizes[-1] < area:
        return f"no number of regions of {sizes[0]} to {sizes[-1]} cells adds up to {area}"
    return None


def _impossible_regions(area: int, rule: Rule, sizes: list[int]) -> str | None:
    if (regions := rule.regions) is None:
        return None
    if regions.least * sizes[0] > area:
        return f"{regions.least} regions need at least {regions.least * sizes[0]} cells, not {area}"
    if regions.most is not None and regions.most * sizes[-1] < area:
        return f"{regions.most} regions cover at most {regions.most * sizes[-1]} cells, not {area}"
    if not regions.between(-(-area // sizes[-1]), area // sizes[0]).spans:
        return f"{regions} regions of the allowed sizes cannot cover {counted(area, 'cell')}"
    return None


def _impossible_weights(board: Board, rule: Rule) -> str | None:
    if not (weights := rule.weights):
        return None
    total, heaviest, least = weights.total, max(weights.values), weights.sums.least
    if (most := weights.sums.between(0, total).most or 0) < heaviest and least <= total:
        cell = cell_name(divmod(weights.values.index(heaviest), board.cols), board.geometry)
        noun = "node" if board.graph else "cell"
        return f"the {noun} {cell} alone weighs {heaviest:,}, more than a region may"
    possible = (rule.regions or Range()).between(
        -(-total // max(most, 1)), total // least if least else board.area
    )
    if not possible.spans:
        number = f"{rule.regions} regions" if rule.regions else "regions"
        return f"{number} of size {weights.sums} cannot add up to the total weight of {total:,}"
    return None


def _impossible_givens(board: Board, rule: Rule, sizes: list[int]) -> str | None:
    if not rule.givens:
        return None
    givens = rule.symmetric_givens(board)
    if reason := givens.contradiction(board.geometry):
        return f"under {listed(rule.symmetries)} symmetry, {reason}"
    regions = givens.regions(board)
    if rule.pieces:
        forms, box, lattice = forms_of(board, rule), rule.box, board.lattice
        for cells in regions:
            if at_origin(cells, lattice) not in forms:
                return f"the region that the givens make at {cell_name(cells[0])} is none of the pieces"
        for piece, used in Counter(forms[at_origin(cells, lattice)] for cells in regions).items():
            if (most := box[piece].most) is not None and used > most:
                name = piece_name(piece, rule.orient, lattice)
                return f"{name} is given {used} times, but the rule allows {box[piece]}"
    for cells in regions:
        if len(cells) not in rule.sizes:
            region = f"the region that the givens make at {cell_name(cells[0], board.geometry)}"
            return f"{region} has {counted(len(cells), 'cell')}, but the size must be {rule.sizes}"
    for cells in givens.parts():
        if len(cells) > sizes[-1]:
            part = f"the part begun at {cell_name(cells[0], board.geometry)}"
            return f"{part} has {len(cells)} cells, more than a region may have"
    return None


def islands(board: Board, rule: Rule) -> Labels:
    """The number of each cell's island, which is a set of cells that holes and given walls cut off."""
    mask, numbers = board.mask, board.numbers.astype(np.int64)
    edges = [one & other for one, other in board.pairs(mask)]
    walls = [numbers[one] * mask.size + numbers[other] for one, other in rule.givens.walls]
    for opened, ends in zip(edges, board.pairs(numbers), strict=True) if walls else ():
        opened &= ~np.isin(np.minimum(*ends) * mask.size + np.maximum(*ends), walls)
    return joined_across(edges, mask, board.wrap, board.geometry)


def _impossible_islands(board: Board, rule: Rule, sizes: list[int]) -> str | None:
    areas = [board.area]
    if board.holes or rule.givens.walls or not board.is_square:
        labels = islands(board, rule)
        areas = np.bincount(labels[board.mask]).tolist()
    if len(areas) > 1:
        if rule.regions and rule.regions.most is not None and rule.regions.most < len(areas):
            return f"the board falls into {len(areas)} separate parts, more than {rule.regions.most}"
        for island in sorted(set(areas)):
            if reason := _no_sum_of_sizes(island, sizes):
                row, col = np.argwhere(labels == areas.index(island))[0].tolist()
                part = f"a separate part of the board has {counted(island, 'cell')}"
                return f"{part}, from {cell_name((row, col), board.geometry)} on, and {reason}"
    if rule.fillomino and len(sizes) == 1 and max(areas) > sizes[0]:
        return f"regions of the one size {sizes[0]} would have to touch, which Fillomino forbids"
    return None


def _impossible_walls(board: Board, rule: Rule, sizes: list[int]) -> str | None:
    if rule.walls is None:
        return None
    # A region of n cells has at least n - 1 open edges.
    most_regions = min(board.area // sizes[0], (rule.regions and rule.regions.most) or board.area)
    most = board.edge_count - max(board.area - most_regions, len(rule.givens.open))
    if rule.walls.least > most:
        return f"no tiling has more than {max(most, 0)} walls"
    if rule.walls.most is not None and rule.walls.most < len(rule.givens.walls):
        return f"{len(rule.givens.walls)} walls are given, more than {rule.walls.most}"
    return None
