"""The entry point for counts and tables. It hands each request to the first engine that suits it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from tilery.counting.blocks.engine import BlocksEngine
from tilery.counting.equivalent_rules import for_counting
from tilery.counting.interface import Counts, Declined, Engine, EngineRequest, place_values
from tilery.counting.listed.engine import ListedEngine
from tilery.counting.row_fillomino import RowEngine
from tilery.counting.scan import Scan
from tilery.counting.walk.table import Table
from tilery.model.board import Board
from tilery.model.empty import why_empty
from tilery.model.errors import InputError, LimitError
from tilery.model.pieces import piece_name
from tilery.model.rule import Rule, Statistics, most_of
from tilery.model.symmetry import burnside
from tilery.system.budget import Budget, Estimate
from tilery.system.resources import Resources

Result = TypeVar("Result")

# From the most special to the most general.
ENGINES: tuple[Engine, ...] = (RowEngine(), BlocksEngine(), ListedEngine())
# Under these conditions, a board's first rows have the tilings of a shorter board.
SAME_AT_EVERY_LENGTH = frozenset({"sizes", "regions", "fillomino", "pieces", "orient"})


def _engines_for(request: EngineRequest) -> list[Engine]:
    """The engines that serve `request`, first any that has its table, and then those that suit it."""
    serving = [engine for engine in ENGINES if engine.serves(request)]
    return sorted(serving, key=lambda engine: (not engine.has_table(request), not engine.suits(request)))


def _run(request: EngineRequest, task: str, work: Callable[[Engine, Budget], Result]) -> Result:
    for engine in _engines_for(request):
        try:
            with suppress(Declined):
                return work(engine, Budget(task, request.resources))
        except MemoryError:
            raise LimitError(f"{task} ran out of memory") from None
    raise LimitError(f"{task} is out of reach: no engine serves the {request.description}")


def _count_request(board: Board, rule: Rule, resources: Resources, by: Statistics = ()) -> EngineRequest:
    if "seats" in by and not rule.margins:
        raise InputError("counting by seats needs `votes`, which say who wins each region")
    rule = for_counting(rule, by, board.geometry)
    return EngineRequest(Scan.cheapest(board, rule), rule, resources, by=by)


def _counts(request: EngineRequest) -> Counts:
    return _run(request, f"counting {request.board}", lambda engine, budget: engine.count(request, budget))


def count(board: Board, rule: Rule, resources: Resources, up_to: Collection[str] = ()) -> int:
    return count_by(board, rule, resources, (), up_to).get((), 0)


def count_by(
    board: Board, rule: Rule, resources: Resources, by: Statistics, up_to: Collection[str] = ()
) -> dict[tuple[int, ...], int]:
    """The number of tilings for each set of values of `by` that occurs, in order.

    With a group of maps `up_to`, it counts the classes under those of them that keep the board and the rule.
    """
    terms, divisor = {rule.symmetries: 1}, 1
    if up_to:
        moves = [move for move in rule.moves_kept(board) if move in up_to]
        for piece in (statistic for statistic in by if isinstance(statistic, tuple)):
            if any(rule.moved_piece(piece, move, board.lattice) != piece for move in moves):
                name = piece_name(piece, rule.orient, board.lattice)
                raise InputError(
                    f"a turn or flip of the board makes {name} another piece, "
                    "so a class of tilings has no one number of its copies"
                )
        terms, divisor = burnside(moves, rule.symmetries, board.lattice)
    places = place_values(board, by)
    totals: Counter[tuple[int, ...]] = Counter()
    for symmetries, weight in terms.items():
        for key, tilings in _keyed_counts(board, replace(rule, symmetries=symmetries), resources, by).items():
            totals[tuple(key // places[one] % (most_of(board, one) + 1) for one in by)] += weight * tilings
    return {values: totals[values] // divisor for values in sorted(totals) if totals[values]}


def _keyed_counts(board: Board, rule: Rule, resources: Resources, by: Statistics) -> Counts:
    if why_empty(board, rule):
        return {}
    if by == ("regions",) and (size := rule.sizes.only):
        return {board.area // size: count(board, rule, resources)}
    return _counts(_count_request(board, rule, resources, by))


def count_lengths(width: int, lengths: Sequence[int], rule: Rule, resources: Resources) -> Counts:
    """The counts for bare rectangles of one width, from one pass where the rule allows."""
    lengths = sorted(set(lengths))
    if len(lengths) < 2 or not rule.conditions <= SAME_AT_EVERY_LENGTH:
        return {length: count(Board(length, width), rule, resources) for length in reversed(lengths)}
    scan = Scan(Board(lengths[-1], width))
    return _counts(EngineRequest(scan, for_counting(rule), resources, lengths=tuple(lengths)))


def estimate(board: Board, rule: Rule, resources: Resources, by: Statistics = ()) -> Estimate:
    """The time, memory and disk that `count` or `count_by` is expected to need."""
    if why_empty(board, rule):
        return Estimate(0, 0, 0, 0)
    request = _count_request(board, rule, resources, by)
    return _run(request, f"estimating {board}", lambda engine, budget: engine.estimate(request, budget))


@lru_cache(maxsize=16)  # a program may ask again for each of its samples
def table_is_within(board: Board, rule: Rule, states: int) -> bool:
    """Whether building the table visits at most `states` states. The answer is the same on every machine."""
    request = EngineRequest(Scan.in_rank_order(board, rule), rule, Resources(), table=True)
    return ListedEngine().needs_at_most(request, states)


def open_table(board: Board, rule: Rule, resources: Resources) -> Table:
    request = EngineRequest(Scan.in_rank_order(board, rule), rule, resources, table=True)
    return _run(request, f"the table of {board}", lambda engine, budget: engine.table(request, budget))
