"""The colours of a chessboard, which show that some boards have no tiling.

The excess of a set of cells is the number of its cells of one colour, less the number of the other colour.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import gcd

from tilery.model.board import Board, Cell
from tilery.model.rule import Rule
from tilery.model.words import counted


def has_colours(board: Board) -> bool:
    """Whether neighbours always differ in colour, as squares and triangles do unless a wrap is odd."""
    if board.graph or any(sum(step) % 2 == 0 for steps in board.lattice.steps.values() for step in steps):
        return False
    return not (board.wrap and board.cols % 2 or board.wrap == "torus" and board.rows % 2)


def _excess(cells: Iterable[Cell]) -> int:
    return sum(1 - 2 * ((row + col) % 2) for row, col in cells)


def excess_per_cell(board: Board, rule: Rule) -> Fraction:
    """The largest excess that a region can have, divided by its size."""
    if rule.pieces:
        return max(Fraction(abs(_excess(piece)), len(piece)) for piece in rule.pieces)
    if not has_colours(board):
        return Fraction(1)
    # With k cells of one colour, a region has at most dk + 1 cells, if each cell has d neighbours. So the
    # share falls with every d cells.
    d = max(map(len, board.lattice.steps.values()))
    sizes = (size for low, high in rule.sizes.spans for size in range(low, min(low + d, high or low + d) + 1))
    return max(Fraction(size - 2 * ((size + d - 2) // d), size) for size in sizes)


def why_colours_forbid(board: Board, rule: Rule) -> str | None:
    """Why the excesses of the regions cannot add up to that of the board, if they cannot."""
    area = board.area
    excess = abs(board.rows * board.cols % 2 - _excess(board.holes))
    if (
        not has_colours(board)
        or excess <= excess_per_cell(board, rule) * area
        and _pieces_may_make(excess, area, rule)
    ):
        return None
    dark, light = counted((area + excess) // 2, "dark cell"), counted((area - excess) // 2, "light one")
    things = "pieces" if rule.pieces else "regions"
    return f"coloured like a chessboard it has {dark} and {light}, which the {things} cannot cover"


def _pieces_may_make(excess: int, area: int, rule: Rule) -> bool:
    if not rule.pieces:
        return True
    fewest, most = Counter[int](), Counter[int]()  # copies, by the excess of the piece
    for piece, copies in rule.box.items():
        fewest[abs(_excess(piece))] += copies.least
        most[abs(_excess(piece))] += area if copies.most is None else copies.most
    if len(most) == 1 and len(rule.pieces[0]) == len(rule.pieces[-1]):
        fewest = most = Counter(dict.fromkeys(most, area // len(rule.pieces[0])))
    # Moving a piece to the other colour changes the total by twice its excess, and leaving it out by once.
    step = gcd(*(own * (2 if fewest[own] == most[own] else 1) for own in most if most[own]))
    spare = sum(own * copies for own, copies in most.items()) - excess
    return spare == 0 or spare > 0 and spare % step == 0
