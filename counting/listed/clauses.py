"""The rules at corners and of cuts, as clauses on another rule's steps: see native/rule_clauses.hpp."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

import numpy as np

from tilery.counting.listed import _listed
from tilery.counting.scan import NO_CELL, Scan, ScanEdge
from tilery.model.board import neighbour_pairs
from tilery.model.corners import ANY_CORNER, allowed_corners
from tilery.model.rule import Rule

SOME_OPEN = 0b10  # the table of a clause whose one term must hold


class Clause(NamedTuple):
    """A term holds if one of its edges is open. Bit k of the `table` allows just the terms in k to hold."""

    terms: list[list[ScanEdge]]
    table: int


def _clauses(scan: Scan, rule: Rule) -> Iterator[Clause]:
    # Each place has a list of its edge to the right, and one of its edge below. They are empty beside a hole.
    across, down = (
        [
            [[] if NO_CELL in ends else [(min(ends), max(ends))] for ends in row]
            for row in np.stack(pairs, axis=-1).tolist()
        ]
        for pairs in neighbour_pairs(np.where(scan.board.mask, scan.numbers, NO_CELL), scan.board.wrap)
    )
    if rule.no_cuts:
        lines = ([edge for side in line for edge in side] for line in (*zip(*across, strict=True), *down))
        yield from (Clause([edges], SOME_OPEN) for edges in lines if edges)
    # A corner lists its closed sides and a clause its open ones, so the table is read from its other end.
    tables = [int(f"{allowed_corners(rule, whole):016b}"[::-1], 2) for whole in (False, True)]
    for row, lower in enumerate(down):
        for col, north in enumerate(across[row]):
            sides = [north, lower[(col + 1) % len(lower)], across[(row + 1) % len(across)][col], lower[col]]
            table = tables[all(sides)]
            if table == ANY_CORNER - 1:  # Only a crossing is forbidden, which needs one bit and not four.
                yield Clause([[edge for side in sides for edge in side]], SOME_OPEN)
            elif table != ANY_CORNER and any(sides):
                yield Clause(sides, table)


def with_clauses(
    kernel: _listed.StepRule, scan: Scan, rule: Rule, opened: Iterable[Mapping[int, Iterable[ScanEdge]]]
) -> _listed.StepRule:
    """`kernel`, narrowed by the clauses of `rule`. Each turn has the edges `opened` by each choice."""
    clauses = list(_clauses(scan, rule))
    terms_of = defaultdict(list)  # A term is named by its clause and its place there.
    for number, clause in enumerate(clauses):
        for place, edges in enumerate(clause.terms):
            for edge in edges:
                terms_of[edge].append((number, place))
    turns = [
        {choice: {term for edge in edges for term in terms_of[edge]} for choice, edges in choices.items()}
        for choices in opened
    ]
    last = {term[0]: turn for turn, made in enumerate(turns) for terms in made.values() for term in terms}
    due = defaultdict(list)
    for number in range(len(clauses)):
        due[last.get(number, 0)].append(number)

    # A term has a bit from the first turn that may set it until its clause is due.
    free: list[int] = []
    fresh = count()
    bits: dict[tuple[int, int], int] = defaultdict(lambda: free.pop() if free else next(fresh))
    compiled = []
    for turn, made in enumerate(turns):
        sets = {choice: [bits[term] for term in terms] for choice, terms in made.items()}
        settled = [
            ([bits[number, place] for place in range(len(clauses[number].terms))], clauses[number].table)
            for number in due[turn]
        ]
        free += (bit for used, _ in settled for bit in used)
        compiled.append((sets, settled))
    return _listed.clause_rule(kernel, compiled, next(fresh))
