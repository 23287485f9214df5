"""From what users type or pass to validated boards, rules and resources."""

from __future__ import annotations

import re
from collections import Counter

from ..formats.pieces import PiecesLike, parse_pieces
from ..model.errors import InputError
from ..model.numbers import whole_number
from ..model.pieces import piece_name
from ..model.ranges import Sizes, SizesLike, parse_sizes
from ..model.rule import Piece, Rule
from ..model.symmetry import SYMMETRIES


def make_rule(
    *,
    size: SizesLike = None,
    regions: int | None = None,
    fillomino: bool = False,
    pieces: PiecesLike | None = None,
    once: bool = False,
    symmetry: str | None = None,
) -> Rule:
    """The rule with all these conditions, unless they contradict each other on every board."""
    sizes = parse_sizes(size)
    if regions is not None:
        regions = whole_number(regions, "the number of regions")
    if once and pieces is None:
        raise InputError("--once needs --pieces: it asks for each of those pieces exactly once")
    shapes = () if pieces is None else _piece_set(parse_pieces(pieces), sizes, regions, once)
    return Rule(sizes, regions, bool(fillomino), shapes, bool(once), _symmetry(symmetry))


def _piece_set(pieces: list[Piece], sizes: Sizes, regions: int | None, once: bool) -> tuple[Piece, ...]:
    misfits = [piece for piece in pieces if len(piece) not in sizes]
    if len(misfits) == len(pieces):
        raise InputError(f"none of the pieces has an allowed size ({sizes})")
    if once:
        piece, copies = Counter(pieces).most_common(1)[0]
        if copies > 1:
            raise InputError(
                f"--once needs different pieces, but {piece_name(piece)} is given {copies} times "
                "(turned and flipped copies are one piece)"
            )
        if misfits:
            raise InputError(f"--once needs {piece_name(misfits[0])}, but its size is not allowed ({sizes})")
        if regions not in (None, len(pieces)):
            raise InputError(f"--once with {len(pieces)} pieces makes {len(pieces)} regions, not {regions}")
    return tuple(sorted(set(pieces) - set(misfits), key=lambda piece: (len(piece), piece)))


def _symmetry(name: str | None) -> str | None:
    if name is None:
        return None
    key = re.sub("[ _]", "-", str(name).strip().lower())
    if key not in SYMMETRIES:
        raise InputError(f"unknown symmetry {name!r}: choose from {', '.join(SYMMETRIES)}")
    return key
