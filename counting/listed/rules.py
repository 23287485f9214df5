"""Compiling a request into the kernel's steps, which either choose walls or place pieces."""

from __future__ import annotations

from dataclasses import replace

from tilery.counting.equivalent_rules import as_pieces
from tilery.counting.interface import EngineRequest
from tilery.counting.listed.compiled import CompiledRule
from tilery.counting.listed.pieces import compile_pieces, piece_notation
from tilery.counting.listed.regions import compile_regions
from tilery.counting.listed.tallies import TallySet
from tilery.counting.scan import Scan
from tilery.counting.walk.notation import Notation
from tilery.model.ranges import Range
from tilery.model.rule import Rule, Statistics

FEW_REGIONS = 3  # up to here, knowing their number prunes more states than it adds
# Up to these sizes the shapes are few enough that placing them beats growing them. A frontier that also holds
# the far side of a wrapped board tips the balance further.
LARGEST_AS_PIECES, LARGEST_AS_PIECES_WRAPPED = 3, 5
LONG_BOARD = 16  # rows; from here on, counts are kept for few layers of each row


def scanned_rule(request: EngineRequest) -> Rule:
    """The equivalent rule that has the fewest states. For a table, it keeps the order of the tilings."""
    rule, board = request.simplest, request.board
    if rule.pieces:
        return rule
    sizes = rule.sizes.up_to(board.area)
    if sizes == [1] and not board.graph:  # one tiling, on a board of any width
        return as_pieces(replace(rule, sizes=Range.of(1)), board.lattice)
    if (
        not (request.table or rule.fillomino or rule.symmetries or board.graph)
        and rule.sizes.most is not None
    ):
        largest = LARGEST_AS_PIECES_WRAPPED if board.wrap else LARGEST_AS_PIECES + (len(sizes) > 1)
        if rule.sizes.most <= largest:
            return as_pieces(rule, board.lattice)
    if len(sizes) == 1 and not request.lengths and board.area // sizes[0] <= FEW_REGIONS:
        return replace(rule, regions=Range.of(board.area // sizes[0]))
    return rule


def compile_rule(scan: Scan, rule: Rule, by: Statistics = (), every_length: bool = False) -> CompiledRule:
    """Compile `rule` into the kernel's steps on the scanned board."""
    return (compile_pieces if rule.pieces else compile_regions)(
        scan, rule, TallySet(scan, rule, by), every_length
    )


def goes_back(request: EngineRequest, compiled: CompiledRule) -> bool:
    """Whether the pass works out all the steps, and then counts completions from the end of the board."""
    one_number = not (request.lengths or request.by or compiled.kernel.has_lists)
    return request.table or (compiled.periodic and one_number)


def notation(scan: Scan, rule: Rule) -> Notation:
    """How the choices of the compiled rule's steps encode a tiling."""
    return piece_notation(scan, rule) if rule.pieces else compile_rule(scan, rule).notation


def spacing(scan: Scan) -> int:
    """The turns between layers that keep their counts. A walk tries every path across such a gap.

    A short board has no gaps: every layer keeps its counts, and its own steps for its live states.
    """
    return min(scan.cols, 5) if scan.rows >= LONG_BOARD else 0
