"""The turns and flips of a board, and the groups that they make."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Cell
from tilery.model.errors import InputError
from tilery.model.lattice import Lattice
from tilery.model.lattices import SQUARE

# The maps of square cells, as views of arrays whose last two axes are rows and columns.
MAPS: dict[str, Callable[[NDArray[Any]], NDArray[Any]]] = {
    "identity": lambda grid: grid,
    "half-turn": lambda grid: grid[..., ::-1, ::-1],
    "quarter-turn": lambda grid: np.rot90(grid, -1, axes=(-2, -1)),
    "three-quarter-turn": lambda grid: np.rot90(grid, 1, axes=(-2, -1)),
    "mirror": lambda grid: grid[..., :, ::-1],
    "flip": lambda grid: grid[..., ::-1, :],
    "diagonal": lambda grid: np.swapaxes(grid, -2, -1),
    "antidiagonal": lambda grid: np.swapaxes(grid[..., ::-1, ::-1], -2, -1),
}

SYMMETRIES = SQUARE.symmetries


def symmetries_of(board: Board) -> list[str]:
    """The names of the maps that carry `board` onto itself."""
    return [move for move in board.lattice.maps if _sources(board, move) is not None]


def moved_grids(board: Board, move: str, grids: NDArray[Any]) -> NDArray[Any]:
    """The images of a grid, or of a batch of them, under one of the board's symmetries."""
    if board.lattice.has_squares:
        return MAPS[move](grids)
    return grids.reshape(*grids.shape[:-2], board.rows * board.cols)[..., _sources(board, move)]


def moved_cells(board: Board, move: str, cells: Iterable[Cell]) -> list[Cell]:
    """The cells that one of the board's symmetries takes these to."""
    images = moved_numbers(board, inverse(move, board.lattice))
    return [divmod(int(images[cell]), board.cols) for cell in cells]


def moved_numbers(board: Board, move: str) -> NDArray[np.int32]:
    """The `numbers` of the board after one of its symmetries, which are the places that come to each."""
    sources = _sources(board, move)
    assert sources is not None
    return sources


@lru_cache(maxsize=24)
def _sources(board: Board, move: str) -> NDArray[np.int32] | None:
    """The place that a map brings to each place, if it carries the cells and the edges onto themselves."""
    lattice = board.lattice
    if lattice.has_squares:
        # A cylinder cannot be laid on its side, since only its rows wrap.
        [(down, _)] = lattice.moved(move, [(0, 1)])
        fits = np.array_equal(MAPS[move](board.mask), board.mask) and not (down and board.wrap == "cylinder")
        return MAPS[move](board.numbers) if fits else None
    sources = _outline_sources(board, move)
    if sources is None or not board.wrap:
        return sources
    moved = np.sort(sources.ravel()[board.edges], axis=1)
    return sources if np.array_equal(moved[np.lexsort(moved.T[::-1])], board.edges) else None


def _outline_sources(board: Board, move: str) -> NDArray[np.int32] | None:
    """The same for the cells alone, wherever they lie in the rectangle. Holes stay where they are."""
    lattice, mask, sources = board.lattice, board.mask, board.numbers
    cells, centres = sources[mask], lattice.centres(board.rows, board.cols)[mask]
    images = np.stack(lattice.moved_point(move, *centres.T), axis=1)
    # Once both are sorted, the centres and their images must differ by one shift, which keeps the lattice.
    order, image_order = np.lexsort(centres.T), np.lexsort(images.T)
    first, landing = (divmod(int(cells[index[0]]), board.cols) for index in (image_order, order))
    phases = [lattice.phase(cell) for (cell,) in lattice.shifts(lattice.moved(move, [first]))]
    if np.ptp(centres[order] - images[image_order], axis=0).any() or lattice.phase(landing) not in phases:
        return None
    sources.ravel()[cells[order]] = cells[image_order]
    return sources


def fewest_maps(names: Iterable[str], lattice: Lattice = SQUARE) -> tuple[str, ...]:
    """The fewest and first of a lattice's symmetries that imply these, so that equal rules are equal."""
    for name in (names := set(names) - {"none"}) - set(lattice.symmetries):
        choices = ", ".join(lattice.symmetries)
        raise InputError(f"the {lattice.name} lattice takes no {name} symmetry: choose from {choices}")
    group = group_of(names, lattice)
    # Two flips do all that the smallest turn does beside a flip.
    paired = [name for name in lattice.symmetries if lattice.maps[name] != (1, False)]
    candidates = [(), *combinations(lattice.symmetries, 1), *combinations(paired, 2)]
    return next(maps for maps in candidates if group_of(maps, lattice) == group)


def burnside(
    maps: list[str], symmetries: tuple[str, ...], lattice: Lattice = SQUARE
) -> tuple[dict[tuple[str, ...], int], int]:
    """How to count the classes that the group `maps` makes of the tilings that have `symmetries`.

    Returns weights and a divisor: the number of tilings that keep each set of maps is weighted, and the sum
    divided. By Burnside's lemma the classes are the mean, over the group, of the members that a map leaves
    unchanged. A class may hold tilings with a turned form of the symmetries, so its members are those with
    any such form, which are counted by inclusion and exclusion.
    """

    def turned_forms(names: Iterable[str]) -> set[frozenset[str]]:
        group, then = group_of(names, lattice), lattice.product
        return {frozenset(then(then(inverse(move, lattice), name), move) for name in group) for move in maps}

    forms = turned_forms(symmetries)
    weights: Counter[tuple[str, ...]] = Counter()
    for number in range(1, len(forms) + 1):
        for some in combinations(forms, number):
            for name in maps:  # Turned forms of a group keep equally many tilings.
                kept = min(_generators(form, lattice) for form in turned_forms({name}.union(*some)))
                weights[kept] += 1 if number % 2 else -1
    return {kept: weights[kept] for kept in sorted(weights, key=len) if weights[kept]}, len(maps)


def inverse(move: str, lattice: Lattice) -> str:
    return next(name for name in lattice.maps if lattice.product(move, name) == "identity")


def group_of(names: Iterable[str], lattice: Lattice = SQUARE) -> frozenset[str]:
    """The group that these maps generate: all their compositions, and the identity."""
    group = frozenset(["identity", *names])
    while (grown := group | {lattice.product(one, other) for one in group for other in group}) != group:
        group = grown
    return group


def _generators(group: frozenset[str], lattice: Lattice) -> tuple[str, ...]:
    names = [name for name in lattice.maps if name in group and name != "identity"]
    return next(((name,) for name in names if group_of([name], lattice) == group), tuple(names))
