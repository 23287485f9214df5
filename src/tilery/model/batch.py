"""Batches: many tilings of one board in one array, with their ranks and other details."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Geometry, Labels, lattice_of
from tilery.model.figure import Figure
from tilery.model.forms import in_one_piece, names_of, piece_names
from tilery.model.givens import Givens
from tilery.model.labels import region_sizes
from tilery.model.lattices import SQUARE
from tilery.model.pieces import at_origin, check_named, piece_name
from tilery.model.placements import placements
from tilery.model.rule import Rule
from tilery.model.weights import CellValues

BATCH_CELLS = 2**22
SLICE_CELLS = 2**17


@dataclass(frozen=True)
class Traits:
    """The details of a tiling other than its regions. The tilings of one family share one such value."""

    numbered: bool = False  # whether drawings show the size of its region in each cell
    wrap: str | None = None
    givens: Givens = Givens()
    names: tuple[str, ...] | None = None  # the names of one tiling's pieces, from a file or a pickle
    family: tuple[Board, Rule] | None = None  # under a rule of pieces, the names are derived from this
    geometry: Geometry = SQUARE
    weights: CellValues = ()  # if sizes are sums of these, and not numbers of cells

    @classmethod
    def of(cls, board: Board, rule: Rule) -> Traits:
        family, weights = (board, rule) if rule.pieces else None, rule.weights.values if rule.weights else ()
        return cls(rule.fillomino, board.wrap, rule.givens, None, family, board.geometry, weights)

    def pieces(self, labels: Labels) -> list[str] | None:
        """The name of the piece that each region of this tiling is, if that is known."""
        if self.family:
            return piece_names(labels, *self.family)
        return None if self.names is None else list(self.names)


@dataclass(frozen=True)
class Batch:
    """Tilings of one board, with their ranks where those are known."""

    labels: Labels  # (n, rows, cols)
    ranks: Sequence[int] | None = None
    exact: bool = True
    traits: Traits = Traits()

    def ranked(self) -> Iterator[tuple[Labels, int | None]]:
        return zip(self.labels, [None] * len(self.labels) if self.ranks is None else self.ranks, strict=True)

    def singly(self) -> Iterator[Batch]:
        for labels, rank in self.ranked():
            yield replace(self, labels=labels[None], ranks=None if rank is None else [rank])

    def named_regions(self) -> tuple[list[str], NDArray[np.intp]]:
        """The names of some regions, and each region's index among those, as `placements` gives it.

        A region that is not known as a piece is named after its shape.
        """
        traits = self.traits
        if traits.names is not None and not traits.family:
            return list(traits.names), np.tile(np.arange(len(traits.names)), (len(self.labels), 1))
        regions, which = placements(self.labels)
        if traits.family:
            return names_of(regions, *traits.family), which
        lattice = lattice_of(traits.geometry)
        flat = (in_one_piece(cells, self.labels.shape[1:], traits.wrap) for cells in regions)
        return [piece_name(at_origin(cells, lattice), "free", lattice) for cells in flat], which

    def figures(self, named: bool = False) -> Iterator[Figure]:
        for labels, rank in self.ranked():
            clues = region_sizes(labels) if self.traits.numbered else None
            names = replace(self, labels=labels[None]).named_regions()[0] if named else []
            check_named(names)
            yield Figure(
                regions=labels,
                clues=clues,
                rank=rank,
                givens=self.traits.givens,
                wrap=self.traits.wrap,
                names=names,
                geometry=self.traits.geometry,
                weights=self.traits.weights,
            )


def batch_size(board: Board) -> int:
    """How many tilings of `board` make an array of a few megabytes."""
    return max(1, min(2**16, BATCH_CELLS // (board.rows * board.cols)))


def slices(labels: Labels) -> Iterator[slice]:
    """Parts of a batch that are small enough for work on one of them to stay in the processor's cache."""
    step = max(1, SLICE_CELLS // max(1, math.prod(labels.shape[1:])))
    return (slice(start, start + step) for start in range(0, len(labels), step))


def stacked(batches: Iterable[Batch]) -> Iterator[Batch]:
    """Join consecutive batches of one shape, wrap and geometry. Their other details are dropped."""
    runs = groupby(batches, lambda batch: (batch.labels.shape[1:], batch.traits.wrap, batch.traits.geometry))
    for (_, wrap, geometry), alike in runs:
        yield Batch(
            np.concatenate([batch.labels for batch in alike]), traits=Traits(wrap=wrap, geometry=geometry)
        )
