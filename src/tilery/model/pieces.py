"""Pieces on a lattice: their turned and flipped copies, and their names."""

import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache

from tilery.model.errors import InputError, LimitError
from tilery.model.lattice import Cell, Lattice
from tilery.model.lattices import SQUARE

# The sorted cells of a shape, as near to the top left corner as the lattice allows.
Piece = tuple[Cell, ...]

MAX_PIECE_CELLS = 1_000
ORIENTS = ("free", "one-sided", "fixed")  # the ways of counting pieces as equal


def in_block(cells: Iterable[Cell], lattice: Lattice = SQUARE) -> Piece:
    """These cells in reading order, shifted up and left by whole blocks, so that each keeps its phase."""
    ordered, (high, wide) = sorted(cells), lattice.period
    top, left = ordered[0][0] // high * high, min([col for _, col in ordered]) // wide * wide
    return tuple([(row - top, col - left) for row, col in ordered])


def phases_of(cells: Iterable[Cell], lattice: Lattice) -> list[Piece]:
    """The shifted copies of a shape from which all others are whole blocks away."""
    return [in_block(shifted, lattice) for shifted in lattice.shifts(list(cells))]


def at_origin(cells: Iterable[Cell], lattice: Lattice = SQUARE) -> Piece:
    """The first of the shifted copies of a shape. On squares, its top row and its left column are 0."""
    return in_block(cells) if lattice.has_squares else min(phases_of(cells, lattice))


def moved_piece(cells: Iterable[Cell], move: str, lattice: Lattice = SQUARE) -> Piece:
    return at_origin(lattice.moved(move, cells), lattice)


def orientations(cells: Iterable[Cell], orient: str = "free", lattice: Lattice = SQUARE) -> list[Piece]:
    """The distinct orientations of a piece that `orient` allows, sorted."""
    piece, moves = list(cells), {"free": lattice.maps, "one-sided": lattice.turns, "fixed": ["identity"]}
    return sorted({moved_piece(piece, move, lattice) for move in moves[orient]})


@lru_cache(maxsize=4096)
def canonical(cells: Piece, orient: str = "free", lattice: Lattice = SQUARE) -> Piece:
    """The first orientation in sorted order, which represents them all."""
    return orientations(cells, orient, lattice)[0]


def inner_edges(cells: Collection[Cell], lattice: Lattice) -> int:
    inside = set(cells)
    return sum(other in inside for cell in cells for other in lattice.neighbours(cell)) // 2


def checked_piece(cells: Iterable[Cell], lattice: Lattice = SQUARE) -> Piece:
    """The piece with these cells, not turned. The caller puts its name in front of an InputError's text."""
    apart = set(cells)
    if not apart:
        raise InputError("has no cells")
    if len(apart) > MAX_PIECE_CELLS:
        raise LimitError(f"a piece of {len(apart):,} cells is past the limit of {MAX_PIECE_CELLS:,}")
    joined = [apart.pop()]
    for cell in joined:  # It grows as it is read.
        joined += (near := apart.intersection(lattice.neighbours(cell)))
        apart -= near
    if apart:
        raise InputError("is not connected" + f" on the {lattice.name} lattice" * (lattice is not SQUARE))
    return at_origin(joined, lattice)


@cache
def _named(lattice: Lattice) -> dict[str, Piece]:
    """Every named piece in the orientation of its drawing, followed by the mirror images."""
    named = {}
    for name, drawing in lattice.drawings.items():
        cells = (
            (r, c) for r, row in enumerate(drawing.split("/")) for c, mark in enumerate(row) if mark == "#"
        )
        named[name] = at_origin(cells, lattice)
    mirrored = {name: moved_piece(piece, "mirror", lattice) for name, piece in named.items()}
    return named | {lattice.mirror_names.get(name, f"{name}m"): piece for name, piece in mirrored.items()}


@lru_cache(maxsize=4096)
def piece_name(piece: Piece, orient: str = "free", lattice: Lattice = SQUARE) -> str:
    """The name of a piece under `orient`, or its drawing on one line if it has no name."""
    piece = canonical(piece, orient, lattice)
    for name, named in _named(lattice).items():
        if len(named) == len(piece) and canonical(named, orient, lattice) == piece:
            return name
    if piece == canonical(_bar(len(piece)), orient, lattice):
        return f"I{len(piece)}"
    rows, cols = (max(side) + 1 for side in zip(*piece, strict=True))
    cells = set(piece)
    return "/".join("".join(".#"[(r, c) in cells] for c in range(cols)) for r in range(rows))


def _bar(length: int) -> Piece:
    return tuple((0, col) for col in range(length))


def is_drawing(name: str) -> bool:
    """Whether `piece_name` gave a drawing, for lack of a name."""
    return name.startswith(("#", "."))


def check_named(names: Iterable[str]) -> None:
    """Refuse to show pieces by name if that could not tell them apart. One may be known by its drawing."""
    drawn = sorted(set(filter(is_drawing, names)), key=lambda name: (len(name), name))
    if len(drawn) > 1:
        raise InputError(
            f"the pieces {drawn[0][:40]} and {drawn[1][:40]} have no names to show: "
            "only bars and small pieces have one"
        )


@cache
def all_pieces(size: int, orient: str = "free", lattice: Lattice = SQUARE) -> tuple[Piece, ...]:
    """All the connected shapes of `size` cells that `orient` tells apart."""
    grown: Iterable[list[Cell]] = ([cell] for cell in lattice.outlines)
    if size > 1:
        grown = (
            [*piece, other]
            for piece in all_pieces(size - 1, orient, lattice)
            for other in {other for cell in piece for other in lattice.neighbours(cell)}.difference(piece)
        )
    return tuple(sorted({orientations(cells, orient, lattice)[0] for cells in grown}))


def piece_named(name: str, lattice: Lattice = SQUARE) -> Piece | None:
    """The piece that a name such as `T4`, `I7` or `F5m` means, as it is drawn."""
    key = name.upper()
    if re.fullmatch(r"[A-Z][0-9]+M", key):
        piece = piece_named(key[:-1], lattice)
        return piece and moved_piece(piece, "mirror", lattice)
    if bar := re.fullmatch(r"I([1-9][0-9]{0,3})", key):
        return checked_piece(_bar(int(bar[1])), lattice)
    return _named(lattice).get(lattice.other_names.get(key, key))


def set_named(name: str, orient: str, lattice: Lattice = SQUARE) -> tuple[Piece, ...]:
    """The pieces that a name such as `pentominoes` means; none if it names no set."""

    def singular(word: str) -> str:
        return re.sub("(?<=[OX])ES$|S$", "", word.upper())

    sizes = {singular(plural): size for plural, size in lattice.sets.items()} | {"I1": 1}
    size = sizes.get(lattice.other_names.get(singular(name), singular(name)))
    # The cells of a named set share sides, even where cells that share a vertex are neighbours too.
    return all_pieces(size, orient, SQUARE if lattice.has_squares else lattice) if size else ()
