"""A box of pieces, from the names, drawings, files and numbers of copies that users give."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from operator import add
from typing import NamedTuple

from tilery.model.board import Cell
from tilery.model.errors import InputError
from tilery.model.lattice import Lattice
from tilery.model.lattices import LATTICES
from tilery.model.pieces import Piece, canonical, checked_piece, piece_name, piece_named, set_named
from tilery.model.ranges import ANY_NUMBER, Range, RangeLike, parse_range
from tilery.model.words import listed
from tilery.system.files import PathLike, name_of, read_bytes

PiecesLike = PathLike | Mapping[str, RangeLike] | Iterable[str | Iterable[Cell]]

_DRAWING = re.compile(r"[#./\s]*#[#./\s]*")
_TILING = re.compile(r"[A-Z.]+/[A-Z./]*")
# A name with its number of copies. Commas separate the names too, so a range runs on while numbers follow.
_ENTRY = re.compile(r"([^,;+\s=]+)(?:\s*=\s*([^,;+\s]*(?:,\s*(?:\.\.)?[0-9][^,;+\s]*)*))?|=")


class Mention(NamedTuple):
    """One mention of a piece."""

    piece: Piece
    copies: Range | None = None
    in_set: bool = False  # whether it came with a set, such as `pentominoes`


def parse_box(
    spec: PiecesLike, copies: Range, orient: str, lattice: Lattice, notice: Callable[[str], None]
) -> dict[Piece, Range]:
    """Each piece of `spec` with its number of copies. Those that are given no number get `copies`."""
    mentions = defaultdict(list)
    for entry in _entries(spec, orient, lattice):
        mentions[canonical(entry.piece, orient, lattice)].append(entry)
    if not mentions:
        raise InputError("the list of pieces is empty")
    box, repeated = {}, []
    for piece, entries in mentions.items():
        if any(entry.copies and not entry.in_set for entry in entries):  # Its own number overrides its set's.
            entries = [entry for entry in entries if not entry.in_set]
        box[piece] = reduce(add, (entry.copies or copies for entry in entries))
        if len(entries) > 1 and box[piece] == ANY_NUMBER:
            repeated.append((piece_name(piece, orient, lattice), len(entries)))
    if repeated:
        name, times = repeated[0]
        notice(
            f"Repeats of {', '.join(name for name, _ in repeated[:8])} are dropped, since a piece may be "
            f"used any number of times. For just as many as are listed, add `once`, or write {name}={times}."
        )
    return box


def parse_piece(name: str, lattice: Lattice) -> Piece | None:
    """The one piece that a name or a drawing means."""
    drawn = _drawn(name, "the drawing", lattice) if _DRAWING.fullmatch(name) else []
    return drawn[0].piece if len(drawn) == 1 else piece_named(name, lattice)


def _entries(spec: PiecesLike, orient: str, lattice: Lattice) -> list[Mention]:
    if isinstance(spec, str):
        try:
            return written_entries(spec, orient, lattice, "is neither a piece name nor a file")
        except InputError:
            if spec != "-" and not os.path.exists(spec):  # noqa: PTH110 - Path.exists fails on a long name
                if not _TILING.fullmatch(spec):
                    raise
                return _from_file(spec.encode(), "the tiling", lattice)
    if isinstance(spec, str | os.PathLike):
        return _from_file(read_bytes(spec), name_of(spec), lattice)
    if isinstance(spec, Mapping):
        return [
            entry._replace(copies=None if copies is None else _copies(copies, name))
            for name, copies in spec.items()
            for entry in _entries([name], orient, lattice)
        ]
    if isinstance(spec, Iterable):
        entries = []
        for number, item in enumerate(spec, 1):
            entries += (
                _entries(item, orient, lattice)
                if isinstance(item, str)
                else [_from_cells(item, number, lattice)]
            )
        return entries
    raise InputError(f"pieces must be names, a file or a list of shapes, not {spec!r}")


def _from_file(data: bytes, source: str, lattice: Lattice) -> list[Mention]:
    from tilery.formats.piece_files import pieces_in

    return [Mention(piece, copies) for piece, copies in pieces_in(data, source, lattice)]


def _drawn(text: str, source: str, lattice: Lattice) -> list[Mention]:
    from tilery.formats.pieces import drawn_pieces

    return [Mention(piece, copies) for piece, copies in drawn_pieces(text, source, lattice)]


def written_entries(
    text: str, orient: str, lattice: Lattice, fault: str = "is not the name of a piece"
) -> list[Mention]:
    """The pieces that `text` names or draws. Text that passes here is never taken for the name of a file."""
    if _DRAWING.fullmatch(text):
        return _drawn(text, "the drawing", lattice)
    if not text[:1].isalpha():  # Every name starts with a letter.
        from tilery.formats.pieces import refuse_coordinates

        refuse_coordinates(text)
    matches = _ENTRY.finditer(text)
    return [entry for match in matches for entry in _named(match[1] or "=", match[2], orient, lattice, fault)]


def _named(name: str, number: str | None, orient: str, lattice: Lattice, fault: str) -> list[Mention]:
    copies = None if number is None else _copies(number, name)
    if piece := parse_piece(name, lattice):
        return [Mention(piece, copies)]
    if pieces := set_named(name, orient, lattice):
        return [Mention(piece, copies, in_set=True) for piece in pieces]
    for other in LATTICES.values():
        if name.lower() in other.sets:
            raise InputError(
                f"the {name} are pieces of the {other.name} `lattice`, not of the {lattice.name} one"
            )
    raise InputError(
        f"{name[:60]!r} {fault}.\nThe names are {' '.join(lattice.drawings)}, "
        f"longer bars such as I6, and the sets {listed(lattice.sets)}."
    )


def _copies(spec: RangeLike, name: str) -> Range:
    return parse_range(spec, f"number of copies of {name}", least=0)


def _from_cells(cells: Iterable[Cell], number: int, lattice: Lattice) -> Mention:
    try:
        pairs = [(row.__index__(), col.__index__()) for row, col in cells]
    except (AttributeError, TypeError, ValueError):
        raise InputError(f"piece {number} must be a name, a drawing or (row, column) pairs") from None
    try:
        return Mention(checked_piece(pairs, lattice))
    except InputError as error:
        raise InputError(f"piece {number} {error}") from None
