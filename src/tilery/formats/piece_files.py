"""A file of pieces is either drawings of them, or a tiling whose regions they are."""

import re

from tilery.formats.cells import content_lines
from tilery.formats.pieces import MAX_PIECES, drawn_pieces
from tilery.formats.text import at, decode
from tilery.formats.tiling_readers import NPY_MARK, Asked, parse_tilings
from tilery.formats.tiling_writers import spell_lines
from tilery.model.batch import Batch
from tilery.model.errors import InputError, LimitError
from tilery.model.forms import whole_regions
from tilery.model.lattice import Lattice
from tilery.model.lattices import SQUARE
from tilery.model.pieces import Piece, checked_piece
from tilery.model.ranges import Range

Pieces = list[tuple[Piece, Range | None]]


def pieces_in(data: bytes, source: str, lattice: Lattice) -> Pieces:
    """Each piece, repeats included, with its number of copies if the file gives one."""
    asked = Asked(geometry=None if lattice is SQUARE else lattice)
    text = "" if data.startswith(NPY_MARK) else decode(data, source)
    lines = "\n".join(line for _, line in content_lines(text))
    if data.startswith(NPY_MARK) or re.search(r"^[\s\[]*\{|[─│]|\+--", lines):  # JSON, or a drawing of walls
        with at(source):
            return _regions(parse_tilings(data, asked), lattice)
    if not _has_labels(lines):
        return drawn_pieces(text, source, lattice)
    try:
        drawn = drawn_pieces(text, source, lattice)
    except InputError:
        with at(source):
            batches = parse_tilings(data, asked)
            if any(batch.labels.max() > 0 for batch in batches):
                return _regions(batches, lattice)
        raise  # These are single pieces, so the fault is in a heading, which a tiling would ignore.
    try:
        regions = _regions(batches := parse_tilings(data, asked), lattice)
    except InputError:
        return drawn
    # Rows of a tiling can look like the headings of a piece that is drawn in one letter, and the reverse.
    if _area(regions) == _area(drawn):
        return drawn
    if _letters(spell_lines(batches[0].labels).decode()) in _letters(lines):  # It is lettered from A on.
        return regions
    if re.search("[A-Z][a-z]{2}", lines):  # This is a word.
        return drawn
    raise InputError(
        f"{source}: this could be a tiling, or pieces under headings: "
        "put // before each heading, or write the tiling on one line, as in AAB/ACB"
    )


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).upper()


def _has_labels(lines: str) -> bool:
    """Whether the text may be a grid of regions, since it has several labels and no usual mark of a cell."""
    # Unless they are A and B, or 1 and 2, two labels are more likely a cell and a gap than two regions.
    labels = set(_letters(lines))
    return not re.search("[#*█■]", lines) and (labels in ({"A", "B"}, {"1", "2"}) or len(labels) > 2)


def _regions(batches: list[Batch], lattice: Lattice) -> Pieces:
    if (count := sum(len(batch.labels) for batch in batches)) > 1:
        raise InputError(
            f"there are {count:,} tilings, but the pieces are the regions of one: keep only that"
        )
    if (own := batches[0].traits.geometry) is not lattice:
        raise InputError(
            f"this tiling is on the {own.name} lattice, but the board is on the {lattice.name} one"
        )
    if batches[0].labels.max() >= MAX_PIECES:
        raise LimitError(f"there are more than the limit of {MAX_PIECES:,} pieces")
    return [
        (checked_piece(cells, lattice), None)
        for cells in whole_regions(batches[0].labels[0], batches[0].traits.wrap)
    ]


def _area(pieces: Pieces) -> int:
    return sum(len(piece) for piece, _ in pieces)
