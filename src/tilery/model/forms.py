"""Matching the regions of a tiling with the pieces of a rule.

A form is the set of cells that a piece covers, as it is drawn on the flat rectangle and moved to the origin.
On a flat board the forms are the orientations of the pieces. On a board that wraps, a piece that crosses the
rim has further forms, which lie in parts against opposite sides.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from tilery.model.board import Board, Cell, Labels
from tilery.model.corners import is_rectangle
from tilery.model.errors import InputError
from tilery.model.pieces import Piece, at_origin, orientations, phases_of, piece_name
from tilery.model.rule import Rule


def forms_of(board: Board, rule: Rule, distinct: bool = False) -> dict[Piece, Piece]:
    """Each form that fits in the board's rectangle, with its piece.

    Two pieces that reach all round a narrow board can cover the same cells. The form then goes to the first
    of them, unless the pieces must be `distinct` or have numbers of copies.
    """
    if not rule.pieces:
        return {}
    outline = Board(board.rows, board.cols, wrap=board.wrap, geometry=board.geometry)
    return _forms(outline, rule.pieces, rule.orient, distinct or bool(rule.copies))


def usable_forms(board: Board, rule: Rule, distinct: bool = False) -> dict[Piece, Piece]:
    """Those of `forms_of` whose shape the rule allows."""
    forms = forms_of(board, rule, distinct).items()
    return {form: piece for form, piece in forms if not rule.rectangles or is_rectangle(form)}


@lru_cache(maxsize=8)
def _forms(board: Board, pieces: tuple[Piece, ...], orient: str, distinct: bool) -> dict[Piece, Piece]:
    forms: dict[Piece, Piece] = {}
    for piece in pieces:
        lattice, (high, wide) = board.lattice, board.lattice.period
        for turned in (
            each for way in orientations(piece, orient, lattice) for each in phases_of(way, lattice)
        ):
            # The piece starts in the top left corner, or so far before it that it crosses the rim.
            height, width = (max(side) + 1 for side in zip(*turned, strict=True))
            for up in range(0, min(height, board.rows) if board.wrap == "torus" else 1, high):
                for left in range(0, min(width, board.cols) if board.wrap else 1, wide):
                    cells = {board.wrapped((row - up, col - left)) for row, col in turned}
                    if len(cells) < len(piece) or not all(cell in board for cell in cells):
                        continue
                    if (first := forms.setdefault(at_origin(cells, lattice), piece)) != piece and distinct:
                        one, other = (piece_name(each, orient, lattice) for each in (first, piece))
                        raise InputError(
                            f"{one} and {other} can cover the same "
                            f"cells round the board {board}, so their copies cannot be counted"
                        )
    return forms


def regions_of(labels: Labels) -> list[list[Cell]]:
    """The cells of each region of a tiling, in reading order."""
    regions = defaultdict(list)
    for row, numbers in enumerate(labels.tolist()):
        for col, number in enumerate(numbers):
            regions[number].append((row, col))
    return [regions[number] for number in sorted(regions) if number >= 0]


def piece_names(labels: Labels, board: Board, rule: Rule) -> list[str]:
    """The name of each region's piece. The tiling must obey `rule`, which must have pieces."""
    return names_of(regions_of(labels), board, rule)


def names_of(regions: Sequence[Sequence[Cell]], board: Board, rule: Rule) -> list[str]:
    forms, lattice = forms_of(board, rule), board.lattice
    return [piece_name(forms[at_origin(cells, lattice)], rule.orient, lattice) for cells in regions]


def whole_regions(labels: Labels, wrap: str | None) -> list[list[Cell]]:
    """The cells of each region, laid flat if it crosses the rim."""
    return [in_one_piece(cells, labels.shape, wrap) for cells in regions_of(labels)]


def in_one_piece(cells: Sequence[Cell], shape: tuple[int, ...], wrap: str | None) -> list[Cell]:
    """A region's cells, with those that lie across the rim moved on by the length of the board."""
    if not wrap:
        return list(cells)
    rows, cols = shape
    tops = _best_cuts([(col, row) for row, col in cells], rows) if wrap == "torus" else [0]
    ways = (
        [(row + rows * (row < top), col + cols * (col < left)) for row, col in cells]
        for top, left in product(tops, _best_cuts(cells, cols))
    )
    return min(ways, key=at_origin)


def _best_cuts(cells: Sequence[Cell], cols: int) -> list[int]:
    """The region's columns on whose left a cut would separate the fewest of its cells."""
    inside = set(cells)
    separated = Counter(col for row, col in cells if (row, (col - 1) % cols) in inside)
    columns = sorted({col for _, col in cells})
    fewest = min(separated[col] for col in columns)
    return [col for col in columns if separated[col] == fewest]
