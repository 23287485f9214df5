"""Finding the first tiling of a batch that breaks a rule, and saying why it does.

Each check tests the whole batch with array operations, and builds a message only for the first failure.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Edge, Labels, cell_name, edge_name
from tilery.model.corners import CROSSING, LINE_RULES, allowed_corners, corners_of, cuts_of
from tilery.model.errors import InputError
from tilery.model.forms import forms_of
from tilery.model.labels import region_sizes, size_table, wall_totals
from tilery.model.pieces import at_origin, piece_name
from tilery.model.placements import placements
from tilery.model.ranges import ANY_NUMBER, Range
from tilery.model.rule import Rule
from tilery.model.symmetry import moved_grids, symmetries_of
from tilery.model.weights import region_sums
from tilery.model.words import counted

Violation = tuple[int, str]  # the index of a tiling in its batch, and the reason why it breaks the rule


def first_violation(labels: Labels, board: Board, rule: Rule) -> Violation | None:
    """The first tiling of an (n, rows, cols) batch that breaks `rule`, or None if they all obey it.

    The regions of each tiling must be connected, and numbered in reading order.
    """
    conditions = rule.conditions
    assert conditions <= _CHECKS.keys(), "every field of a rule needs a check"
    checks = dict.fromkeys(check for name, check in _CHECKS.items() if name in conditions)
    violations = (violation for check in checks for violation in check(labels, board, rule))
    return min(violations, key=lambda violation: violation[0], default=None)


def check_fit(board: Board, rule: Rule) -> None:
    """Refuse a rule that has no meaning on `board`."""
    for name in sorted(rule.conditions & LINE_RULES) if not board.is_square else ():
        raise InputError(f"`{name}` is about the straight lines of the square lattice, which {board} lacks")
    if rule.weights and rule.fillomino:
        raise InputError("the numbers of a Fillomino count cells, so `fillomino` does not go with `weights`")
    if rule.seats and not rule.margins:
        raise InputError("`seats` needs `votes`, which say who wins each region")
    for move in rule.symmetries:
        if move in symmetries_of(board):
            continue
        cause = "that map does not carry its holes onto holes"
        if not board.lattice.has_squares:
            cause = "that map does not carry its outline onto itself"
        elif move in ("quarter-turn", "diagonal") and board.rows != board.cols:
            cause = "it is not square"
        elif move in ("quarter-turn", "diagonal") and board.wrap == "cylinder":
            cause = "its rows wrap and its columns do not"
        raise InputError(f"the board {board} has no {move} symmetry: {cause}")
    if board.wrap and rule.copies:
        forms_of(board, rule)  # raises if two pieces can cover the same cells


def _first(wrong: NDArray[np.bool_]) -> list[list[int]]:
    """A list that holds the indices of the first true entry, or an empty list if there is none."""
    return [list(map(int, np.unravel_index(wrong.argmax(), wrong.shape)))] if np.count_nonzero(wrong) else []


def _outside(numbers: NDArray[np.intp], allowed: Range | None) -> NDArray[np.bool_]:
    """Which of `numbers` are not allowed. Each distinct value is looked up only once."""
    wrong = np.bincount(numbers.ravel()) > 0
    for number in wrong.nonzero()[0].tolist():
        wrong[number] = number not in (allowed or ANY_NUMBER)
    return wrong[numbers]


def _region(tiling: Labels, number: int, board: Board) -> str:
    """A region's name in a message: its letter in the line format, if it has one, and its first cell."""
    row, col = np.argwhere(tiling == number)[0]
    place = (
        f"node {cell_name((row, col), board.geometry)}" if board.graph else f"row {row + 1}, column {col + 1}"
    )
    name = chr(ord("A") + number) if tiling.max() < 26 else number
    return f"region {name} ({place})"


def _check_sizes(labels: Labels, board: Board, rule: Rule) -> Iterator[Violation]:
    sizes = size_table(labels)[:, 1:]
    for index, number in _first(_outside(sizes, rule.sizes) & (sizes > 0)):
        region, cells = _region(labels[index], number, board), counted(sizes[index, number], "cell")
        yield index, f"{region} has {cells}, but the size must be {rule.sizes}"


def _check_weights(labels: Labels, board: Board, rule: Rule) -> Iterator[Violation]:
    assert rule.weights
    sums, allowed = region_sums(labels, rule.weights.values), rule.weights.sums
    wrong = np.arange(sums.shape[1]) <= labels.max(axis=(1, 2))[:, None]
    for low, high in allowed.between(0, rule.weights.total).spans:
        wrong &= (sums < low) | (sums > (high or 0))
    for index, number in _first(wrong):
        region = _region(labels[index], number, board)
        yield index, f"{region} weighs {sums[index, number]:,}, but the size must be {allowed}"


def _check_seats(labels: Labels, board: Board, rule: Rule) -> Iterator[Violation]:
    totals = (region_sums(labels, rule.margins) > 0).sum(axis=1)
    for (index,) in _first(_outside(totals, rule.seats)):
        yield index, f"it has {counted(totals[index], 'seat')}, but the rule asks for {rule.seats}"


def _check_regions(labels: Labels, board: Board, rule: Rule) -> Iterator[Violation]:
    totals = labels.max(axis=(1, 2)).astype(np.intp) + 1
    for (index,) in _first(_outside(totals, rule.regions)):
        yield index, f"it has {counted(totals[index], 'region')}, but the rule asks for {rule.regions}"


def _check_walls(labels: Labels, board: Board, rule: Rule) -> Iterator[Violation]:
    totals = wall_totals(labels, board.wrap, board.geometry)
    for (index,) in _first(_outside(totals, rule.walls)):
        yield index, f"it has {counted(totals[index], 'wall')}, but the rule asks for {rule.walls}"


def _check_fillomino(labels: Labels, board: Board, rule: Rule) -> Iterator[Violation]:
    regions, sizes = board.pairs(labels), board.pairs(region_sizes(labels))
    for (one, other), (size, other_size) in zip(regions, sizes, strict=True):
        for index, row, col in _first((one != other) & (size == other_size)):
            first, second = (_region(labels[index], side[index, row, col], board) for side in (one, other))
            clash = f"{first} and {second} both have size {size[index, row, col]} and share a side"
            yield index, f"{clash}, which Fillomino forbids"


def _check_pieces(labels: Labels, board: Board, rule: Rule) -> Iterator[Violation]:
    forms, (regions, which) = forms_of(board, rule), placements(labels)
    shapes, numbers = (
        [at_origin(cells, board.lattice) for cells in regions],
        {piece: n for n, piece in enumerate(rule.pieces)},
    )
    stray, padding = len(numbers), len(numbers) + 1
    pieces = [numbers[forms[shape]] if shape in forms else stray for shape in shapes]
    used = np.array([*pieces, padding])[which]  # the number of the piece of each region of each tiling
    for index, number in _first(used == stray):
        shape = shapes[which[index, number]]
        has_name = len(shape) <= 12 and not board.wrap
        name = piece_name(shape, rule.orient, board.lattice) if has_name else f"a shape of {len(shape)} cells"
        yield index, f"{_region(labels[index], number, board)} is {name}, which is not one of the pieces"
    if rule.copies:
        yield from _check_copies(labels, used, board, rule)


def _check_copies(labels: Labels, used: NDArray[np.intp], board: Board, rule: Rule) -> Iterator[Violation]:
    pieces, width = len(rule.pieces), len(rule.pieces) + 2  # `used` has two further numbers
    slots = used + width * np.arange(len(used))[:, None]
    totals = np.bincount(slots.ravel(), minlength=width * len(used)).reshape(-1, width)[:, :pieces]
    allowed = np.array([[n in copies for n in range(totals.max(initial=0) + 1)] for copies in rule.copies])
    wrong = ~allowed[np.arange(pieces), totals]
    for index, _ in _first(wrong):
        piece = np.where(wrong[index], totals[index], -1).argmax()
        name, total = piece_name(rule.pieces[piece], rule.orient, board.lattice), totals[index, piece]
        if rule.copies[piece].only != 1:
            yield index, f"it has {total} of {name}, but the rule asks for {rule.copies[piece]}"
        elif total:
            first, second = (
                _region(labels[index], n, board) for n in np.flatnonzero(used[index] == piece)[:2]
            )
            yield index, f"{first} and {second} are both {name}, which may be used only once"
        else:
            yield index, f"no region is {name}, which must be used once"


def _check_corners(labels: Labels, board: Board, rule: Rule) -> Iterator[Violation]:
    corners, four_cells = corners_of(labels, board.wrap)
    allowed = np.where(four_cells, allowed_corners(rule), allowed_corners(rule, four_cells=False))
    for index, row, col in _first(allowed >> corners & 1 == 0):
        if corners[index, row, col] == CROSSING:
            yield index, f"four walls meet at the lower right corner of row {row + 1}, column {col + 1}"
        else:  # One region has three of the four places, so it has the middle two of their sorted numbers.
            places = [board.wrapped((row + down, col + right)) for down in (0, 1) for right in (0, 1)]
            number = sorted(labels[index][place] for place in places)[1]
            yield index, f"{_region(labels[index], number, board)} is not a rectangle"


def _check_cuts(labels: Labels, board: Board, rule: Rule) -> Iterator[Violation]:
    axes = zip(("columns", "rows"), (board.cols, board.rows), cuts_of(labels, board.wrap), strict=True)
    for name, length, cuts in axes:
        for index, line in _first(cuts):
            yield index, f"a wall runs all the way between {name} {line + 1} and {(line + 1) % length + 1}"


def _check_symmetries(labels: Labels, board: Board, rule: Rule) -> Iterator[Violation]:
    # Regions are connected, so two tilings with the same walls are the same.
    walls = [one != other for one, other in board.pairs(labels)]
    for move in rule.symmetries:
        images = moved_grids(board, move, labels)
        for own, (one, other) in zip(walls, board.pairs(images), strict=True):
            for index, _, _ in _first(own != (one != other)):
                yield index, _why_not_symmetric(labels[index], images[index], board, move)


def _why_not_symmetric(tiling: Labels, image: Labels, board: Board, move: str) -> str:
    """Name the first region whose cells are not exactly one region of the tiling's image."""
    image_sizes = region_sizes(image)
    for number in range(int(tiling.max()) + 1):
        cells = tiling == number
        if np.ptp(image[cells]) or image_sizes[cells][0] != cells.sum():
            return f"{_region(tiling, number, board)} has no counterpart under the {move} symmetry"
    return f"it has no {move} symmetry"


def broken_givens(labels: Labels, edges: Sequence[Edge], are_walls: bool) -> NDArray[np.bool_]:
    """For each tiling and each of these given edges, whether the tiling differs from what is given."""
    rows, cols = np.array(edges, dtype=np.intp).reshape(-1, 2, 2).T
    walls: NDArray[np.bool_] = labels[:, rows[0], cols[0]] != labels[:, rows[1], cols[1]]
    return ~walls if are_walls else walls


def _check_givens(labels: Labels, board: Board, rule: Rule) -> Iterator[Violation]:
    for edges, are_walls, reason in (
        (list(rule.givens.walls), True, "it lacks the given wall {}"),
        (list(rule.givens.open), False, "it has a wall at {}, which is given as open"),
    ):
        wrong = broken_givens(labels, edges, are_walls)
        for index, _ in _first(wrong):
            yield index, reason.format(edge_name(min(compress(edges, wrong[index])), board.geometry))


# The check of each field of a rule. A tiling that fails several checks gets the message of the first.
_CHECKS: dict[str, Callable[[Labels, Board, Rule], Iterator[Violation]]] = {
    "sizes": _check_sizes,
    "weights": _check_weights,
    "regions": _check_regions,
    **dict.fromkeys(("margins", "seats"), _check_seats),
    "fillomino": _check_fillomino,
    **dict.fromkeys(("pieces", "copies", "orient"), _check_pieces),
    **dict.fromkeys(("rectangles", "no_crossings"), _check_corners),
    "no_cuts": _check_cuts,
    "symmetries": _check_symmetries,
    "walls": _check_walls,
    "givens": _check_givens,
}
