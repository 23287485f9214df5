"""Rules: which tilings of a board belong to a family."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace

from tilery.model.board import Board
from tilery.model.givens import Givens
from tilery.model.lattice import Lattice
from tilery.model.pieces import Piece, canonical, moved_piece, piece_name
from tilery.model.ranges import ANY_NUMBER, Range
from tilery.model.symmetry import symmetries_of
from tilery.model.weights import CellValues, Weights, moved_values

# What a count may be split by: "walls", "regions", "seats", or a piece, which means the number of its copies.
Statistic = str | Piece
Statistics = tuple[Statistic, ...]


def most_of(board: Board, statistic: Statistic) -> int:
    """A value of `statistic` that no tiling of `board` exceeds."""
    if isinstance(statistic, tuple):
        return board.area // len(statistic)
    return board.edge_count if statistic == "walls" else board.area


@dataclass(frozen=True)
class Rule:
    """Every field is a further condition on a tiling. The default allows any connected regions."""

    sizes: Range = Range()  # in cells. Under weights, the sizes that users ask for are `weights.sums`.
    regions: Range | None = None  # the number of regions
    fillomino: bool = False
    pieces: tuple[Piece, ...] = ()  # each is canonical, and they are sorted by size and then by cells
    copies: tuple[Range, ...] = ()  # of each piece; empty if every piece may be used any number of times
    orient: str = "free"  # one of pieces.ORIENTS
    symmetries: tuple[str, ...] = ()  # names of the lattice's maps
    walls: Range | None = None  # the number of walls between two cells
    givens: Givens = Givens()
    rectangles: bool = False  # no region covers exactly three of the four places around a point
    no_crossings: bool = False  # four walls never meet at a point
    no_cuts: bool = False  # no line between two rows, or two columns, is a wall all along
    weights: Weights | None = None
    margins: CellValues = ()  # each cell's votes for the first side, less those for the second
    seats: Range | None = None  # the number of regions whose margins add up to more than 0

    @property
    def conditions(self) -> frozenset[str]:
        """The names of the fields that are set. Code that serves a rule must know every one of them."""
        return frozenset(field.name for field in fields(self) if getattr(self, field.name) != field.default)

    @property
    def box(self) -> dict[Piece, Range]:
        """Each piece with its number of copies."""
        return dict(zip(self.pieces, self.copies or [ANY_NUMBER] * len(self.pieces), strict=True))

    def with_box(self, box: dict[Piece, Range]) -> Rule:
        pieces = tuple(sorted(box, key=lambda piece: (len(piece), piece)))
        counted = any(copies != ANY_NUMBER for copies in box.values())
        return replace(self, pieces=pieces, copies=tuple(box[piece] for piece in pieces) if counted else ())

    def with_fitting_box(self) -> Rule:
        """This rule, with no copies of the pieces whose sizes it does not allow."""
        none = Range.of(0)
        box = {
            piece: copies if len(piece) in self.sizes else copies & none for piece, copies in self.box.items()
        }
        # A piece that cannot be used leaves the box, unless no other is left to show that there is a box.
        return self.with_box({piece: copies for piece, copies in box.items() if copies != none} or box)

    @property
    def once(self) -> bool:
        """Whether each piece is used exactly once."""
        return bool(self.copies) and all(copies.only == 1 for copies in self.copies)

    def moved(self, board: Board, move: str) -> Rule:
        """The rule that this one's tilings obey after a turn or a flip. Its symmetries are left unchanged.

        A new field must be moved here if it tells left from right, or rows from columns.
        """
        box = {self.moved_piece(piece, move, board.lattice): copies for piece, copies in self.box.items()}
        return replace(
            self.with_box(box),
            givens=self.givens.moved(board, move),
            weights=self.weights and self.weights.moved(board, move),
            margins=moved_values(board, move, self.margins),
        )

    def moved_piece(self, piece: Piece, move: str, lattice: Lattice) -> Piece:
        """The piece that a turn or a flip makes of this one, as this rule tells pieces apart."""
        return canonical(moved_piece(piece, move, lattice), self.orient, lattice)

    def moves_kept(self, board: Board) -> list[str]:
        """The turns and flips of `board` that leave this rule as it is."""
        unmoved = self.moved(board, "identity")
        return [move for move in symmetries_of(board) if self.moved(board, move) == unmoved]

    def symmetric_givens(self, board: Board) -> Givens:
        """The givens, with the images of them that the rule's symmetries ask for."""
        givens, before = self.givens, Givens()
        while givens != before:
            before = givens
            for move in self.symmetries:
                givens |= givens.moved(board, move)
        return givens

    def _pieces_in_words(self, board: Board) -> str:
        entries = [
            piece_name(piece, self.orient, board.lattice)
            + ("" if self.once or copies == ANY_NUMBER else f"={copies}")
            for piece, copies in list(self.box.items())[:40]
        ]
        names = " ".join(entries) if sum(map(len, entries)) <= 60 else f"({len(self.pieces)})"
        return f"{'' if self.orient == 'free' else f'{self.orient} '}pieces {names}{' once each' * self.once}"

    def describe(self, board: Board) -> str:
        """The family of this rule on `board`, in a few words."""
        words = {
            "sizes": f"size {self.sizes}",
            "weights": f"size {self.weights and self.weights.sums} by weights",
            "regions": f"{self.regions} regions",
            "seats": f"{self.seats} seats",
            "fillomino": "Fillomino",
            "pieces": self._pieces_in_words(board),
            "rectangles": "rectangles",
            "no_crossings": "no crossings",
            "no_cuts": "no cuts",
            "symmetries": f"{' and '.join(self.symmetries)} symmetry",
            "walls": f"{self.walls} walls",
            "givens": str(self.givens),
        }
        return ", ".join([f"tilings of {board}", *(words[name] for name in words if name in self.conditions)])
