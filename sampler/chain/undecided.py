"""What is left to draw once the whole given regions are taken out, and the kernel that draws it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tilery.model.board import Board, Edge, Labels
from tilery.model.givens import Givens
from tilery.model.labels import renumber, wall_totals
from tilery.model.ranges import Range
from tilery.model.rule import Rule
from tilery.model.symmetry import MAPS, group_of
from tilery.sampler.chain._chain import Kernel
from tilery.sampler.search.problem import spans

REFLECTIONS = ("mirror", "flip", "diagonal", "antidiagonal")


def given_regions(board: Board, rule: Rule) -> Labels:
    """The numbers of the regions that the givens decide, with -1 elsewhere.

    Those are the parts that are walled all round, or too large to grow.
    """
    givens = rule.symmetric_givens(board)
    full = [part for part in givens.parts() if len(part) == rule.sizes.most]
    labels = np.full((board.rows, board.cols), -1, dtype=np.int32)
    for number, cells in enumerate([*givens.regions(board), *full]):
        labels[tuple(np.transpose(cells))] = number
    return renumber(labels) if givens else labels


def undecided(board: Board, rule: Rule, given: Labels) -> tuple[Board, Rule]:
    """The board with holes for the `given` regions, which must leave a cell, and the rule for that board."""
    rest = Board.from_mask(board.mask & (given < 0)) if rule.givens else board
    givens = rule.symmetric_givens(board)

    def inside(edges: frozenset[Edge]) -> frozenset[Edge]:
        return frozenset(edge for edge in edges if edge[0] in rest and edge[1] in rest)

    def less(numbers: Range | None, decided: int, least: int, most: int) -> Range | None:
        return numbers and (numbers + Range.of(-decided)).between(least, most)

    regions = int(given.max()) + 1
    walls = int(wall_totals(np.where(rest.mask, regions, given)))
    return rest, replace(
        rule,
        regions=less(rule.regions, regions, 1, rest.area),
        walls=less(rule.walls, walls, 0, rest.edge_count),
        givens=Givens(inside(givens.walls), inside(givens.open)),
    )


def with_given_regions(labels: Labels, given: Labels) -> Labels:
    """Tilings of the undecided cells, as tilings of the whole board."""
    if given.max() < 0:
        return labels
    return renumber(np.where(given >= 0, given.astype(np.int32) + given.size, labels))


def make_kernel(board: Board, rule: Rule, given_sizes: NDArray[np.intp]) -> Kernel:
    """The kernel for an undecided board and its rule, none of whose ranges is empty."""
    group = group_of(rule.symmetries)
    maps = [name for name in MAPS if name in group]
    mask, numbers = board.mask, board.numbers

    def pairs(edges: frozenset[Edge]) -> list[tuple[int, int]]:
        return [(int(numbers[one]), int(numbers[other])) for one, other in edges]

    return Kernel(
        np.array([np.where(mask, MAPS[name](numbers), -1) for name in maps], np.int32),
        _stabilisers(maps),
        spans(rule.sizes, board.area),
        spans(rule.regions, board.area),
        spans(rule.walls, board.edge_count),
        rule.fillomino,
        pairs(rule.givens.walls),
        pairs(rule.givens.open),
        np.ascontiguousarray(given_sizes, np.int32),
    )


def _stabilisers(maps: list[str]) -> list[list[int]]:
    """For each way that a region can be symmetric, the number of the copy of it that each map gives.

    A region is kept by the identity alone, by one reflection, or by all the maps. There is no other way: one
    that a half-turn keeps goes round the centre, and so meets each of its images.
    """
    square = np.arange(16).reshape(4, 4)
    images = {name: MAPS[name](square).ravel() for name in maps}
    subgroups = [("identity",), *(("identity", name) for name in maps if name in REFLECTIONS), tuple(maps)]
    found = []
    for subgroup in dict.fromkeys(subgroups):
        region = [images[name][1] for name in subgroup]  # cell 1 lies on no axis of the square
        copies = [frozenset(images[name][region].tolist()) for name in maps]
        found.append([list(dict.fromkeys(copies)).index(copy) for copy in copies])
    return found
