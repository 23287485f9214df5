"""Rules: which tilings of a board belong to a family."""

from __future__ import annotations

from dataclasses import dataclass

from .board import Cell

# A free polyomino: the least of its eight turned and flipped copies, each as sorted cells from (0, 0).
Piece = tuple[Cell, ...]


@dataclass(frozen=True)
class Sizes:
    """Allowed region sizes, as sorted inclusive spans that neither overlap nor touch; None is no end."""

    spans: tuple[tuple[int, int | None], ...] = ((1, None),)

    def __contains__(self, size: int) -> bool:
        return any(low <= size and (high is None or size <= high) for low, high in self.spans)

    def up_to(self, limit: int) -> list[int]:
        """The allowed sizes that are at most `limit`, rising."""
        return [size for low, high in self.spans for size in range(low, min(high or limit, limit) + 1)]

    @property
    def only(self) -> int | None:
        """The size, if just one is allowed."""
        low, high = self.spans[0]
        return low if len(self.spans) == 1 and low == high else None

    def __str__(self) -> str:
        return ",".join(str(low) if low == high else f"{low}..{high or ''}" for low, high in self.spans)


@dataclass(frozen=True)
class Rule:
    """Every field is a further condition on a tiling; the default allows any connected regions."""

    sizes: Sizes = Sizes()
    regions: int | None = None
    fillomino: bool = False
    pieces: tuple[Piece, ...] = ()
    once: bool = False
    symmetry: str | None = None  # a key of symmetry.MAPS
